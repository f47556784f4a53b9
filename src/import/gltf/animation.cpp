#include "animation.hpp"

#include <algorithm>
#include <numeric>

namespace balmer::import::gltf {
namespace {

std::vector<double> read_frames(Document& document, const Json& input, double frames_per_second) {
    constexpr double last_frame = 1e8;
    std::vector<double> frames;
    for (const float seconds : Accessor(document, input, {"SCALAR"}).floats()) {
        // A float cannot hold 1/24, and a cut must not come a frame late.
        const double exact = seconds * frames_per_second;
        const double whole = std::round(exact);
        const double frame = std::abs(exact - whole) <= 0x1p-22 * std::abs(whole) ? whole : exact;
        if (std::abs(frame) > last_frame) input.fail("has a time past frame 100,000,000");
        if (!frames.empty() && frame < frames.back()) input.fail("must have times that rise");
        frames.push_back(frame);
    }
    return frames;
}

/// The weights of two quaternions in their slerp, the short way round.
Vec2d arc_weights(std::span<const double> from, std::span<const double> to, double share) {
    const auto product = [](auto a, auto b) {
        return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
    };
    const Vec2d lengths{std::sqrt(product(from, from)), std::sqrt(product(to, to))};
    if (lengths.x * lengths.y == 0) return {1 - share, share};
    const double cosine = product(from, to) / (lengths.x * lengths.y);
    const double angle = std::max(std::acos(std::min(std::abs(cosine), 1.0)), 1e-6);
    return {std::sin((1 - share) * angle) / lengths.x,
            std::copysign(std::sin(share * angle), cosine) / lengths.y};
}

}  // namespace

Track::Curve Track::curve_of(const Json& interpolation, bool is_rotation) {
    const std::string_view name = interpolation.text_or("LINEAR");
    if (name == "STEP") return Curve::step;
    if (name == "CUBICSPLINE") return Curve::cubic;
    if (name != "LINEAR") interpolation.fail("must be LINEAR, STEP or CUBICSPLINE");
    return is_rotation ? Curve::arc : Curve::line;
}

Track::Track(Document& document, const Json& sampler, std::size_t width, bool is_rotation,
             double frames_per_second)
    : curve_(curve_of(sampler["interpolation"], is_rotation)),
      width_(width),
      frames_per_second_(frames_per_second),
      frames_(read_frames(document, sampler["input"], frames_per_second)) {
    const Accessor output(document, sampler["output"], {"VEC3", "VEC4", "SCALAR"});
    const std::size_t rows = frames_.size() * (curve_ == Curve::cubic ? 3 : 1);
    if (output.count() * output.width() != rows * width)
        sampler["output"].fail("must have a value for each time");
    const std::vector<float> values = output.floats();
    values_.assign(values.begin(), values.end());
    // Exporters bake tracks for what stands still too.
    if (curve_ != Curve::cubic && std::equal(values.begin() + width, values.end(), values.begin()))
        frames_.clear();
}

void Track::add_breaks(std::vector<double>& frames) const {
    constexpr double instant = 1e-6;
    for (std::size_t key = 0; key < frames_.size(); ++key) {
        const bool jumps = key > 0 && (curve_ == Curve::step || frames_[key] == frames_[key - 1]);
        if (jumps) frames.push_back(frames_[key] - instant);
        frames.push_back(frames_[key]);
    }
}

void Track::read(double frame, std::span<double> row) const {
    const std::size_t next =
        std::upper_bound(frames_.begin(), frames_.end(), frame) - frames_.begin();
    if (next == 0 || next == frames_.size() || curve_ == Curve::step) {
        std::ranges::copy(value_of(next == 0 ? 0 : next - 1), row.begin());
        return;
    }
    const double span = frames_[next] - frames_[next - 1];
    const double t = (frame - frames_[next - 1]) / span;
    const std::span<const double> from = value_of(next - 1), to = value_of(next);
    const double eased = curve_ == Curve::cubic ? t * t * (3 - 2 * t) : t;
    const Vec2d weights = curve_ == Curve::arc ? arc_weights(from, to, t) : Vec2d{1 - eased, eased};
    for (std::size_t i = 0; i < width_; ++i) {
        row[i] = from[i] * weights.x + to[i] * weights.y;
        if (curve_ != Curve::cubic) continue;
        // Hermite's curve, whose slopes out of one key and into the next are per second.
        row[i] += span / frames_per_second_ * t * (1 - t) *
                  ((1 - t) * row_at(3 * next - 1)[i] - t * row_at(3 * next)[i]);
    }
}

Transformd compose(std::span<const double, 3> offset, std::span<const double, 4> quaternion,
                   std::span<const double, 3> scale) {
    const Vec3d axis{quaternion[0], quaternion[1], quaternion[2]};
    const double norm = length_squared(axis) + square(quaternion[3]);
    const auto turned = [&](Vec3d v) {
        return std::isnormal(norm)
                   ? v + cross(axis, cross(axis, v) + v * quaternion[3]) * (2 / norm)
                   : v;
    };
    return {turned({scale[0], 0, 0}),
            turned({0, scale[1], 0}),
            turned({0, 0, scale[2]}),
            {offset[0], offset[1], offset[2]}};
}

}  // namespace balmer::import::gltf
