# Roboto goes into the program, so that the overlay needs no file when it runs.
set(roboto_folders /usr/share/fonts/truetype/roboto/unhinted/RobotoTTF /usr/share/fonts/TTF)
find_file(TWINRAY_REGULAR_FONT Roboto-Regular.ttf PATHS ${roboto_folders} REQUIRED)
find_file(TWINRAY_BOLD_FONT Roboto-Bold.ttf PATHS ${roboto_folders} REQUIRED)
set_source_files_properties(overlay/theme.cpp PROPERTIES
  OBJECT_DEPENDS "${TWINRAY_REGULAR_FONT};${TWINRAY_BOLD_FONT}"
  COMPILE_DEFINITIONS
    "TWINRAY_REGULAR_FONT=\"${TWINRAY_REGULAR_FONT}\";TWINRAY_BOLD_FONT=\"${TWINRAY_BOLD_FONT}\"")

add_library(twinray_viewer STATIC
  camera/camera_controller.cpp
  camera/flight_recorder.cpp
  camera/orbit_camera.cpp
  camera/walker.cpp
  event_loop.cpp
  file_saver.cpp
  input/actions.cpp
  input/controls.cpp
  input/keymap.cpp
  input/widgets.cpp
  lists/file_list.cpp
  lists/part_list.cpp
  lists/search_list.cpp
  model_arrival.cpp
  models/browsing.cpp
  models/file_watcher.cpp
  models/model_loader.cpp
  models/recent_files.cpp
  models/timeline.cpp
  overlay/card_layout.cpp
  overlay/cards/chart_cards.cpp
  overlay/cards/help_card.cpp
  overlay/cards/scene_cards.cpp
  overlay/cards/settings_cards.cpp
  overlay/cards/status_cards.cpp
  overlay/cards/timeline_card.cpp
  overlay/cards/tool_cards.cpp
  overlay/overlay.cpp
  overlay/overlay_state.cpp
  overlay/rasteriser.cpp
  overlay/theme.cpp
  overlay/widgets.cpp
  rendering/frame_meter.cpp
  rendering/render_thread.cpp
  rendering/resolution_scaler.cpp
  rendering/split_view.cpp
  rendering/viewport.cpp
  notices.cpp
  timing/run_relay.cpp
  timing/timed_runs.cpp
  tools/file_units.cpp
  tools/measure_tool.cpp
  tools/part_actions.cpp
  tools/section_actions.cpp
  tools/section_tool.cpp
  tools/select_tool.cpp
  tools/selection.cpp
  tools/toolbox.cpp
  tools/walk_tool.cpp
  viewer.cpp
  window/gl_objects.cpp
  window/gl_presenter.cpp
  window/sdl_events.cpp
  window/surface_presenter.cpp
  window/window.cpp)
target_link_libraries(twinray_viewer
  PUBLIC twinray_app PkgConfig::sdl2
  PRIVATE PkgConfig::imgui PkgConfig::x11 GLEW::GLEW OpenGL::GL)
