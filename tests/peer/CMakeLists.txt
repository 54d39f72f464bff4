# Optional, and never linked into the product. Point CMake at Embree 4 with -Dembree_ROOT=PREFIX.
find_package(embree 4 QUIET)
if(NOT embree_FOUND)
  return()
endif()

add_executable(embree_benchmark embree_benchmark.cpp embree_peer.cpp)
target_link_libraries(embree_benchmark PRIVATE twinray_cpu twinray_import embree CLI11::CLI11)
add_dependencies(embree_benchmark twinray-import)
foreach(isa avx2 avx512)
  add_library(embree_tracer_${isa} OBJECT embree_tracer.cpp)
  target_link_libraries(embree_tracer_${isa} PRIVATE twinray_${isa}_flags embree)
  target_sources(embree_benchmark PRIVATE $<TARGET_OBJECTS:embree_tracer_${isa}>)
endforeach()
# Embree's prefix may bring a newer oneTBB and libstdc++, which both sides then use at run time.
target_link_options(embree_benchmark PRIVATE LINKER:--allow-shlib-undefined)
