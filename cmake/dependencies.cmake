# The libraries, each with the oldest version that is supported: Debian 12's, or near it.

find_package(PkgConfig REQUIRED)

function(require_version name found least)
  if(found VERSION_LESS least)
    message(FATAL_ERROR "Twinray needs ${name} ${least} or later, and this system has ${found}. "
      "It builds on Debian 12 and 13, and on Ubuntu 24.04 and later.")
  endif()
endfunction()

macro(require_package name least)
  find_package(${name} REQUIRED ${ARGN})
  require_version(${name} "${${name}_VERSION}" ${least})
endmacro()

macro(require_module name module least)
  pkg_check_modules(${name} REQUIRED IMPORTED_TARGET ${module})
  require_version(${module} "${${name}_VERSION}" ${least})
endmacro()

if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  require_version(GCC ${CMAKE_CXX_COMPILER_VERSION} 12)
endif()
# Debian's CMake package for xsimd links to a target that it never defines.
require_module(xsimd xsimd 8.1)
require_module(assimp assimp 5.2)
require_module(glib glib-2.0 2.66)
require_module(imgui imgui 1.86)
require_module(sdl2 sdl2 2.0.22)
require_module(stb stb 0)
require_module(webp libwebp 1.0)
require_module(x11 x11 1.7)
require_module(zip libzip 1.0)
require_module(zlib zlib 1.2.11)
require_package(Boost 1.74 CONFIG)
require_package(CLI11 2.1)
require_package(FastFloat 3.4)
require_package(fmt 9)
require_package(glm 0.9.9)
require_package(nlohmann_json 3.10)
require_package(OpenEXR 3.1)
require_package(pugixml 1.11)
require_package(TBB 2021.5)
find_package(GLEW REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(OpenGL REQUIRED)
# Its pkg-config file is broken on Debian 13.
find_library(draco_library draco REQUIRED)

# The rest are optional. Without one, a file that needs it gets a message that says so.
pkg_check_modules(OpenImageIO IMPORTED_TARGET OpenImageIO>=2.4)
if(NOT OpenImageIO_FOUND)
  message(WARNING "OpenImageIO 2.4 or later is missing: TIFF, EXR and DDS textures will not open.")
endif()

# Its CMake package sets compiler flags for the whole project, and links to libraries that Debian's
# packages do not bring. Version 7.8 renamed the libraries of each format.
find_path(OpenCASCADE_headers RWMesh_FaceIterator.hxx PATH_SUFFIXES opencascade)
if(OpenCASCADE_headers)
  add_library(OpenCASCADE INTERFACE IMPORTED)
  target_include_directories(OpenCASCADE INTERFACE ${OpenCASCADE_headers})
  foreach(names TKernel TKMath TKG3d TKBRep TKTopAlgo TKMesh TKCDF TKLCAF TKXCAF TKXSBase TKRWMesh
                "TKDESTEP;TKSTEP" "TKDESTEP;TKXDESTEP" "TKDEIGES;TKIGES" "TKDEIGES;TKXDEIGES")
    string(MAKE_C_IDENTIFIER "OpenCASCADE_${names}" library)
    find_library(${library} NAMES ${names} REQUIRED)
    target_link_libraries(OpenCASCADE INTERFACE ${${library}})
  endforeach()
else()
  message(WARNING "OpenCASCADE 7.6 or later is missing: STEP and IGES files will not open.")
endif()
