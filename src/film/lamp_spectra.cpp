#include "lamp_spectra.hpp"

#include "balmer/light/emitter_point.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

bool have_same_colour(const Emission& a, Emission b) {
    b.tint.scale = a.tint.scale;
    return a.spectrum.first_row == b.spectrum.first_row && a.tint == b.tint;
}

}  // namespace

std::vector<std::optional<Emission>> shared_emissions(const Scene& scene,
                                                      std::span<const std::uint32_t> layer_of_group,
                                                      std::size_t layer_count) {
    std::vector<std::optional<Emission>> shared(layer_count);
    std::vector<bool> varies(layer_count);
    // A picture or a sky gives each direction a colour of its own.
    const auto note = [&](const Emission& emission, bool is_coloured) {
        if (emission.tint.scale == 0) return;
        const std::uint32_t layer = layer_of_group[emission.light_group];
        if (is_coloured || !have_same_colour(emission, shared[layer].value_or(emission)))
            varies[layer] = true;
        shared[layer] = varies[layer] ? std::nullopt : std::optional(emission);
    };
    for (const LocalLight& light : scene.lights.local) {
        note(sample_emitter(light, scene.geometry, 0, {0.5F, 0.5F}).emission,
             std::holds_alternative<PictureLight>(light));
    }
    for (const Object& object : scene.objects) {
        if (const auto* emissive = std::get_if<Emissive>(&object.material))
            note(emissive->radiance, bool(emissive->pattern));
    }
    for (const FarLight& light : scene.lights.far) {
        match(
            light, [&](const DistantLight& distant) { note(distant.irradiance, false); },
            [&](const GradientSky& sky) {
                for (const Emission& stop : {sky.zenith, sky.horizon, sky.nadir}) note(stop, false);
            },
            [&](const ImageSky& sky) { note(sky.white, true); },
            [&](const DomeSky& sky) { note(sky.irradiance, true); });
    }
    return shared;
}

std::vector<double> bands_per_lumen(const Emission& emission, const Scene& scene,
                                    const BandTable& table, int band_count) {
    std::vector<double> bands(band_count);
    double lumens = 0;
    for (std::uint16_t index = 0; index < wavelength_set_count; ++index) {
        const WavelengthSet& set = scene.wavelength_sets[index];
        const Wavelengths middles{.nm = set.start_nm + set.width_nm * 0.5F, .set = index};
        const Spectrum value = emission.at(scene.palette.rows, middles) / set.probability;
        table.shares().deal(value, index,
                            [&](std::size_t band, float mean) { bands[band] += mean; });
        for (int lane = 0; lane < wavelength_count; ++lane)
            lumens +=
                value[lane] * cie_xyz(middles.nm[lane]).y * lumens_per_watt / wavelength_count;
    }
    if (!(lumens > 0)) return {};
    for (double& band : bands) band /= lumens;
    return bands;
}

}  // namespace balmer
