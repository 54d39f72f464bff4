twinray_add_tests(command_tests
  SOURCES
    bench_test.cpp
    camera_path_test.cpp
    causes_test.cpp
    command_line_test.cpp
    comparison_test.cpp
    engine_choice_test.cpp
    experiment_test.cpp
    exploring_test.cpp
    files_test.cpp
    lighting_test.cpp
    outputs_test.cpp
    render_test.cpp
    report_test.cpp
    safety_test.cpp
    scene_test.cpp
    workspace.cpp
  LIBRARIES twinray_cli twinray_import nlohmann_json::nlohmann_json PkgConfig::stb)
set_source_files_properties(workspace.cpp PROPERTIES COMPILE_DEFINITIONS
  "PROGRAM_FOLDER=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\";SOURCE_FOLDER=\"${PROJECT_SOURCE_DIR}\"")
add_dependencies(command_tests twinray)
