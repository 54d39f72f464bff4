add_library(twinray_os STATIC
  child_process.cpp
  descriptor.cpp
  files.cpp
  limits.cpp
  mapped_file.cpp
  shared_library.cpp
  shutdown.cpp
  stack.cpp
  usage.cpp)
target_include_directories(twinray_os PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(twinray_os PUBLIC fmt::fmt PRIVATE ${CMAKE_DL_LIBS})
