add_library(twinray_builtin STATIC builtin.cpp scenes.cpp)
target_link_libraries(twinray_builtin PUBLIC twinray_core)
