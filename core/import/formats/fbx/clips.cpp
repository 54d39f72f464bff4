#include "core/import/formats/fbx/clips.hpp"

#include <set>

#include "core/import/animation/resample.hpp"
#include "core/import/formats/fbx/curve.hpp"
#include "core/import/formats/fbx/model.hpp"
#include "core/import/io/text_encoding.hpp"

namespace twinray::importer::fbx {
namespace {

/// Reads the curves of one animation layer.
class Layer {
public:
    Layer(const Objects& objects, const Record& record, std::vector<std::string>& warnings)
        : objects_(objects), warnings_(warnings) {
        for (const auto& group : objects.sources(record, "AnimationCurveNode"))
            groups_.insert(group.source);
    }

    [[nodiscard]] bool empty() const { return groups_.empty(); }

    void add_place(const Record& model, const Record& parent, std::uint32_t node,
                   Resampler& clip) const {
        ModelPlace place(objects_, model, parent);
        Drivers drivers(warnings_);
        drive(model, "Lcl Translation", place.translation, drivers);
        drive(model, "Lcl Rotation", place.angles, drivers);
        drive(model, "Lcl Scaling", place.scale, drivers);
        if (place.compensates) drive(parent, "Lcl Scaling", place.parent_scale, drivers);
        clip.add_transform(node, drivers, [&] { return place.transform(); });
    }

    void add_blend_shapes(const Record& model, std::uint32_t node, Resampler& clip) const {
        std::vector<BlendChannel> channels = blend_channels(objects_, model);
        Drivers drivers(warnings_);
        for (BlendChannel& channel : channels) {
            drive(*channel.record, "DeformPercent", "d|DeformPercent", channel.percent, drivers);
        }
        clip.add_morph_weights(node, drivers, [&] { return morph_weights(channels); });
    }

private:
    void drive(const Record& object, std::string_view property, glm::dvec3& vector,
               Drivers& drivers) const {
        drive(object, property, "d|X", vector.x, drivers);
        drive(object, property, "d|Y", vector.y, drivers);
        drive(object, property, "d|Z", vector.z, drivers);
    }

    /// A property's curves come in a group, which also has a value for each component.
    void drive(const Record& object, std::string_view property, std::string_view component,
               double& number, Drivers& drivers) const {
        for (const auto& group : objects_.sources(object, "AnimationCurveNode")) {
            if (group.property != property || !groups_.contains(group.source)) continue;
            number = objects_.number(*group.source, component, number);
            for (const auto& curve : objects_.sources(*group.source, "AnimationCurve")) {
                if (curve.property == component) drivers.add(read_curve(*curve.source), number);
            }
        }
    }

    const Objects& objects_;
    std::vector<std::string>& warnings_;
    std::set<const Record*> groups_;
};

TimeRange range_of(const Objects& objects, const Record& stack) {
    const TimeRange range{objects.number(stack, "LocalStart") / ticks_per_second,
                          objects.number(stack, "LocalStop") / ticks_per_second};
    return range.start < range.end ? range : TimeRange();
}

}  // namespace

void read_clips(const Objects& objects, std::span<const Record* const> models,
                const MemoryBudget& budget, Draft& draft) {
    for (const Record& stack : objects.root().child("Objects").children) {
        if (stack.name != "AnimationStack") continue;
        std::vector<Layer> layers;
        for (const auto& link : objects.sources(stack, "AnimationLayer")) {
            if (layers.emplace_back(objects, *link.source, draft.warnings).empty())
                layers.pop_back();
        }
        if (layers.empty()) continue;
        if (layers.size() > 1) {
            draft.warnings.push_back(
                fmt::format("only the first layer of {} is played", printable(name_of(stack))));
        }
        Resampler clip(name_of(stack), range_of(objects, stack), budget);
        for (std::uint32_t node = 1; node < models.size(); ++node) {
            const Record& parent = *models[draft.hierarchy.nodes[node].parent];
            layers.front().add_place(*models[node], parent, node, clip);
            layers.front().add_blend_shapes(*models[node], node, clip);
        }
        draft.hierarchy.clips.push_back(std::move(clip).take());
    }
}

}  // namespace twinray::importer::fbx
