#include "colour_sample.hpp"

#include "balmer/light/emitter_point.hpp"

namespace balmer::quick {
namespace {

Wavelengths middle_of_set(const Scene& scene, std::uint32_t set) {
    return sample_wavelengths(scene.wavelength_sets, {(set + 0.5F) / wavelength_set_count, 0});
}

/// The set that comes nearest to the true colours of the scene's lights.
std::uint32_t truest_set(const Scene& scene) {
    std::array<float, wavelength_set_count> errors{};
    const auto judge = [&](const auto& spectrum_at) {
        std::array<Vec3f, wavelength_set_count> colours;
        Vec3f truth;
        for (std::uint32_t i = 0; i < colours.size(); ++i) {
            const WavelengthSet& set = scene.wavelength_sets[i];
            colours[i] = set.response(spectrum_at(middle_of_set(scene, i)) / set.probability);
            truth += colours[i] / wavelength_set_count;
        }
        if (!std::isnormal(max_component(truth))) return;
        for (std::size_t i = 0; i < colours.size(); ++i)
            errors[i] += length_squared((colours[i] - truth) / max_component(truth));
    };
    const auto judge_emission = [&](const Emission& emission) {
        judge([&](const Wavelengths& at) { return emission.at(scene.palette.rows, at); });
    };
    constexpr std::size_t most_judged = 32;
    const Lights& lights = scene.lights;
    for (std::uint32_t i = 0; i < lights.local.size(); i += lights.local.size() / most_judged + 1)
        judge_emission(sample_emitter(lights.local[{i}], scene.geometry, still_time, {}).emission);
    for (std::size_t i = 0; i < lights.far.size(); ++i) {
        if (const auto* sun = std::get_if<DistantLight>(&lights.far[i])) {
            judge_emission(sun->irradiance);
            continue;
        }
        judge([&](const Wavelengths& at) {
            const auto seen = lights.seen(i, {scene.geometry, scene.palette, at}, {0, 0.6F, 0.8F});
            return seen ? seen->radiance : 0.0F;
        });
    }
    return std::ranges::min_element(errors) - errors.begin();
}

/// Each halves the largest gap that those before it leave.
std::uint32_t step_of(std::uint32_t number) {
    return sobol::reverse_bits(number) >> (32 - std::countr_zero(unsigned{wavelength_set_count}));
}

}  // namespace

ColourSample::ColourSample(const Scene& scene, std::uint32_t number)
    : scene_(scene),
      wavelengths_(
          middle_of_set(scene, (truest_set(scene) + step_of(number)) % wavelength_set_count)),
      set_(scene.wavelength_sets[wavelengths_.set]),
      weights_(1.0F / set_.probability) {}

Spectrum ColourSample::far_radiance(Vec3f direction) const {
    Spectrum radiance = 0.0F;
    for (std::size_t i = 0; i < scene_.lights.far.size(); ++i) {
        if (const auto seen = scene_.lights.seen(i, query({}), direction))
            radiance += seen->radiance;
    }
    return radiance;
}

}  // namespace balmer::quick
