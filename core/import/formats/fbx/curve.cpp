#include "core/import/formats/fbx/curve.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace twinray::importer::fbx {
namespace {

/// The bits of "KeyAttrFlags", as in the FBX SDK's FbxAnimCurveDef.
enum Flag : std::uint32_t {
    constant = 0x2,
    cubic = 0x8,
    constant_next = 0x100,
    automatic_tangent = 0x100,
    tcb_tangent = 0x200,
    clamp_progressively = 0x4000,
    weighted_right = 0x100'0000,
    weighted_next_left = 0x200'0000,
};

/// What a run of keys share.
struct KeyStyle {
    std::uint32_t flags = 0;
    /// The slope after the key, the slope before the next, and their two weights in 16 bits each.
    /// Or tension, continuity and bias.
    std::array<float, 4> data{};

    [[nodiscard]] bool has(Flag flag) const { return (flags & flag) != 0; }

    /// The share of the segment that a tangent spans.
    [[nodiscard]] double weight(Flag side) const {
        const auto both = std::bit_cast<std::uint32_t>(data[2]);
        return has(side) ? (side == weighted_right ? both & 0xFFFF : both >> 16) / 9999.0 : 1 / 3.0;
    }
};

std::uint32_t bits_of(double whole) {
    return std::abs(whole) < 0x1p32 ? static_cast<std::uint32_t>(static_cast<std::int64_t>(whole))
                                    : 0;
}

std::vector<KeyStyle> read_styles(const Record& record, std::size_t keys) {
    const Value array = record.child("KeyAttrDataFloat").value(0);
    // Text files since version 7.2 give the floats' bits, as integers.
    const bool as_bits = array.type == Value::as_text && array.bytes.find('.') == array.bytes.npos;
    const auto flags = record.child("KeyAttrFlags").value(0).numbers();
    auto data = array.numbers();
    auto counts = record.child("KeyAttrRefCount").value(0).numbers();
    data.resize(4 * flags.size());
    counts.resize(flags.size());
    std::vector<KeyStyle> styles;
    for (std::size_t i = 0; i < flags.size(); ++i) {
        KeyStyle style{bits_of(flags[i])};
        std::transform(&data[4 * i], &data[4 * i] + 4, style.data.begin(), [&](double number) {
            return as_bits ? std::bit_cast<float>(bits_of(number)) : static_cast<float>(number);
        });
        styles.resize(std::min(keys, styles.size() + bits_of(counts[i])), style);
    }
    styles.resize(keys);
    return styles;
}

double slope_between(const Curve::Key& a, const Curve::Key& b) {
    return b.time > a.time ? (b.value - a.value) / (b.time - a.time) : 0;
}

/// The slopes before and after a key.
glm::dvec2 slopes_at(const std::vector<Curve::Key>& keys, const std::vector<KeyStyle>& styles,
                     std::size_t i) {
    const KeyStyle& style = styles[i];
    if (!style.has(cubic) || (!style.has(automatic_tangent) && !style.has(tcb_tangent))) {
        return {i > 0 ? styles[i - 1].data[1] : 0, style.data[0]};
    }
    const Curve::Key& before = keys[i > 0 ? i - 1 : i];
    const Curve::Key& after = keys[std::min(i + 1, keys.size() - 1)];
    const double left = slope_between(before, keys[i]);
    const double right = slope_between(keys[i], after);
    if (style.has(tcb_tangent)) {
        // Kochanek and Bartels 1984.
        const auto [tension, continuity, bias, unused] = style.data;
        const double behind = (1 - tension) * (1 + bias) * (i > 0 ? left : right) / 2;
        const double ahead = (1 - tension) * (1 - bias) * (i + 1 < keys.size() ? right : left) / 2;
        return {(1 - continuity) * behind + (1 + continuity) * ahead,
                (1 + continuity) * behind + (1 - continuity) * ahead};
    }
    const double slope = slope_between(before, after);
    if (!style.has(clamp_progressively)) return glm::dvec2(slope);
    // No overshoot, as in Fritsch and Carlson 1980.
    const double steepest = left * right > 0 ? 3 * std::min(std::abs(left), std::abs(right)) : 0;
    return glm::dvec2(std::clamp(slope, -steepest, steepest));
}

}  // namespace

Curve read_curve(const Record& record) {
    const auto ticks = record.child("KeyTime").value(0).numbers();
    const auto values = record.child("KeyValueFloat").value(0).numbers();
    if (ticks.size() != values.size()) return {};
    std::vector<Curve::Key> keys;
    for (std::size_t i = 0; i < ticks.size(); ++i)
        keys.push_back({ticks[i] / ticks_per_second, values[i]});

    const std::vector<KeyStyle> styles = read_styles(record, keys.size());
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
        const KeyStyle& style = styles[i];
        if (style.has(constant)) {
            keys[i].segment =
                style.has(constant_next) ? Curve::Segment::step_to_next : Curve::Segment::step;
        } else if (style.has(cubic)) {
            const double span = keys[i + 1].time - keys[i].time;
            keys[i].segment = Curve::Segment::bezier;
            keys[i].out =
                span * style.weight(weighted_right) * glm::dvec2(1, slopes_at(keys, styles, i).y);
            keys[i + 1].in = -span * style.weight(weighted_next_left) *
                             glm::dvec2(1, slopes_at(keys, styles, i + 1).x);
        }
    }
    return {std::move(keys)};
}

}  // namespace twinray::importer::fbx
