add_library(twinray_cpu STATIC processor.cpp quota.cpp)
target_link_libraries(twinray_cpu PUBLIC twinray_core)
