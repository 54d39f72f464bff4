# What importers, engines and the application all speak of.
add_library(twinray_scene STATIC
  frame/camera.cpp
  frame/framing.cpp
  frame/image.cpp
  scene/deformed_copies.cpp
  scene/extent.cpp
  scene/graph.cpp
  scene/open_edges.cpp
  scene/parts.cpp
  scene/placement.cpp
  scene/pose.cpp
  scene/rig.cpp
  scene/scene.cpp
  scene/subdivide.cpp
  scene/texture.cpp
  shading/environment.cpp)
# Plain x, y, z members let a GLM vector hold SIMD batches and stay in registers.
target_compile_definitions(twinray_scene PUBLIC GLM_FORCE_XYZW_ONLY)
target_link_libraries(twinray_scene PUBLIC twinray_os glm::glm TBB::tbb PRIVATE PkgConfig::xsimd)

# What the engines share.
add_library(twinray_core STATIC
  bvh/bvh.cpp
  bvh/orientation.cpp
  bvh/split.cpp
  shading/bsdf/albedo_tables.cpp
  film/exposure.cpp
  film/film.cpp
  inspection/brute_force.cpp
  inspection/follow.cpp
  inspection/tree_outline.cpp
  shading/frame_arrays.cpp
  shading/frame_params.cpp
  shading/lights/local_lights.cpp
  shading/picking.cpp)
target_link_libraries(twinray_core PUBLIC twinray_scene PRIVATE PkgConfig::xsimd)

# Lanes that are not live are left unset, and GCC cannot see that nothing reads them.
set_source_files_properties(inspection/follow.cpp PROPERTIES COMPILE_OPTIONS
  $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

add_subdirectory(builtin)
add_subdirectory(import)
