#include "core/import/formats/fbx/model.hpp"

#include <algorithm>
#include <array>

namespace twinray::importer::fbx {
namespace {

constexpr double without_parent_scale = 2;

glm::dquat euler(const glm::dvec3& degrees, double order = 0) {
    // The axis that turns first comes first.
    constexpr std::array<std::string_view, 6> orders{"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    glm::dquat turn(1, 0, 0, 0);
    for (const char letter :
         orders[order > 0 && order < orders.size() ? static_cast<int>(order) : 0]) {
        const int axis = letter - 'x';
        turn = glm::angleAxis(glm::radians(degrees[axis]), glm::dmat3(1)[axis]) * turn;
    }
    return turn;
}

BlendChannel blend_channel(const Objects& objects, const Record& record) {
    const std::size_t shapes = objects.sources(record, "Geometry").size();
    BlendChannel channel{
        &record,
        objects.number(record, "DeformPercent", record.child("DeformPercent").value(0).number()),
        record.child("FullWeights").value(0).numbers()};
    // Blender writes a weight for each vertex there.
    if (shapes > 1 && channel.stops.size() == shapes && channel.stops.front() > 0 &&
        std::ranges::adjacent_find(channel.stops, std::greater_equal()) == channel.stops.end()) {
        return channel;
    }
    channel.stops.resize(shapes);
    for (std::size_t i = 0; i < shapes; ++i) channel.stops[i] = 100.0 * (i + 1) / shapes;
    return channel;
}

}  // namespace

ModelPlace::ModelPlace(const Objects& objects, const Record& model, const Record& parent)
    : translation(objects.vector(model, "Lcl Translation")),
      angles(objects.vector(model, "Lcl Rotation")),
      scale(objects.vector(model, "Lcl Scaling", 1)),
      compensates(objects.number(model, "InheritType") == without_parent_scale &&
                  subkind_of(parent) == "LimbNode"),
      parent_scale(compensates ? objects.vector(parent, "Lcl Scaling", 1) : glm::dvec3(1)),
      geometric(Transform{objects.vector(model, "GeometricTranslation"),
                          euler(objects.vector(model, "GeometricRotation")),
                          objects.vector(model, "GeometricScaling", 1)}
                    .matrix()),
      order_(objects.number(model, "RotationOrder")),
      before_(euler(objects.vector(model, "PreRotation"))),
      after_(glm::inverse(euler(objects.vector(model, "PostRotation")))),
      rotation_pivot_(objects.vector(model, "RotationPivot")),
      rotation_offset_(objects.vector(model, "RotationOffset")),
      scaling_pivot_(objects.vector(model, "ScalingPivot")),
      scaling_offset_(objects.vector(model, "ScalingOffset")) {}

Transform ModelPlace::transform() const {
    const glm::dquat rotation = before_ * euler(angles, order_) * after_;
    const glm::dvec3 scaled_origin = scaling_offset_ + scaling_pivot_ - scale * scaling_pivot_;
    return {translation + rotation_offset_ + rotation_pivot_ +
                rotation * (scaled_origin - rotation_pivot_),
            rotation,
            glm::mix(scale / parent_scale, scale, glm::equal(parent_scale, glm::dvec3(0)))};
}

std::vector<BlendChannel> blend_channels(const Objects& objects, const Record& model) {
    std::vector<BlendChannel> channels;
    const auto meshes = objects.sources(model, "Geometry");
    if (meshes.empty()) return channels;
    for (const auto& deformer : objects.sources(*meshes.front().source, "Deformer")) {
        if (subkind_of(*deformer.source) != "BlendShape") continue;
        for (const auto& channel : objects.sources(*deformer.source, "Deformer")) {
            channels.push_back(blend_channel(objects, *channel.source));
        }
    }
    return channels;
}

std::vector<double> morph_weights(const std::vector<BlendChannel>& channels) {
    std::vector<double> weights;
    for (const auto& [record, percent, stops] : channels) {
        if (stops.empty()) continue;
        const std::size_t first = weights.size();
        weights.resize(first + stops.size());
        const std::size_t next =
            std::lower_bound(stops.begin(), stops.end() - 1, percent) - stops.begin();
        const double from = next == 0 ? 0 : stops[next - 1];
        weights[first + next] = (percent - from) / (stops[next] - from);
        if (next > 0) weights[first + next - 1] = 1 - weights[first + next];
    }
    return weights;
}

}  // namespace twinray::importer::fbx
