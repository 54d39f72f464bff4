find_package(assimp REQUIRED)
find_package(xsimd REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

# What the commands and the viewer share.
add_library(twinray_app STATIC
  camera_path.cpp
  engines.cpp
  flight.cpp
  interrupt.cpp
  json_file.cpp
  settings.cpp
  output/files.cpp
  output/png.cpp
  timing/experiment.cpp
  timing/measure.cpp
  timing/provenance.cpp
  timing/resources.cpp
  timing/results.cpp
  timing/summary.cpp)
target_link_libraries(twinray_app
  PUBLIC twinray_builtin twinray_cpu twinray_gpu
  PRIVATE assimp::assimp nlohmann_json::nlohmann_json PkgConfig::libdeflate resolv)
set_source_files_properties(timing/provenance.cpp PROPERTIES COMPILE_DEFINITIONS
  "TWINRAY_VERSION=\"${PROJECT_VERSION}\";\
TWINRAY_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";\
TWINRAY_BUILD_TYPE=\"${CMAKE_BUILD_TYPE}\";\
TWINRAY_XSIMD_VERSION=\"${xsimd_VERSION}\"")

if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/viewer/CMakeLists.txt)
  add_subdirectory(viewer)
endif()
