add_library(twinray_core STATIC
  frame/camera.cpp
  frame/image.cpp
  shading/environment.cpp
  scene/scene.cpp
  scene/texture.cpp
  shading/frame_params.cpp
  bvh/split.cpp
  bvh/bvh.cpp)
# Plain x, y, z members let a GLM vector hold SIMD batches and stay in registers.
target_compile_definitions(twinray_core PUBLIC GLM_FORCE_XYZW_ONLY)
target_link_libraries(twinray_core PUBLIC twinray_os glm::glm TBB::tbb PRIVATE PkgConfig::xsimd)

add_subdirectory(builtin)
add_subdirectory(import)
