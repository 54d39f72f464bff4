if(NOT have_cuda)
  add_library(twinray_gpu STATIC without_cuda.cpp)
  target_link_libraries(twinray_gpu PUBLIC twinray_core)
  return()
endif()

find_package(CUDAToolkit REQUIRED)
add_library(twinray_gpu STATIC
  cuda_engine.cpp
  cuda_inspector.cpp
  device.cpp
  frame_launcher.cpp
  interop.cpp
  packed_bvh.cpp
  posed_scene.cpp
  quick_bvh.cpp
  runtime.cpp
  kernels/clustering.cu
  kernels/deform.cu
  kernels/film.cu
  kernels/inspect.cu
  kernels/mlaa.cu
  kernels/schedule.cu
  kernels/sort.cu
  kernels/trace.cu)
# The static runtime lets one binary start on machines with no driver.
target_link_libraries(twinray_gpu PUBLIC twinray_core PRIVATE CUDA::cudart_static)

# GLM 1.0 needs relaxed constexpr, and GLM 0.9.9 marks defaulted functions (diagnostic 20012).
set(nvcc_flags --expt-relaxed-constexpr -diag-suppress=20012 -use_fast_math --threads=0
  -Xcompiler=-Wall,-Wextra)
if(TWINRAY_WERROR)
  list(APPEND nvcc_flags -Werror=all-warnings)
endif()
target_compile_options(twinray_gpu PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${nvcc_flags}>")

# clang cannot read recent CUDA headers as CUDA, so clang-tidy reads the kernels as C++.
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -idirafter OUTPUT_VARIABLE toolkit_headers)
set(lint_flags -xc++ -std=c++20 -DGLM_FORCE_XYZW_ONLY -I${PROJECT_SOURCE_DIR} ${toolkit_headers}
  -I${CMAKE_CURRENT_SOURCE_DIR}/kernels/lint -include${CMAKE_CURRENT_SOURCE_DIR}/kernels/lint/builtins.hpp)
file(GENERATE OUTPUT ${PROJECT_BINARY_DIR}/lint/kernels/compile_flags.txt
  CONTENT "$<JOIN:${lint_flags},\n>\n")
