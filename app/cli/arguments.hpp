#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/choices/view_choice.hpp"
#include "app/engines/contender.hpp"
#include "app/flights/camera_path.hpp"
#include "app/output/command_text.hpp"
#include "cpu/processor.hpp"

namespace twinray {

enum class Command { view, render, bench, report, info };

/// Frames from `first` up to but not including `end`.
struct FrameRange {
    int first = 0;
    int end = 0;
};

inline constexpr int max_threads = 1024;
inline constexpr int max_frames = 1'000'000;
inline constexpr int default_frame_rate = 30;

/// A command line whose every value is in range. What is empty was not given.
struct Arguments {
    Command command = Command::view;
    /// Models, or result files.
    std::vector<std::string> inputs;
    bool help = false;
    bool version = false;

    // Lists for `bench`; other commands have at most one of each. A null engine is `auto`.
    std::vector<const EngineType*> engines;
    std::vector<Mode> modes;
    std::vector<Size> sizes;
    std::vector<int> threads;
    std::vector<cpu::InstructionSet> instruction_sets;

    std::optional<Look> look;
    std::optional<UpAxis> up;
    std::string variant;
    std::filesystem::path environment;
    std::optional<float> environment_turn;
    std::optional<float> fill;
    std::optional<float> exposure;
    std::optional<bool> denoise;
    bool no_floor = false;
    bool flat = false;
    SurfaceView surface = SurfaceView::material;
    std::optional<Pixel> background;

    std::optional<double> distance;
    ViewChoice view;
    std::filesystem::path path;

    bool race = false;
    /// Two, or none. A CPU side with no threads has those of `threads`.
    std::vector<Contender> sides;
    bool present = false;
    std::optional<float> target_fps;

    std::filesystem::path output;
    std::optional<int> frame;
    std::optional<int> frames;
    std::optional<FrameRange> range;
    int frame_rate = default_frame_rate;
    int samples = 0;
    bool transparent = false;

    int repeats = 1;
    bool window = false;
    std::string label;
    std::filesystem::path baseline;
    std::filesystem::path json;
    std::filesystem::path csv;
    std::filesystem::path html;
    std::filesystem::path figures;
    bool print_json = false;
};

/// Takes the words after the program's name. Throws `UsageError`, and touches no file.
Arguments parse_arguments(std::vector<std::string> words);

}  // namespace twinray
