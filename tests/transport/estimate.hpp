#pragma once

// Measurements with error bars, which come from the spread of renders with different seeds.

#include "statistical/rendering.hpp"

namespace balmer::test {

struct Estimate {
    double mean = 0;
    /// The standard error of the mean.
    double error = 0;
};

enum class Paths : std::uint8_t { all, from_camera };

/// Independent renders of one scene, each with this many samples per pixel.
class Trials {
public:
    Trials(const Text& scene, std::uint32_t samples, Paths paths = Paths::all);

    Estimate of(const std::function<double(const image::Picture&)>& measure) const;
    Estimate luminance() const { return of(mean_luminance); }
    std::uint64_t rays() const { return rays_; }

private:
    std::vector<image::Picture> pictures_;
    std::uint64_t rays_ = 0;
};

/// They must agree within their error bars. So that noise cannot hide a fault, those must also be
/// under `precision`, as a share of the expected value.
void check_agreement(Estimate found, Estimate expected, double precision);

/// The same for the whole picture's red and blue, and for the luminance of each quarter, whose
/// error bars may be three times as wide.
void check_same_picture(const Trials& found, const Trials& expected, double precision);

/// Fresnel's reflectance of unpolarised light; `eta` is the index beyond over that before.
double fresnel_reflectance(double cosine, double eta);

/// By the midpoint rule.
double integral_of(const std::function<double(double)>& f, double from, double to);

}  // namespace balmer::test
