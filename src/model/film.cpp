#include "balmer/model/film.hpp"

#include "balmer/spectrum/visible_table.hpp"

namespace balmer::model {

Vec3d observed_xyz(const Observer& observer, double wavelength_nm) {
    return observer.empty() ? cie_xyz(wavelength_nm) : between_visible_nm(observer, wavelength_nm);
}

Vec3d observed_xyz(const Observer& observer, const Spectrum& lamp) {
    if (observer.empty()) return emission_xyz(lamp);
    constexpr int steps = 4 * static_cast<int>(visible_to_nm - visible_from_nm);
    constexpr double step_nm = (visible_to_nm - visible_from_nm) / steps;
    Vec3d total;
    for (int step = 0; step < steps; ++step) {
        const double from_nm = visible_from_nm + step * step_nm;
        total += observed_xyz(observer, from_nm + step_nm / 2) *
                 (mean_emission(lamp, from_nm, from_nm + step_nm) * step_nm);
    }
    for (const auto [nm, power] : emission_lines(lamp)) total += observed_xyz(observer, nm) * power;
    return total * lumens_per_watt;
}

Vec3d pixel_response(const Film& film, double wavelength_nm) {
    const Vec3d xyz = film.white_balance.vector(observed_xyz(film.observer, wavelength_nm));
    return rec709_from_xyz.vector(xyz) * (film.exposure.value_or(1) * lumens_per_watt);
}

}  // namespace balmer::model
