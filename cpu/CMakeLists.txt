add_library(twinray_cpu STATIC cpu_engine.cpp cpu_inspector.cpp posed_scene.cpp processor.cpp wide_bvh.cpp)
target_link_libraries(twinray_cpu PUBLIC twinray_core PRIVATE PkgConfig::xsimd)

set(baseline_flags "")
set(avx2_flags -mavx2 -mfma -mbmi -mbmi2 -mlzcnt -mpopcnt -mtune=skylake)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512cd -mavx512dq -mavx512bw -mavx512vl
  -mprefer-vector-width=512)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
  # GCC bug 105593: its own AVX-512 header sets these off.
  list(APPEND avx512_flags -Wno-uninitialized)
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # Without these, GCC copies structures of batches through memory in small pieces: a fifth slower.
  set(tuning -fpeel-loops --param=sra-max-scalarization-size-Ospeed=4096)
  # Groups with no live lane are left unset, and GCC cannot see that nothing reads them.
  list(APPEND tuning -Wno-maybe-uninitialized)
  if(CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 12)
    list(APPEND avx2_flags -mmove-max=256 -mstore-max=256)
    list(APPEND avx512_flags -mmove-max=512 -mstore-max=512)
  endif()
endif()

foreach(isa baseline avx2 avx512)
  # Always optimised: a function left out of line could be linked in place of another set's copy.
  add_library(twinray_${isa}_flags INTERFACE)
  target_compile_options(twinray_${isa}_flags INTERFACE -O2 -fno-math-errno ${tuning} ${${isa}_flags})
  target_link_libraries(twinray_${isa}_flags INTERFACE twinray_core PkgConfig::xsimd)

  add_library(twinray_${isa} OBJECT kernels/cast.cpp kernels/draw.cpp kernels/film.cpp
    kernels/mlaa.cpp kernels/observed_tracer.cpp kernels/tile_tracer.cpp)
  target_link_libraries(twinray_${isa} PRIVATE twinray_${isa}_flags)
  target_sources(twinray_cpu PRIVATE $<TARGET_OBJECTS:twinray_${isa}>)
endforeach()
