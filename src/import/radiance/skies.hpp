#pragma once

#include <span>

#include "modifiers.hpp"

namespace balmer::import::radiance {

/// As skybright.cal numbers them.
enum class SkyType : std::uint8_t { clear = 1, overcast, uniform, intermediate };

/// Perez's a to e, at the sine of an altitude and an angle from the sun.
double perez_formula(std::span<const double, 5> terms, double height, double angle);

/// Turns `source`s into lights. Each half of all directions becomes a dome, since Radiance blends
/// its ground into the sky.
class Skies {
public:
    explicit Skies(model::Scene& scene) : scene_(scene) {}

    void add(const Primitive& source, const Placing& placing, const Finish& finish);

    /// Adds the lights, with each disc as the sun of a sky if there is one that it suits.
    void finish();

private:
    void add_dome(const Primitive& source, Vec3d zenith, const Finish& finish);

    model::Scene& scene_;
    std::vector<model::Light> domes_, discs_;
};

}  // namespace balmer::import::radiance
