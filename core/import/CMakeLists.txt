# What the program needs to open models and panoramas. The readers of models are in the helper.
add_library(twinray_import STATIC
  environment.cpp
  formats/exr.cpp
  formats/light_image.cpp
  formats/radiance.cpp
  geometry/tangents.cpp
  helper/client.cpp
  io/text_encoding.cpp
  io/text_scanner.cpp
  limits.cpp
  model.cpp)
target_link_libraries(twinray_import
  PUBLIC twinray_scene
  PRIVATE twinray_builtin FastFloat::fast_float OpenEXR::OpenEXR PkgConfig::glib)

add_library(twinray_readers STATIC
  animation/curve.cpp
  animation/resample.cpp
  formats/3mf/3mf.cpp
  formats/3mf/modifiers.cpp
  formats/assimp/assimp.cpp
  formats/assimp/clips.cpp
  formats/assimp/convert.cpp
  formats/assimp/materials.cpp
  formats/assimp/scene.cpp
  formats/dae/clips.cpp
  formats/dae/curves.cpp
  formats/dae/dae.cpp
  formats/dae/document.cpp
  formats/dae/morphs.cpp
  formats/dae/repair.cpp
  formats/fbx/clips.cpp
  formats/fbx/curve.cpp
  formats/fbx/deformers.cpp
  formats/fbx/fbx.cpp
  formats/fbx/model.cpp
  formats/fbx/objects.cpp
  formats/fbx/records.cpp
  formats/gltf/accessor.cpp
  formats/gltf/attachments.cpp
  formats/gltf/clips.cpp
  formats/gltf/document.cpp
  formats/gltf/draco.cpp
  formats/gltf/extensions.cpp
  formats/gltf/gltf.cpp
  formats/gltf/layers.cpp
  formats/gltf/materials.cpp
  formats/gltf/nodes.cpp
  formats/gltf/primitive.cpp
  formats/gltf/textures.cpp
  formats/groups.cpp
  formats/obj/materials.cpp
  formats/obj/mtl.cpp
  formats/obj/obj.cpp
  formats/obj/polypaint.cpp
  formats/off.cpp
  formats/ply/header.cpp
  formats/ply/ply.cpp
  formats/stl.cpp
  formats/tri.cpp
  geometry/clean.cpp
  geometry/geometry.cpp
  geometry/morph_normals.cpp
  geometry/normals.cpp
  geometry/polygon.cpp
  geometry/weld.cpp
  hierarchy.cpp
  import_file.cpp
  io/archive.cpp
  io/file_finder.cpp
  materials/images.cpp
  materials/legacy.cpp
  materials/ranges.cpp
  materials/recipes.cpp)
target_link_libraries(twinray_readers
  PUBLIC twinray_import
  PRIVATE PkgConfig::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          pugixml::pugixml ${draco_library} PkgConfig::zip PkgConfig::stb PkgConfig::webp)

add_executable(twinray-import helper/main.cpp)
target_link_libraries(twinray-import PRIVATE twinray_readers)
