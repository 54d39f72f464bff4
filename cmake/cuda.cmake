# Enables CUDA if nvcc can compile here. Otherwise only the CPU engine is built.

set(have_cuda OFF)
if(TWINRAY_CUDA)
  find_program(nvcc nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin NO_CACHE)
  if(CMAKE_CUDA_COMPILER)
    set(nvcc ${CMAKE_CUDA_COMPILER})
  endif()
endif()
if(NOT nvcc)
  return()
endif()

# An nvcc refuses a GCC or a glibc that is newer than itself, and before release 12 it has no C++20.
if(CMAKE_CUDA_HOST_COMPILER)
  set(host_option -ccbin ${CMAKE_CUDA_HOST_COMPILER})
endif()
separate_arguments(user_options UNIX_COMMAND "${CMAKE_CUDA_FLAGS}")
file(WRITE ${PROJECT_BINARY_DIR}/nvcc_test.cu
  "#include <bit>\n#include <cmath>\n#include <filesystem>\n__global__ void kernel() {}\n")
if(NOT nvcc STREQUAL TWINRAY_WORKING_NVCC)
  execute_process(COMMAND ${nvcc} ${host_option} ${user_options} -std=c++20 -c nvcc_test.cu
    WORKING_DIRECTORY ${PROJECT_BINARY_DIR}
    RESULT_VARIABLE failed OUTPUT_VARIABLE complaint ERROR_VARIABLE complaint)
  if(failed)
    string(REGEX MATCH "[^\n]*(error|fatal)[^\n]*" complaint "${complaint}")
    message(WARNING
      "${nvcc} cannot compile here, so only the CPU engine is built. It said:\n  ${complaint}\n"
      "For the CUDA engine, install the newest CUDA Toolkit (12 at least) from\n"
      "  https://developer.nvidia.com/cuda-downloads\n"
      "or name an older compiler that this one accepts:\n"
      "  CMAKE_ARGS=-DCMAKE_CUDA_HOST_COMPILER=g++-12 ./dev build")
    return()
  endif()
  set(TWINRAY_WORKING_NVCC ${nvcc} CACHE INTERNAL "")
endif()

set(CMAKE_CUDA_COMPILER ${nvcc} CACHE FILEPATH "CUDA compiler")
if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
  # Machine code for the generations since Turing that this nvcc knows, and PTX for the rest. Each
  # takes minutes to compile, and that of 80 runs on 86 and 89 too.
  execute_process(COMMAND ${nvcc} --list-gpu-code OUTPUT_VARIABLE known_code)
  set(architectures 75)
  foreach(generation 80 90 120)
    if(known_code MATCHES "sm_${generation}\n")
      list(APPEND architectures ${generation}-real)
    endif()
  endforeach()
  set(CMAKE_CUDA_ARCHITECTURES ${architectures} CACHE STRING "GPU generations to build for")
endif()
enable_language(CUDA)
# CMake learnt this flag only in 3.25.2.
set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
set(CMAKE_CUDA_STANDARD 20)
set(CMAKE_CUDA_EXTENSIONS OFF)
set(have_cuda ON)
