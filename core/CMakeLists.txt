add_library(twinray_core STATIC
  control_groups.cpp
  frame/camera.cpp
  frame/image.cpp
  shading/environment.cpp
  shading/environment_file.cpp
  scene/scene.cpp
  scene/texture.cpp
  shading/frame.cpp
  tree/split.cpp
  tree/tree.cpp)
target_include_directories(twinray_core PUBLIC ${PROJECT_SOURCE_DIR})
# Plain x, y, z members let a GLM vector hold SIMD batches and stay in registers.
target_compile_definitions(twinray_core PUBLIC GLM_FORCE_XYZW_ONLY)
target_link_libraries(twinray_core PUBLIC glm::glm fmt::fmt TBB::tbb PRIVATE PkgConfig::stb PkgConfig::xsimd)

add_subdirectory(builtin)
add_subdirectory(import)
