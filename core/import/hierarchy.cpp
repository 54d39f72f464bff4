#include "core/import/hierarchy.hpp"

#include <fmt/core.h>

#include <glm/gtc/type_ptr.hpp>
#include <map>
#include <numbers>
#include <utility>

#include "core/import/geometry/transform.hpp"
#include "core/import/io/text_encoding.hpp"

namespace twinray::importer {
namespace {

using Property = Channel::Property;

/// Names those that have no name after their kind, and numbers the repeats.
template <class Item>
void name_uniquely(std::vector<Item>& items, std::string_view kind) {
    std::map<std::string, int> uses;
    for (int number = 1; Item & item : items) {
        const std::string wanted =
            item.name.empty() ? fmt::format("{} {}", kind, number) : printable(item.name);
        item.name = wanted;
        while (!uses.emplace(item.name, 1).second) {
            item.name = fmt::format("{} {}", wanted, ++uses[wanted]);
        }
        ++number;
    }
}

/// Why a channel cannot be played, if it cannot.
std::optional<std::string_view> fault_of(const Channel& channel) {
    const bool cubic = channel.interpolation == Channel::Interpolation::cubic;
    const std::size_t runs = channel.times.size() * (cubic ? 3 : 1);
    if (runs == 0 || channel.values.empty()) return "it has no keys";
    std::size_t width = channel.property == Property::rotation ? 4 : 3;
    if (channel.property == Property::morph_weights) width = channel.values.size() / runs;
    if (channel.values.size() != runs * width) return "its values do not match its times";
    if (!is_finite(channel.times) || !is_finite(channel.values)) return "a key is not finite";
    if (!std::ranges::is_sorted(channel.times)) return "its times do not rise";
    return std::nullopt;
}

void repair_clips(Hierarchy& hierarchy, std::vector<std::string>& warnings) {
    name_uniquely(hierarchy.clips, "animation");
    for (Clip& clip : hierarchy.clips) {
        std::erase_if(clip.channels, [&](const Channel& channel) {
            const auto fault = fault_of(channel);
            if (fault) {
                warnings.push_back(
                    fmt::format("a channel of {} is left out: {}", clip.name, *fault));
            }
            return fault.has_value();
        });
        for (const Channel& channel : clip.channels) {
            Node& node = hierarchy.nodes[channel.node];
            if (channel.property == Property::morph_weights || node.matrix == glm::dmat4(1))
                continue;
            node.transform = decompose(std::exchange(node.matrix, glm::dmat4(1)));
        }
    }
    std::erase_if(hierarchy.clips, [](const Clip& clip) { return clip.channels.empty(); });
}

void repair_skins(std::vector<Skin>& skins, std::vector<std::string>& warnings) {
    for (Skin& skin : skins) {
        for (Joint& joint : skin) {
            if (is_finite({glm::value_ptr(joint.inverse_bind), 16})) continue;
            joint.inverse_bind = glm::dmat4(1);
            warnings.emplace_back("a joint's bind matrix is left out: it is not finite");
        }
    }
}

void repair_cameras(std::vector<FileCamera>& cameras, std::vector<std::string>& warnings) {
    name_uniquely(cameras, "camera");
    std::erase_if(cameras, [&](const FileCamera& camera) {
        const bool sees = camera.field_of_view == 0
                              ? std::isnormal(camera.height) && camera.height > 0
                              : camera.field_of_view > 0 && camera.field_of_view < std::numbers::pi;
        if (!sees) {
            warnings.push_back(
                fmt::format("{} is left out: its field of view is not possible", camera.name));
        }
        return !sees;
    });
}

/// A light is no part, so nothing could show it again.
void remove_hidden_lights(Hierarchy& hierarchy) {
    std::vector<bool> hidden;
    hidden.reserve(hierarchy.nodes.size());
    for (const Node& node : hierarchy.nodes) {
        hidden.push_back(node.hidden || (node.parent >= 0 && hidden[node.parent]));
    }
    std::erase_if(hierarchy.lights, [&](const FileLight& light) { return hidden[light.node]; });
}

}  // namespace

void repair(Hierarchy& hierarchy, std::vector<std::string>& warnings) {
    for (Node& node : hierarchy.nodes) {
        node.name = printable(node.name);
        std::ranges::replace_if(
            node.morph_weights, [](float weight) { return !std::isfinite(weight); }, 0.0F);
    }
    repair_skins(hierarchy.skins, warnings);
    repair_clips(hierarchy, warnings);
    repair_cameras(hierarchy.cameras, warnings);
    remove_hidden_lights(hierarchy);
    if (!std::isnormal(hierarchy.metres_per_unit) || hierarchy.metres_per_unit < 0) {
        hierarchy.metres_per_unit = 0;
    }
}

}  // namespace twinray::importer
