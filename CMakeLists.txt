cmake_minimum_required(VERSION 3.22)
project(twinray VERSION 0.1.0 DESCRIPTION "Real-time ray-traced mesh viewer" LANGUAGES C CXX)

option(TWINRAY_CUDA "Build the CUDA engine when nvcc is found" ON)
option(TWINRAY_WERROR "Treat compiler warnings as errors" OFF)
set(TWINRAY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-Wall;-Wextra;-Wshadow;-Wpedantic>")
if(TWINRAY_WERROR)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Werror>)
endif()
if(TWINRAY_SANITIZE)
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:-g1;-fsanitize=${TWINRAY_SANITIZE};-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=${TWINRAY_SANITIZE})
endif()

include(GNUInstallDirs)
include(cmake/cuda.cmake)
include(cmake/dependencies.cmake)

add_subdirectory(os)
add_subdirectory(core)
add_subdirectory(cpu)
add_subdirectory(gpu)
add_subdirectory(app)

include(cmake/install.cmake)

include(CTest)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
