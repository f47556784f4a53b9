#include "balmer/spectrum/cie.hpp"

#include <algorithm>
#include <span>

#include "cie_tables.hpp"

namespace balmer {
namespace {

/// `position` counts in entries.
double interpolate(std::span<const double> table, double position) {
    const int last = static_cast<int>(table.size()) - 1;
    if (!(position >= 0 && position <= last)) return 0;
    const int below = std::min(static_cast<int>(position), last - 1);
    return mix(table[below], table[below + 1], position - below);
}

}  // namespace

Vec3d cie_xyz(double wavelength_nm) {
    const double position = wavelength_nm - visible_from_nm;
    return {interpolate(tables::observer_x, position), interpolate(tables::observer_y, position),
            interpolate(tables::observer_z, position)};
}

double cie_d65(double wavelength_nm) {
    return interpolate(tables::d65, (wavelength_nm - daylight_from_nm) / daylight_step_nm);
}

}  // namespace balmer
