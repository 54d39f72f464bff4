find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(pugixml REQUIRED)
# Its pkg-config file is broken on Debian 13.
find_library(draco_library draco REQUIRED)
pkg_check_modules(zip REQUIRED IMPORTED_TARGET libzip)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET libwebp)

add_library(twinray_import STATIC
  formats/3mf/3mf.cpp
  formats/3mf/modifiers.cpp
  formats/assimp/assimp.cpp
  formats/assimp/collada.cpp
  formats/assimp/coordinates.cpp
  formats/assimp/materials.cpp
  formats/assimp/scene.cpp
  formats/gltf/accessor.cpp
  formats/gltf/document.cpp
  formats/gltf/draco.cpp
  formats/gltf/gltf.cpp
  formats/gltf/materials.cpp
  formats/gltf/nodes.cpp
  formats/gltf/primitive.cpp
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
  geometry/normals.cpp
  geometry/polygon.cpp
  geometry/weld.cpp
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
          pugixml::pugixml ${draco_library} PkgConfig::zip PkgConfig::stb PkgConfig::webp)
