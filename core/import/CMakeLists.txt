find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(minizip REQUIRED IMPORTED_TARGET minizip)

add_library(twinray_import STATIC
  formats/3mf.cpp
  formats/assimp.cpp
  formats/assimp_materials.cpp
  formats/mtl.cpp
  formats/obj.cpp
  formats/obj_materials.cpp
  formats/off.cpp
  formats/ply.cpp
  formats/ply_header.cpp
  formats/stl.cpp
  formats/tri.cpp
  geometry/clean.cpp
  geometry/geometry.cpp
  geometry/normals.cpp
  geometry/polygon.cpp
  geometry/weld.cpp
  gltf/accessor.cpp
  gltf/document.cpp
  gltf/draco.cpp
  gltf/gltf.cpp
  gltf/materials.cpp
  gltf/nodes.cpp
  gltf/primitive.cpp
  import_file.cpp
  io/archive.cpp
  io/file.cpp
  io/find_file.cpp
  io/text_scanner.cpp
  limits.cpp
  materials/images.cpp
  materials/legacy.cpp
  materials/recipes.cpp
  model.cpp
  process/child.cpp
  process/pipe.cpp
  process/spawn.cpp)
target_link_libraries(twinray_import
  PUBLIC twinray_core
  PRIVATE twinray_builtin assimp::assimp meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json
          pugixml::pugixml PkgConfig::draco PkgConfig::minizip PkgConfig::stb)
