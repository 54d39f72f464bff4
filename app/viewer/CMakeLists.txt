find_package(OpenGL REQUIRED)
find_package(GLEW REQUIRED)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET sdl2)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# Roboto goes into the program, so that the overlay needs no file when it runs.
set(roboto_folders /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF /usr/share/fonts/TTF)
find_file(TWINRAY_REGULAR_FONT Roboto-Regular.ttf PATHS ${roboto_folders} REQUIRED)
find_file(TWINRAY_BOLD_FONT Roboto-Bold.ttf PATHS ${roboto_folders} REQUIRED)
set_source_files_properties(overlay/fonts.cpp PROPERTIES
  OBJECT_DEPENDS "${TWINRAY_REGULAR_FONT};${TWINRAY_BOLD_FONT}"
  COMPILE_DEFINITIONS
    "TWINRAY_REGULAR_FONT=\"${TWINRAY_REGULAR_FONT}\";TWINRAY_BOLD_FONT=\"${TWINRAY_BOLD_FONT}\"")

add_library(twinray_viewer STATIC
  event_loop.cpp
  viewer.cpp
  input/controls.cpp
  input/navigator.cpp
  input/pilot.cpp
  overlay/cards/chart_cards.cpp
  overlay/cards/help_card.cpp
  overlay/cards/settings_cards.cpp
  overlay/cards/status_cards.cpp
  overlay/desk.cpp
  overlay/fonts.cpp
  overlay/overlay.cpp
  overlay/rasteriser.cpp
  overlay/theme.cpp
  overlay/widgets.cpp
  session/commands.cpp
  session/flight_deck.cpp
  notices.cpp
  session/readout.cpp
  session/session.cpp
  tracing/lane.cpp
  tracing/meter.cpp
  tracing/pacing.cpp
  tracing/tracer.cpp
  tracing/track.cpp
  window/gl_objects.cpp
  window/gl_presenter.cpp
  window/sdl_events.cpp
  window/surface_presenter.cpp
  window/window.cpp
  work/browsing.cpp
  work/run_relay.cpp
  work/saver.cpp
  work/stage.cpp
  work/timed_run.cpp)
target_link_libraries(twinray_viewer
  PUBLIC twinray_app twinray_import PkgConfig::sdl2
  PRIVATE PkgConfig::imgui GLEW::GLEW OpenGL::GL)
