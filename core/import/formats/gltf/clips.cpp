#include "core/import/formats/gltf/clips.hpp"

namespace twinray::importer::gltf {
namespace {

Channel::Property property_of(const std::string& path) {
    if (path == "translation") return Channel::Property::translation;
    if (path == "rotation") return Channel::Property::rotation;
    if (path == "scale") return Channel::Property::scale;
    if (path == "weights") return Channel::Property::morph_weights;
    fail("only nodes and morph weights are animated");
}

Channel::Interpolation interpolation_of(const std::string& name) {
    if (name == "STEP") return Channel::Interpolation::step;
    if (name == "LINEAR") return Channel::Interpolation::linear;
    if (name == "CUBICSPLINE") return Channel::Interpolation::cubic;
    fail("its interpolation is unknown");
}

std::vector<double> numbers_of(const Accessor& array) {
    std::vector<double> numbers;
    numbers.reserve(array.size() * array.components());
    for (std::size_t i = 0; i < array.size(); ++i) {
        for (int k = 0; k < array.components(); ++k) numbers.push_back(array.get(i, k));
    }
    return numbers;
}

}  // namespace

void read_clips(const Document& document, const Accessors& accessors, const Nodes& nodes,
                Draft& draft) {
    std::size_t numbers = 0;
    const auto add_channel = [&](const Json& animation, const Json& description, Clip& clip) {
        const Json& target = description.at("target");
        const auto property = property_of(target.at("path"));
        const Json& sampler = animation.at("samplers").at(whole(description.at("sampler")));
        const auto kind =
            interpolation_of(value_or<std::string>(sampler, "interpolation", "LINEAR"));
        const Accessor times = accessors.of(sampler, "input");
        const Accessor values = accessors.of(sampler, "output");
        for (const std::uint32_t node : nodes.places_of(target.at("node"))) {
            numbers += times.size() + values.size() * values.components();
            document.budget().check_bytes(numbers * sizeof(double));
            clip.channels.push_back({node, property, kind, numbers_of(times), numbers_of(values)});
        }
    };
    for (const Json& animation : member(document.root(), "animations")) {
        Clip& clip = draft.hierarchy.clips.emplace_back(Clip{name_of(animation)});
        for (const Json& channel : member(animation, "channels")) {
            read_optional("an animation channel", draft.warnings,
                          [&] { add_channel(animation, channel, clip); });
        }
    }
}

}  // namespace twinray::importer::gltf
