find_package(assimp REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)

# What the commands and the viewer share.
add_library(twinray_app STATIC
  camera_path.cpp
  deadline.cpp
  engines.cpp
  flight.cpp
  interrupt.cpp
  json_file.cpp
  settings.cpp
  output/files.cpp
  output/pictures.cpp
  output/png.cpp
  output/terminal.cpp
  output/video.cpp
  report/axis.cpp
  report/charts.cpp
  report/csv.cpp
  report/entries.cpp
  report/html.cpp
  report/plots.cpp
  report/table.cpp
  report/text.cpp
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

# The report's page is compiled in, so that the program needs no file beside it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../data/report.html)
file(READ ../data/report.html page_template)
configure_file(report/page_template.hpp.in report/page_template.hpp @ONLY)
target_include_directories(twinray_app PRIVATE ${PROJECT_BINARY_DIR})

add_subdirectory(viewer)

find_package(CLI11 REQUIRED)
add_library(twinray_cli STATIC
  cli/arguments.cpp
  cli/manual.cpp
  cli/options.cpp
  cli/tokens.cpp
  cli/values.cpp)
target_link_libraries(twinray_cli PUBLIC twinray_app PRIVATE CLI11::CLI11)

add_executable(twinray
  main.cpp
  commands/bench.cpp
  commands/common.cpp
  commands/info.cpp
  commands/render.cpp
  commands/report.cpp
  commands/view.cpp)
target_link_libraries(twinray PRIVATE
  twinray_cli twinray_import twinray_viewer nlohmann_json::nlohmann_json)

include(install.cmake)
