add_library(viewer_fakes STATIC fakes.cpp)
target_link_libraries(viewer_fakes PUBLIC twinray_viewer GTest::gtest)

# The viewer's logic, with no window.
twinray_add_tests(viewer_tests
  SOURCES
    logic/controls_test.cpp
    logic/files_test.cpp
    logic/lighting_test.cpp
    logic/overlay_test.cpp
    logic/pacing_test.cpp
    logic/camera_test.cpp
    logic/returning_test.cpp
    logic/scene_test.cpp
    logic/teaching_test.cpp
    logic/tools_test.cpp
    logic/tracing_test.cpp
  LIBRARIES viewer_fakes twinray_test_support)
set_source_files_properties(logic/controls_test.cpp PROPERTIES COMPILE_DEFINITIONS
  TWINRAY_CONTROLS_PAGE="${PROJECT_SOURCE_DIR}/docs/controls.md")

# Real windows, under Xvfb.
twinray_add_tests(window_tests
  SOURCES
    window/demo_test.cpp
    window/desktop.cpp
    window/presenter_test.cpp
    window/program_test.cpp
    window/storm_test.cpp
  LIBRARIES viewer_fakes GLEW::GLEW OpenGL::GL PkgConfig::x11)
add_dependencies(window_tests twinray)
set_source_files_properties(window/demo_test.cpp PROPERTIES COMPILE_DEFINITIONS
  TWINRAY_DEMO_PAGE="${PROJECT_SOURCE_DIR}/docs/demo.md")

add_executable(window_benchmark window_benchmark.cpp)
target_link_libraries(window_benchmark PRIVATE twinray_viewer)
