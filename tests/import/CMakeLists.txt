add_library(import_test_shapes STATIC shapes.cpp)
target_link_libraries(import_test_shapes PUBLIC twinray_readers)

twinray_add_tests(import_tests
  SOURCES assimp_test.cpp dae_scene_test.cpp expectations.cpp fbx_scene_test.cpp formats_test.cpp
          exr_test.cpp geometry_test.cpp gltf_material_test.cpp gltf_scene_test.cpp gltf_test.cpp
          materials_test.cpp parts_test.cpp posing.cpp readers_test.cpp samples_test.cpp
          cad_test.cpp survival_test.cpp tangents_test.cpp textures_test.cpp three_mf_test.cpp
          vrml_test.cpp
  LIBRARIES import_test_shapes PkgConfig::assimp meshoptimizer::meshoptimizer
            nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::zip PkgConfig::webp)
target_compile_definitions(import_tests
  PRIVATE TWINRAY_IMPORT_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/files"
          TWINRAY_HAS_CAD=$<TARGET_EXISTS:twinray-cad>
          TWINRAY_HAS_IMAGES=$<TARGET_EXISTS:twinray-images>)

add_dependencies(import_test_shapes twinray-import)

add_executable(load_benchmark load_benchmark.cpp)
target_link_libraries(load_benchmark PRIVATE import_test_shapes PkgConfig::assimp)

# Every build compiles the fuzz target, so that it keeps up. Only Clang can link it.
add_library(import_fuzz_target OBJECT fuzz_target.cpp)
target_link_libraries(import_fuzz_target PUBLIC twinray_readers nlohmann_json::nlohmann_json PkgConfig::zip)
if(TWINRAY_SANITIZE MATCHES "fuzzer")
  add_executable(fuzz_import)
  target_link_libraries(fuzz_import PRIVATE import_fuzz_target)
  target_link_options(fuzz_import PRIVATE -fsanitize=fuzzer)
endif()
