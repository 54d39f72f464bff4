#include "core/import/formats/dae/clips.hpp"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "core/import/animation/resample.hpp"
#include "core/import/formats/dae/curves.hpp"
#include "core/import/geometry/transform.hpp"
#include "core/import/io/text_scanner.hpp"

namespace twinray::importer::dae {
namespace {

/// One of the elements, such as `<rotate>`, whose product places a node.
struct Step {
    std::string_view kind;
    std::string_view sid;
    std::vector<double> numbers;

    [[nodiscard]] glm::dmat4 matrix() const {
        const glm::dvec3 first = glm::make_vec3(&numbers[0]);
        if (kind == "translate") return glm::translate(glm::dmat4(1), first);
        if (kind == "scale") return glm::scale(glm::dmat4(1), first);
        if (kind == "rotate") {
            return first == glm::dvec3(0)
                       ? glm::dmat4(1)
                       : glm::rotate(glm::dmat4(1), glm::radians(numbers[3]), first);
        }
        if (kind == "matrix") return glm::transpose(glm::make_mat4(numbers.data()));
        return looking(first, glm::make_vec3(&numbers[3]) - first, glm::make_vec3(&numbers[6]));
    }
};

std::vector<Step> steps_of(Element node) {
    std::vector<Step> steps;
    for (const auto& found : node.select_nodes("translate | rotate | scale | matrix | lookat")) {
        const Element step = found.node();
        steps.push_back(
            {step.name(), step.attribute("sid").value(), read_numbers(step.child_value())});
        steps.back().numbers.resize(16);
    }
    return steps;
}

/// What a channel sets: `id/sid`, or `id` alone for an array, and then perhaps a member.
struct Target {
    std::string_view sid;
    /// Of the first number that is set.
    std::size_t index;
    Element sampler;
};

/// The place of `.Y`, `.ANGLE`, `(2)` or a matrix's `(3)(0)`, whose column comes first.
std::size_t index_of(std::string_view member) {
    if (member.starts_with('.')) return std::string_view(".X.Y.Z.ANGLE").find(member) / 2;
    std::size_t index = 0;
    TextScanner numbers(member);
    for (std::size_t stride = 1; numbers.skip('(') && numbers.at_integer(); stride *= 4) {
        index += stride * numbers.integer();
        numbers.skip(')');
    }
    return index;
}

/// The channels of one clip, by the id that they start with.
class Channels {
public:
    Channels(const Document& document, std::vector<std::string>& warnings)
        : document_(document), warnings_(warnings) {}

    void add_all_in(Element animation) {
        for (const auto& found : animation.select_nodes(".//channel")) {
            const std::string_view address = found.node().attribute("target").value();
            const std::size_t slash = address.find('/');
            const std::size_t member = std::min(
                slash == address.npos ? address.rfind('(') : address.find_first_of(".(", slash),
                address.size());
            const std::string_view sid =
                slash == address.npos ? "" : address.substr(slash + 1, member - slash - 1);
            targets_.emplace(address.substr(0, std::min(slash, member)),
                             Target{sid, index_of(address.substr(member)),
                                    document_.follow(found.node(), "source")});
        }
    }

    void add_place(Element element, std::uint32_t node, Resampler& clip) const {
        if (!targets_.contains(element.attribute("id").value())) return;
        std::vector<Step> steps = steps_of(element);
        Drivers drivers(warnings_);
        auto between = Resampler::Between::follow;
        for (Step& step : steps) {
            const std::size_t before = drivers.all().size();
            if (!step.sid.empty()) drive(element, step.sid, step.numbers, drivers);
            if (step.kind == "matrix" && drivers.all().size() > before)
                between = Resampler::Between::interpolate;
        }
        const auto transform = [&] {
            glm::dmat4 product(1);
            for (const Step& step : steps) product *= step.matrix();
            return decompose(product);
        };
        clip.add_transform(node, drivers, transform, between);
    }

    void add_morph_weights(Element source, std::uint32_t node, Resampler& clip) const {
        std::vector<double> weights = numbers_in(source);
        if (weights.empty()) return;
        Drivers drivers(warnings_);
        drive(source, "", weights, drivers);
        drive(source.child("float_array"), "", weights, drivers);
        clip.add_morph_weights(node, drivers, [&] { return weights; });
    }

private:
    void drive(Element owner, std::string_view sid, std::vector<double>& numbers,
               Drivers& drivers) const {
        for (auto [entry, end] = targets_.equal_range(owner.attribute("id").value()); entry != end;
             ++entry) {
            if (entry->second.sid != sid) continue;
            std::size_t index = entry->second.index;
            for (Curve& curve : read_curves(document_, entry->second.sampler)) {
                if (index < numbers.size()) drivers.add(std::move(curve), numbers[index++]);
            }
        }
    }

    const Document& document_;
    std::vector<std::string>& warnings_;
    std::multimap<std::string_view, Target> targets_;
};

}  // namespace

void read_clips(const Document& document, const Morphs& morphs, std::span<const Element> elements,
                const MemoryBudget& budget, Draft& draft) {
    const auto add_clip = [&](const std::string& name, TimeRange range, const Channels& channels) {
        Resampler clip(name, range.start < range.end ? range : TimeRange(), budget);
        for (std::uint32_t node = 0; node < elements.size(); ++node) {
            channels.add_place(elements[node], node, clip);
            channels.add_morph_weights(morphs.weights_of(elements[node]), node, clip);
        }
        draft.hierarchy.clips.push_back(std::move(clip).take());
    };
    for (const auto& found :
         document.root().select_nodes("own_library_animation_clips/animation_clip")) {
        const Element clip = found.node();
        Channels channels(document, draft.warnings);
        for (const Element use : clip.children("instance_animation"))
            channels.add_all_in(document.follow(use, "url"));
        add_clip(name_of(clip),
                 {clip.attribute("start").as_double(), clip.attribute("end").as_double(HUGE_VAL)},
                 channels);
    }
    if (!draft.hierarchy.clips.empty()) return;
    Channels channels(document, draft.warnings);
    for (const Element library : document.root().children("own_library_animations"))
        channels.add_all_in(library);
    add_clip("", {}, channels);
}

}  // namespace twinray::importer::dae
