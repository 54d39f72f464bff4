# What the program needs to open models and panoramas. The readers of models are in the helper.
add_library(twinray_import STATIC
  environment.cpp
  formats/exr.cpp
  formats/light_image.cpp
  formats/radiance.cpp
  geometry/tangents.cpp
  helper/client.cpp
  io/gzip.cpp
  io/text_encoding.cpp
  io/text_scanner.cpp
  limits.cpp
  model.cpp)
target_link_libraries(twinray_import
  PUBLIC twinray_scene
  PRIVATE twinray_builtin FastFloat::fast_float OpenEXR::OpenEXR PkgConfig::glib PkgConfig::zlib)

add_library(twinray_readers STATIC
  animation/curve.cpp
  animation/resample.cpp
  formats/3mf/3mf.cpp
  formats/3mf/mesh.cpp
  formats/3mf/paint.cpp
  formats/3mf/properties.cpp
  formats/3mf/slicer.cpp
  formats/assimp/assimp.cpp
  formats/assimp/clips.cpp
  formats/assimp/convert.cpp
  formats/assimp/materials.cpp
  formats/assimp/scene.cpp
  formats/cad.cpp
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
  formats/table.cpp
  formats/tri.cpp
  formats/vrml/shapes.cpp
  formats/vrml/syntax.cpp
  formats/vrml/tokens.cpp
  formats/vrml/vrml.cpp
  geometry/clean.cpp
  geometry/geometry.cpp
  geometry/lathe.cpp
  geometry/morph_normals.cpp
  geometry/normals.cpp
  geometry/polygon.cpp
  geometry/smoothing_groups.cpp
  geometry/weld.cpp
  hierarchy.cpp
  import_file.cpp
  io/archive.cpp
  io/file_finder.cpp
  materials/decoders.cpp
  materials/images.cpp
  materials/inference.cpp
  materials/legacy.cpp
  materials/ranges.cpp
  materials/recipes.cpp
  modules/modules.cpp)
target_link_libraries(twinray_readers
  PUBLIC twinray_import
  PRIVATE FastFloat::fast_float PkgConfig::assimp meshoptimizer::meshoptimizer
          nlohmann_json::nlohmann_json pugixml::pugixml ${draco_library}
          PkgConfig::zip PkgConfig::stb PkgConfig::webp)

add_executable(twinray-import helper/main.cpp)
target_link_libraries(twinray-import PRIVATE twinray_readers)

# The helper finds its modules beside itself in a build folder, and in their own once installed.
file(RELATIVE_PATH to_modules ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/twinray)
# One path serves both, as CMake would pad a build's own with entries that mean the working folder.
set_target_properties(twinray-import PROPERTIES
  INSTALL_RPATH "$ORIGIN;$ORIGIN/${to_modules}" BUILD_WITH_INSTALL_RPATH ON)
# A RUNPATH would not apply to `dlopen` under AddressSanitizer.
target_link_options(twinray-import PRIVATE LINKER:--disable-new-dtags)

function(add_import_module name)
  cmake_parse_arguments(PARSE_ARGV 1 module "" "" "SOURCES;LIBRARIES")
  add_library(${name} MODULE ${module_SOURCES})
  target_link_libraries(${name} PRIVATE twinray_scene ${module_LIBRARIES})
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_dependencies(twinray-import ${name})
  install(TARGETS ${name} DESTINATION ${CMAKE_INSTALL_LIBDIR}/twinray)
endfunction()

if(TARGET OpenCASCADE)
  add_import_module(twinray-cad SOURCES modules/assembly.cpp modules/cad.cpp LIBRARIES OpenCASCADE)
endif()
if(TARGET PkgConfig::OpenImageIO)
  add_import_module(twinray-images SOURCES modules/images.cpp LIBRARIES PkgConfig::OpenImageIO)
endif()
