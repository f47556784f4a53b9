#pragma once

#include <span>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "balmer/math/vector.hpp"
#include "balmer/spectrum/sigmoid.hpp"

namespace balmer::model {

/// Spectra are defined over this range, and radiant power is integrated over it.
inline constexpr double shortest_wavelength_nm = 200;
inline constexpr double longest_wavelength_nm = 2500;

/// The energy of photons times their wavelength: Planck's constant, the speed of light and
/// Avogadro's number, all exact in the SI.
inline constexpr double joule_nm_per_micromole = 6.62607015e-34 * 299792458e9 * 6.02214076e17;

struct SpectrumPoint {
    double wavelength_nm = 0;
    double value = 0;
    friend bool operator==(const SpectrumPoint&, const SpectrumPoint&) = default;
};

struct ConstantSpectrum {
    double value = 0;
};

/// A colour made smooth. As emission it is multiplied by D65, so that white light stays white.
struct RgbSpectrum {
    Sigmoid sigmoid;
};

/// Planck's law, scaled to a peak of 1.
struct BlackbodySpectrum {
    double kelvin = 0;
};

/// Linear between points of rising wavelength. Past its ends emission is zero, and anything else
/// holds the end's value unless `zero_outside` is set.
struct TableSpectrum {
    std::vector<SpectrumPoint> points;
    bool zero_outside = false;
};

/// Lines of no width, each with its relative power. Only emission can be made of lines.
struct LineSpectrum {
    std::vector<SpectrumPoint> lines;
};

struct GaussianSpectrum {
    double centre_nm = 0;
    double sigma_nm = 0;
    double peak = 1;
};

/// A refractive index: n² = constant + Σ strength λ² / (λ² - pole), with λ in µm. It holds its end
/// values outside the range in which the formula is valid.
struct SellmeierSpectrum {
    struct Term {
        double strength = 0;
        double pole_um2 = 0;
    };
    double constant = 1;
    std::vector<Term> terms;
    double from_nm = shortest_wavelength_nm;
    double to_nm = longest_wavelength_nm;
};

using Spectrum =
    boost::variant2::variant<ConstantSpectrum, RgbSpectrum, BlackbodySpectrum, TableSpectrum,
                             LineSpectrum, GaussianSpectrum, SellmeierSpectrum>;

/// From linear Rec.709 within [0, 1]. The spectrum stays within [0, 1] too.
RgbSpectrum rgb_reflectance(Vec3d rgb);

/// From linear Rec.709 of any non-negative size: for emission, and for coefficients such as an
/// index.
RgbSpectrum rgb_unbounded(Vec3d rgb);

/// The index that is `at_d_line` at 587.6 nm, by two terms of Cauchy's formula. `dispersion` is 20
/// over the Abbe number, as in glTF. It is held between 1 and 4.
Spectrum dispersive_index(double at_d_line, double dispersion);

/// The value of a reflectance, an index or a coefficient.
double value_at(const Spectrum& spectrum, double wavelength_nm);

/// The mean of `value_at` between two wavelengths, however narrow the spectrum's features.
double mean_value(const Spectrum& spectrum, double from_nm, double to_nm);

struct ValueRange {
    double lowest = 0, highest = 0;
};

/// The extremes of `value_at`, for checking that a spectrum suits its use.
ValueRange value_range(const Spectrum& spectrum);

/// The mean power per nm of an emitter between two wavelengths, leaving out its lines.
double mean_emission(const Spectrum& spectrum, double from_nm, double to_nm);

std::span<const SpectrumPoint> emission_lines(const Spectrum& spectrum);

/// What a source gives if its spectrum is read as W/nm and its lines as W.
double radiant_flux_watts(const Spectrum& spectrum);
double luminous_flux_lumens(const Spectrum& spectrum);
/// Photons from 400 to 700 nm.
double photon_flux_micromoles(const Spectrum& spectrum);
/// CIE 1931 XYZ, with Y in lumens.
Vec3d emission_xyz(const Spectrum& spectrum);

}  // namespace balmer::model
