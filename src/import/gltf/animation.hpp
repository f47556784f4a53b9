#pragma once

#include "accessor.hpp"

namespace balmer::import::gltf {

/// One property of a node over time: a row of numbers, which may be constant.
class Track {
public:
    explicit Track(std::vector<double> constant)
        : width_(constant.size()), values_(std::move(constant)) {}
    /// From an animation's sampler. Rows of a rotation are quaternions.
    Track(Document& document, const Json& sampler, std::size_t width, bool is_rotation,
          double frames_per_second);

    bool moves() const { return !frames_.empty(); }
    std::size_t width() const { return width_; }

    /// Adds the frames between which it runs smoothly.
    void add_breaks(std::vector<double>& frames) const;
    std::size_t key_count() const { return frames_.size(); }

    /// Fills `row`. A quaternion is left at any length.
    void read(double frame, std::span<double> row) const;

private:
    enum class Curve : std::uint8_t { step, line, arc, cubic };

    static Curve curve_of(const Json& interpolation, bool is_rotation);
    std::span<const double> row_at(std::size_t index) const {
        return std::span(values_).subspan(index * width_, width_);
    }
    std::span<const double> value_of(std::size_t key) const {
        return row_at(curve_ == Curve::cubic ? 3 * key + 1 : key);
    }

    Curve curve_ = Curve::step;
    std::size_t width_;
    double frames_per_second_ = 1;
    std::vector<double> frames_, values_;
};

/// A translation of a rotation of a scale.
Transformd compose(std::span<const double, 3> offset, std::span<const double, 4> quaternion,
                   std::span<const double, 3> scale);

}  // namespace balmer::import::gltf
