#include "fluorescence.hpp"

#include <algorithm>

#include "balmer/material/fluorescent.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

using model::shortest_wavelength_nm;

/// The mean of `weight` over a continuous source's power.
template <class Weight>
double mean_over(const model::Spectrum& emission, double step_nm, Weight weight) {
    double power = 0;
    double weighted = 0;
    for (int i = 0; shortest_wavelength_nm + i * step_nm < model::longest_wavelength_nm; ++i) {
        const double from_nm = shortest_wavelength_nm + i * step_nm;
        const double value = model::mean_emission(emission, from_nm, from_nm + step_nm);
        power += value;
        weighted += value * weight(from_nm + step_nm / 2);
    }
    return weighted / power;
}

}  // namespace

double visibility(double wavelength_nm) {
    return length(rec709_from_xyz.vector(cie_xyz(wavelength_nm)));
}

double glow_watts(const model::Fluorescent& dye) {
    return dye.quantum_yield * Fluorescent::reference_nm /
           mean_over(dye.emission, 0.5, std::identity{});
}

void Fluorescence::add(const model::Fluorescent& dye) {
    // A glow that does not show may still excite another dye.
    const double shown = glow_watts(dye) * std::max(mean_over(dye.emission, 2, visibility), 0.01);
    by_nm_.resize(static_cast<std::size_t>(visible_to_nm - shortest_wavelength_nm) + 1);
    for (std::size_t i = 0; i < by_nm_.size(); ++i) {
        // Overlapping, so that a line at the very end of a table counts.
        const double nm = shortest_wavelength_nm + i;
        const double absorbed = model::mean_value(dye.excitation, nm - 1, nm + 1);
        // A Gaussian's tails never end.
        if (absorbed < 1e-12) continue;
        by_nm_[i] = std::max(by_nm_[i], absorbed * nm / Fluorescent::reference_nm * shown);
    }
}

double Fluorescence::visibility_at(double wavelength_nm) const {
    const auto index =
        static_cast<std::size_t>(std::lround(wavelength_nm - shortest_wavelength_nm));
    return index < by_nm_.size() ? by_nm_[index] : 0;
}

double Fluorescence::visibility_of(const model::Spectrum& emission) const {
    double total = 0;
    for (const auto [nm, power] : model::emission_lines(emission))
        total += power * visibility_at(nm);
    for (std::size_t i = 0; i < by_nm_.size(); ++i) {
        const double nm = shortest_wavelength_nm + i;
        if (by_nm_[i] > 0) total += by_nm_[i] * model::mean_emission(emission, nm - 0.5, nm + 0.5);
    }
    return total;
}

}  // namespace balmer
