#include "core/import/formats/dae/curves.hpp"

#include <algorithm>

namespace twinray::importer::dae {
namespace {

/// A sampler's arrays, which hold all the components of one key after another.
class Sampler {
public:
    Sampler(const Document& document, Element sampler)
        : times_(numbers_in(document.input(sampler, "INPUT"))),
          values_(numbers_in(document.input(sampler, "OUTPUT"))),
          in_tangents_(numbers_in(document.input(sampler, "IN_TANGENT"))),
          out_tangents_(numbers_in(document.input(sampler, "OUT_TANGENT"))),
          kinds_(names_in(document.input(sampler, "INTERPOLATION"))) {
        kinds_.resize(times_.size(), kinds_.empty() ? "LINEAR" : kinds_.back());
    }

    [[nodiscard]] std::size_t components() const {
        return times_.empty() || values_.size() % times_.size() != 0
                   ? 0
                   : values_.size() / times_.size();
    }

    [[nodiscard]] Curve curve(std::size_t component) const {
        Curve curve;
        for (std::size_t i = 0; i < times_.size(); ++i) {
            const std::string& kind = kinds_[i];
            const auto [time, value] = std::pair(times_[i], point(i, component).y);
            Curve::Key& key =
                curve.keys.emplace_back(Curve::Key{time, value, Curve::Segment::bezier});
            if (kind == "STEP") key.segment = Curve::Segment::step;
            if (kind == "LINEAR") key.segment = Curve::Segment::linear;
            if (i > 0) key.in = control(in_tangents_, i, i - 1, component);
            if (i + 1 == times_.size()) break;
            key.out = control(out_tangents_, i, i + 1, component);
            if (kind == "BSPLINE" && i > 0) {
                key.value = (point(i - 1, component).y + 4 * value + point(i + 1, component).y) / 6;
            }
        }
        return curve;
    }

private:
    [[nodiscard]] glm::dvec2 point(std::size_t key, std::size_t component) const {
        return {times_[key], values_[key * components() + component]};
    }

    /// From a key to its Bézier control point on the side of a neighbour.
    [[nodiscard]] glm::dvec2 control(const std::vector<double>& tangents, std::size_t key,
                                     std::size_t neighbour, std::size_t component) const {
        const std::string& kind = kinds_[std::min(key, neighbour)];
        const double third = (times_[neighbour] - times_[key]) / 3;
        const double side = neighbour > key ? 1 : -1;
        // A tangent is a time and a value, or in older files a value alone.
        const std::size_t width = tangents.size() / values_.size();
        if (width == 0 || (kind != "BEZIER" && kind != "HERMITE")) {
            const std::size_t before = key - std::min<std::size_t>(key, 1);
            const std::size_t after = std::min(key + 1, times_.size() - 1);
            const double rise = point(after, component).y - point(before, component).y;
            return {third, side * rise / static_cast<double>(after - before) / 3};
        }
        const double* given = &tangents[(key * components() + component) * width];
        glm::dvec2 tangent(given[0], given[width - 1]);
        tangent = kind == "BEZIER" ? tangent - point(key, component) : side * tangent / 3.0;
        return {width == 1 ? third : tangent.x, tangent.y};
    }

    std::vector<double> times_;
    std::vector<double> values_;
    std::vector<double> in_tangents_;
    std::vector<double> out_tangents_;
    std::vector<std::string> kinds_;
};

}  // namespace

std::vector<Curve> read_curves(const Document& document, Element sampler) {
    const Sampler arrays(document, sampler);
    std::vector<Curve> curves(std::max<std::size_t>(arrays.components(), 1));
    for (std::size_t i = 0; i < arrays.components(); ++i) curves[i] = arrays.curve(i);
    return curves;
}

}  // namespace twinray::importer::dae
