add_library(twinray_gpu STATIC without_cuda.cpp)
target_link_libraries(twinray_gpu PUBLIC twinray_core)
