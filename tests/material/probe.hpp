#pragma once

#include <functional>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "balmer/material/reflective.hpp"

#include "closeness.hpp"

namespace balmer::test {

/// A straight line over the lanes.
inline Spectrum ramp(float first, float last) {
    Spectrum::Lanes lanes;
    for (int i = 0; i < wavelength_count; ++i) {
        lanes[i] = mix(first, last, static_cast<float>(i) / (wavelength_count - 1));
    }
    return Spectrum(lanes);
}

inline double highest(const Spectrum& spectrum) {
    double result = spectrum[0];
    for (int i = 1; i < wavelength_count; ++i) result = worse(result, spectrum[i]);
    return result;
}

inline double lowest(const Spectrum& spectrum) { return -highest(-spectrum); }

/// The largest difference in any lane, relative to the values or to `floor` if they are smaller.
inline double mismatch(const Spectrum& a, const Spectrum& b, float floor = 1e-3F) {
    return highest(max(a - b, b - a) / max(max(a, b), floor));
}

/// Makes the textures that materials under test refer to.
class Swatches {
public:
    TextureId texture(const Spectrum& spectrum) { return append(textures_, {binned(spectrum)}); }

    RefractiveIndex dispersive(const Spectrum& index) {
        const BinnedSpectrum row = binned(index);
        return {mean(index), true, row, row};
    }

    Palette palette() const { return {.rows = rows_, .textures = textures_}; }

private:
    BinnedSpectrum binned(const Spectrum& spectrum) { return {append(rows_, spectrum).index}; }

    std::vector<Spectrum> rows_;
    std::vector<Texture> textures_;
};

/// How a path meets a surface.
struct View {
    Vec3f wo;
    bool from_front = true;
    Transport transport = Transport::radiance;
    Spectrum hero_odds = 1.0F / wavelength_count;
};

inline Vec3f direction_of(float cosine, float azimuth = 0.7F) {
    const float sine = std::sqrt((1 - cosine) * (1 + cosine));
    return {sine * std::cos(azimuth), sine * std::sin(azimuth), cosine};
}

/// Any material's BSDF behind one interface, so that each test is compiled once.
struct Probe {
    Reflective material;
    Palette palette;
    View view;

    BsdfValue evaluate(Vec3f wi, int hero = 0) const;
    Maybe<BsdfSample> sample(const Sample& u, int hero) const;
    /// The fourth number draws the hero by its odds.
    Maybe<BsdfSample> sample(const Sample& u) const;
    bool is_sharp() const;
    bool transmits() const;
    Spectrum undeflected() const;

    Probe seen(const View& other) const { return {material, palette, other}; }
};

/// What the tables of albedo, and the estimate that checks them, may be off by.
inline constexpr double table_error = 0.005;

enum class Energy : std::uint8_t { absorbs, lossless };

/// One setting of a material's parameters.
struct Specimen {
    std::string name;
    Reflective material;
    Energy energy = Energy::absorbs;
    /// Behind the surface, over that in front.
    Spectrum index = 1.0F;
    /// How far the albedo may stray above 1, or below it if the specimen is lossless. A row that
    /// raises this records a known error of the model.
    double albedo_error = table_error;
};

/// A material's part in the tests.
struct Row {
    /// These take every test.
    std::vector<Specimen> ordinary;
    /// These have lobes too thin to integrate or to compare in floats, so they take only the tests
    /// of finite results and of energy.
    std::vector<Specimen> extreme;
};

enum class Specimens : std::uint8_t { ordinary, all };
using Check = std::function<void(const Specimen&, const Probe&)>;

/// Checks the specimens of every material in `Reflective`: at each cosine, from both sides, and in
/// both directions of transport.
void for_each_view(Specimens which, std::initializer_list<float> cosines, const Check& check);

}  // namespace balmer::test
