#include "core/scene/graph.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace twinray {
namespace {

using Property = Channel::Property;
using Interpolation = Channel::Interpolation;

glm::dquat rotation_of(const double* xyzw) {
    return glm::normalize(glm::dquat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

/// As appendix C of the glTF specification has it.
std::vector<double> sample(const Channel& channel, double seconds) {
    const auto& times = channel.times;
    const bool cubic = channel.interpolation == Interpolation::cubic;
    const std::size_t stride = channel.values.size() / times.size();
    const std::size_t width = cubic ? stride / 3 : stride;
    const std::size_t next = std::ranges::upper_bound(times, seconds) - times.begin();
    const double* from = &channel.values[(next > 0 ? next - 1 : 0) * stride + (cubic ? width : 0)];
    std::vector<double> value(from, from + width);
    if (next == 0 || next == times.size() || channel.interpolation == Interpolation::step) {
        return value;
    }
    const double* to = from + stride;
    const double span = times[next] - times[next - 1];
    const double t = (seconds - times[next - 1]) / span;
    if (!cubic && channel.property == Property::rotation) {
        const glm::dquat turn = glm::slerp(rotation_of(from), rotation_of(to), t);
        return {turn.x, turn.y, turn.z, turn.w};
    }
    for (std::size_t i = 0; i < width; ++i) {
        value[i] = std::lerp(from[i], to[i], cubic ? t * t * (3 - 2 * t) : t);
        if (!cubic) continue;
        const double tangent_out = from[i + width];
        const double tangent_in = *(to + i - width);
        value[i] += span * t * (1 - t) * ((1 - t) * tangent_out - t * tangent_in);
    }
    return value;
}

}  // namespace

glm::dmat4 Transform::matrix() const {
    return glm::scale(glm::translate(glm::dmat4(1), translation) * glm::mat4_cast(rotation), scale);
}

double Clip::seconds() const {
    double last = 0;
    for (const Channel& channel : channels) last = std::max(last, channel.times.back());
    return last;
}

Node& SceneGraph::add(std::string name, Mesh mesh, int parent) {
    meshes.push_back(std::move(mesh));
    return nodes.emplace_back(Node{
        .name = std::move(name), .parent = parent, .mesh = static_cast<int>(meshes.size()) - 1});
}

NodeStates::NodeStates(const Hierarchy& hierarchy, const Clip* clip, double seconds) {
    std::vector<Transform> transforms;
    for (const Node& node : hierarchy.nodes) {
        transforms.push_back(node.transform);
        morph_weights.push_back(node.morph_weights);
    }
    for (std::size_t i = 0; clip != nullptr && i < clip->channels.size(); ++i) {
        const Channel& channel = clip->channels[i];
        const std::vector<double> v = sample(channel, seconds);
        Transform& transform = transforms[channel.node];
        switch (channel.property) {
            case Property::translation: transform.translation = {v[0], v[1], v[2]}; break;
            case Property::rotation: transform.rotation = rotation_of(v.data()); break;
            case Property::scale: transform.scale = {v[0], v[1], v[2]}; break;
            case Property::morph_weights: morph_weights[channel.node].assign(v.begin(), v.end());
        }
    }
    to_world.reserve(transforms.size());
    for (const Node& node : hierarchy.nodes) {
        const glm::dmat4 parent = node.parent < 0 ? upright(hierarchy.up) : to_world[node.parent];
        to_world.push_back(parent * transforms[to_world.size()].matrix() * node.matrix);
    }
}

glm::dmat4 upright(UpAxis up) {
    return up == UpAxis::z ? glm::dmat4(glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)) : glm::dmat4(1);
}

}  // namespace twinray
