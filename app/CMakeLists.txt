# What the commands and the viewer share.
add_library(twinray_app STATIC
  choices/file_cameras.cpp
  choices/pose_choice.cpp
  choices/view_choice.cpp
  engines/job_engines.cpp
  engines/job_size.cpp
  engines/selector.cpp
  engines/table.cpp
  flights/camera_path.cpp
  flights/flight.cpp
  flights/path_file.cpp
  output/command_text.cpp
  output/exr.cpp
  output/fonts.cpp
  output/heat_legend.cpp
  output/jpeg.cpp
  output/part_tree.cpp
  output/pictures.cpp
  output/png.cpp
  output/terminal.cpp
  output/video.cpp
  report/axis.cpp
  report/change_section.cpp
  report/charts.cpp
  report/csv.cpp
  report/entries.cpp
  report/figures.cpp
  report/html.cpp
  report/latex.cpp
  report/plots.cpp
  report/report.cpp
  report/subject_section.cpp
  report/summary_section.cpp
  report/svg.cpp
  report/text.cpp
  report/wrapping.cpp
  support/json_file.cpp
  timing/checkpoint_file.cpp
  timing/comparison.cpp
  timing/experiment.cpp
  timing/inference.cpp
  timing/measure.cpp
  timing/picture_sample.cpp
  timing/provenance.cpp
  timing/results.cpp
  timing/summary.cpp
  timing/warnings.cpp
  source_commit.cpp)
target_link_libraries(twinray_app
  PUBLIC twinray_builtin twinray_cpu twinray_gpu twinray_import
  PRIVATE Boost::headers nlohmann_json::nlohmann_json OpenEXR::OpenEXR PkgConfig::glib
    PkgConfig::stb PkgConfig::zlib)
set_source_files_properties(timing/provenance.cpp PROPERTIES COMPILE_DEFINITIONS
  "TWINRAY_VERSION=\"${PROJECT_VERSION}\";\
TWINRAY_COMPILER=\"${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}\";\
TWINRAY_BUILD_TYPE=\"${CMAKE_BUILD_TYPE}\";\
TWINRAY_ASSIMP_VERSION=\"${assimp_VERSION}\";\
TWINRAY_XSIMD_VERSION=\"${xsimd_VERSION}\"")

# Roboto goes into the program, so that it needs no font file when it runs.
set(roboto_folders /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF /usr/share/fonts/TTF)
find_file(TWINRAY_REGULAR_FONT Roboto-Regular.ttf PATHS ${roboto_folders} REQUIRED)
find_file(TWINRAY_BOLD_FONT Roboto-Bold.ttf PATHS ${roboto_folders} REQUIRED)
set_source_files_properties(output/fonts.cpp PROPERTIES
  OBJECT_DEPENDS "${TWINRAY_REGULAR_FONT};${TWINRAY_BOLD_FONT}"
  COMPILE_DEFINITIONS
    "TWINRAY_REGULAR_FONT=\"${TWINRAY_REGULAR_FONT}\";TWINRAY_BOLD_FONT=\"${TWINRAY_BOLD_FONT}\"")

add_custom_target(source_commit
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR}
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/source_commit.cpp
    -P ${CMAKE_CURRENT_SOURCE_DIR}/timing/source_commit.cmake
  BYPRODUCTS source_commit.cpp)

# The report's page is compiled in, so that the program needs no file beside it.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../data/report.html)
file(READ ../data/report.html page_template)
configure_file(report/page_template.hpp.in report/page_template.hpp @ONLY)
target_include_directories(twinray_app PRIVATE ${PROJECT_BINARY_DIR})

add_subdirectory(viewer)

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
  commands/output_guard.cpp
  commands/render.cpp
  commands/render_output.cpp
  commands/report.cpp
  commands/view.cpp)
target_link_libraries(twinray PRIVATE twinray_cli twinray_viewer nlohmann_json::nlohmann_json)
add_dependencies(twinray twinray-import)
