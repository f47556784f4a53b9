#include "dome_builder.hpp"

namespace balmer {
namespace {

/// In proportion to the dome's brightness, taken at four points in each cell.
GridDistribution distribute_dome(DomeTables& tables, Vec3f sun) {
    constexpr Vec2i size{64, 32};
    tables.shares.resize(GridDistribution::share_count(size));
    const std::span<float> rows = std::span(tables.shares).last(size.y + 1);
    for (int y = 0; y < size.y; ++y) {
        const std::span<float> row =
            std::span(tables.shares).subspan(y * std::size_t{size.x + 1}, size.x + 1);
        for (int x = 0; x < 2 * size.x; ++x) {
            for (const float height : {y + 0.25F, y + 0.75F}) {
                const auto point = HemispherePoint::at({(x + 0.5F) / 2 / size.x, height / size.y});
                row[x / 2] += look_up_dome<float>(tables.brightness, sun, point.direction) *
                              point.solid_angle;
            }
        }
        rows[y] = static_cast<float>(accumulate_shares(row));
    }
    accumulate_shares(rows);
    return {tables.shares, size};
}

/// 1 at the band's wavelength, falling to 0 at its neighbours'.
model::Spectrum tent_of(std::size_t band) {
    model::TableSpectrum tent;
    for (std::size_t i = 0; i < model::sky_wavelengths_nm.size(); ++i) {
        tent.points.push_back({model::sky_wavelengths_nm[i], i == band ? 1.0 : 0.0});
    }
    return tent;
}

}  // namespace

DomeSky add_dome(const model::Sky& sky, const Framef& frame, SceneArrays& arrays,
                 SpectrumStore& spectra) {
    DomeTables& tables = arrays.domes.emplace_back();
    tables.brightness = sky.brightness;
    for (const model::SkyBands& node : sky.colours) tables.colours.emplace_back(node);

    model::Emission sun_on_ground = sky.sun.amount > 0 ? sky.sun : sky.dome;
    sun_on_ground.amount = sky.horizontal_sun_lux();
    DomeSky dome{frame,
                 cast<float>(sky.sun_direction),
                 spectra.add_emission(sky.dome, 0),
                 spectra.add_emission(sun_on_ground, 0),
                 spectra.add(sky.ground, SpectrumStore::Reading::mean),
                 tables.brightness,
                 tables.colours};
    for (std::size_t i = 0; i < dome.bands.size() && !sky.colours.empty(); ++i) {
        dome.bands[i] = spectra.add(tent_of(i), SpectrumStore::Reading::mean);
    }
    dome.distribution = distribute_dome(tables, dome.sun);
    return dome;
}

}  // namespace balmer
