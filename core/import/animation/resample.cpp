#include "core/import/animation/resample.hpp"

#include <algorithm>
#include <numeric>
#include <span>

namespace twinray::importer {
namespace {

using Property = Channel::Property;
using Values = std::vector<double>;
using Function = std::function<Values(double)>;

/// How long a jump takes.
constexpr double instant = 1e-6;
/// Keys this close were baked frame by frame, and their Euler angles may flip from one to the next.
constexpr double baked_spacing = 1 / 19.5;

struct Sample {
    double time;
    Values values;
};

glm::dquat rotation_of(const Values& xyzw) {
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

/// Adds keys to a linear channel, and cuts their segments in half until they follow a function.
class Follower {
public:
    Follower(Channel& channel, const Function& at) : channel_(channel), at_(at) {}

    void add(const Sample& sample) {
        channel_.times.push_back(sample.time);
        channel_.values.insert(channel_.values.end(), sample.values.begin(), sample.values.end());
    }

    void add_between(const Sample& from, const Sample& to, int depth = 0) {
        constexpr double closest_keys = 1 / 240.0;
        constexpr int deepest = 10;
        if (to.time - from.time < 2 * closest_keys || depth == deepest) return;
        // An eased segment is on the line at its middle, and so are two whole turns.
        if (follows(from, to, 0.5) && follows(from, to, 0.21)) return;
        const double time = std::midpoint(from.time, to.time);
        const Sample middle{time, at_(time)};
        add_between(from, middle, depth + 1);
        add(middle);
        add_between(middle, to, depth + 1);
    }

private:
    [[nodiscard]] bool follows(const Sample& from, const Sample& to, double share) const {
        constexpr double tolerance = 5e-4;
        const Values wanted = at_(std::lerp(from.time, to.time, share));
        if (channel_.property == Property::rotation) {
            const glm::dquat turn =
                glm::slerp(rotation_of(from.values), rotation_of(to.values), share);
            return std::abs(glm::dot(turn, rotation_of(wanted))) > std::cos(tolerance / 2);
        }
        double error = 0;
        double change = 0;
        double size = 0;
        for (std::size_t i = 0; i < wanted.size(); ++i) {
            error += std::abs(std::lerp(from.values[i], to.values[i], share) - wanted[i]);
            change += std::abs(to.values[i] - from.values[i]);
            size += std::abs(wanted[i]);
        }
        constexpr double rounding = 1e-12;
        return error <= tolerance * change + rounding * size;
    }

    Channel& channel_;
    const Function& at_;
};

}  // namespace

std::vector<double> Resampler::key_times(const Drivers& drivers) const {
    std::vector<double> times;
    const auto add_time = [&](double time) {
        times.push_back(std::clamp(time, range_.start, range_.end));
    };
    for (const auto& [curve, number] : drivers.all()) {
        const Curve::Key* before = nullptr;
        for (const Curve::Key& key : curve.keys) {
            add_time(key.time);
            if (key.segment == Curve::Segment::step_to_next) add_time(key.time + instant);
            if (before != nullptr &&
                (before->segment == Curve::Segment::step || before->time == key.time)) {
                add_time(key.time - instant);
            }
            before = &key;
        }
    }
    if (!times.empty() && std::isfinite(range_.end)) add_time(range_.end);
    std::ranges::sort(times);
    times.erase(std::unique(times.begin(), times.end()), times.end());
    return times;
}

void Resampler::add(Channel channel, const Drivers& drivers, const std::function<Values()>& values,
                    Between between) {
    const std::vector<double> times = key_times(drivers);
    if (times.empty()) return;
    const Function at = [&](double time) {
        drivers.set_time(time);
        return values();
    };
    Follower follower(channel, at);
    Sample last{times.front(), at(times.front())};
    follower.add(last);
    for (const double time : std::span(times).subspan(1)) {
        Sample next{time, at(time)};
        if (between == Between::follow && time - last.time > baked_spacing)
            follower.add_between(last, next);
        follower.add(next);
        budget_.check_bytes((numbers_ + channel.values.size()) * sizeof(double));
        last = std::move(next);
    }
    numbers_ += channel.values.size();
    for (double& time : channel.times) time -= range_.start;
    clip_.channels.push_back(std::move(channel));
}

void Resampler::add_transform(std::uint32_t node, const Drivers& drivers,
                              const std::function<Transform()>& transform, Between between) {
    for (const Property property : {Property::translation, Property::rotation, Property::scale}) {
        const auto values = [&]() -> Values {
            const auto [move, turn, scale] = transform();
            if (property == Property::rotation) return {turn.x, turn.y, turn.z, turn.w};
            const glm::dvec3 v = property == Property::scale ? scale : move;
            return {v.x, v.y, v.z};
        };
        add({node, property}, drivers, values, between);
    }
}

void Resampler::add_morph_weights(std::uint32_t node, const Drivers& drivers,
                                  const std::function<Values()>& weights) {
    add({node, Property::morph_weights}, drivers, weights, Between::follow);
}

}  // namespace twinray::importer
