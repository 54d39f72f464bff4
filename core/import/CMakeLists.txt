find_package(assimp REQUIRED)

add_library(twinray_import STATIC
  formats/assimp.cpp
  formats/assimp_materials.cpp
  geometry/clean.cpp
  geometry/geometry.cpp
  geometry/normals.cpp
  geometry/polygon.cpp
  geometry/weld.cpp
  import_file.cpp
  io/file.cpp
  io/find_file.cpp
  limits.cpp
  materials/images.cpp
  materials/legacy.cpp
  materials/recipes.cpp
  model.cpp)
target_link_libraries(twinray_import
  PUBLIC twinray_core
  PRIVATE twinray_builtin assimp::assimp PkgConfig::stb)
