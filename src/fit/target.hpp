#pragma once

#include "balmer/fit/problem.hpp"

#include "cells.hpp"

namespace balmer::fit {

/// A picture to match, in linear values: cd/m² if it says what its unit is.
struct Target {
    std::filesystem::path file;
    image::Picture picture;

    /// Throws `InputError`.
    explicit Target(std::filesystem::path name);

    bool is_luminance() const { return picture.meaning == image::PixelMeaning::luminance; }
    bool is_for_display() const { return picture.meaning == image::PixelMeaning::display; }

    /// The part of `region` that it covers. Throws `InputError` if there is none.
    PixelRegion overlap_with(const PixelRegion& region) const;
};

/// Sets pictures against a target at one size of cell. Both are blurred, and then compared by a
/// curve that is a logarithm except near black, so that a lamp counts for no more than a wall.
class Comparison {
public:
    /// Throws `InputError` if the target has no light that can be compared.
    Comparison(const Target& target, const Cells& cells);

    /// The logarithm of a noisy picture is too low on average. From now on, differences are instead
    /// taken first, and divided by this picture, whose noise must be its own.
    void weigh_by(const Plane& picture);

    struct Mismatch {
        /// For each channel of each cell. Their mean square is the loss.
        Values residuals;
        /// The curve's slope at each.
        Values gains;
        double loss = 0;
    };
    Mismatch mismatch_of(const Plane& picture) const;

    /// That of the residuals, from that of the picture.
    std::vector<float> derivative_of(const Mismatch& mismatch, const Plane& slope) const;

private:
    Values softened(Plane plane) const;

    Cells cells_;
    /// Cells that hold a highlight of a picture for display, whose true light is unknown.
    std::vector<bool> is_left_out_;
    double knee_ = 1;
    Values target_, weights_;
};

}  // namespace balmer::fit
