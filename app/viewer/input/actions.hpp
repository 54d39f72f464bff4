#pragma once

// What the keys and buttons do, where that takes more than a line. A failure is thrown.

#include "app/viewer/viewer.hpp"

namespace twinray::viewer {

void open(Viewer& viewer, ModelSource source);
/// The next (1) or previous (-1) model of the folder.
void open_neighbour(Viewer& viewer, int step);
/// Opens the model that was left last, with the view that it had.
void go_back(Viewer& viewer);
void change_fractal_level(Viewer& viewer, int step);
void reload(Viewer& viewer);
void switch_up_axis(Viewer& viewer);

/// The most that the user may choose.
int most_threads(const Viewer& viewer);
void change_threads(Viewer& viewer, int step);
/// Darker (-1) or brighter (1).
void change_exposure(Viewer& viewer, int step);
/// Clockwise (-1) or anticlockwise (1), from above.
void turn_panorama(Viewer& viewer, int step);
/// Shows all that is visible from the side that a direction points to.
void view_from(Viewer& viewer, glm::dvec3 side);
void set_field_of_view(Viewer& viewer, double degrees);
/// Narrower (-1) or wider (1).
void change_field_of_view(Viewer& viewer, int step);
void toggle_orthographic(Viewer& viewer);
void next_file_camera(Viewer& viewer);
void change_surface(Viewer& viewer, int step);

/// Each closes its list, if that is open and has the keys.
void list_parts(Viewer& viewer);
void list_files(Viewer& viewer);
/// Closes the topmost thing that is open, or else quits.
void dismiss(Viewer& viewer);

void toggle_playing(Viewer& viewer);
/// Pauses a little later (1) or earlier (-1) in the clip.
void scrub(Viewer& viewer, int step);
void change_clip(Viewer& viewer, int step);
/// Times the standard orbit on each engine, with the window's settings. As in `bench`, the pose is
/// the saved one unless the command line named a clip or a moment.
void start_timed_runs(Viewer& viewer);
/// Stops a load or a timed run.
void stop_work(Viewer& viewer);

void toggle_recording(Viewer& viewer);
void toggle_replay(Viewer& viewer);
/// Ends the recording, if there is one.
void save_flight(Viewer& viewer);
void save_picture(Viewer& viewer, bool with_overlay);
void print_view(Viewer& viewer);

}  // namespace twinray::viewer
