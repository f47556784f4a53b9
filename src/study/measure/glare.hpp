#pragma once

#include "balmer/render/meter_bench.hpp"

namespace balmer::study {

/// What an eye's view adds to its illuminance in the ratings of glare.
struct GlareSources {
    /// Σ L² ω / p², over all that outshines DGP's threshold, and over the lamps seen directly.
    double bright = 0, lamps = 0;
    /// What comes straight from lamps.
    double lamp_lux = 0, lamp_lux_error = 0;
};

/// The eye's frame has x up. Lamps are left out unless `rates_lamps` is set.
GlareSources glare_sources(const MeterBench& bench, const Meter& eye, bool rates_lamps,
                           const MeterOptions& options);

/// CIE 117's unified glare rating. None if no lamp is in view, or if the background is black.
std::optional<double> unified_glare_rating(const GlareSources& sources, double lux,
                                           double lux_error);

/// With the constants, and the correction for low light, of Radiance's evalglare.
double daylight_glare_probability(const GlareSources& sources, double lux);

}  // namespace balmer::study
