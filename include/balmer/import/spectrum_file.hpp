#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "balmer/model/spectrum.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import {

enum class SpectrumUse : std::uint8_t {
    light,
    /// A reflectance or a transmittance, from 0 to 1.
    ratio,
    /// The n and the k of a complex index.
    index,
    extinction,
    /// Any other amount that is not negative.
    other,
};

enum class SpectrumUnit : std::uint8_t { plain, percent, photons, absorbance };

/// What the user says about a file. Whatever is absent is taken from the file itself.
struct SpectrumRequest {
    std::optional<SpectrumUse> use;
    /// A heading, or failing that a number that counts from 1.
    std::optional<std::string> column;
    std::optional<double> nm_per_wavelength_unit;
    std::optional<SpectrumUnit> unit;
    /// Whether values are cut to their range however far outside it they lie.
    bool clamp = false;
    /// The line of a scene that names the file. Without one, errors advise `--set`.
    SourceLocation where;
};

struct SpectrumFile {
    /// Against nm, in energy units or as a plain factor.
    model::TableSpectrum spectrum;
    /// How it was read.
    std::string format, column;
    SpectrumUse use = SpectrumUse::light;
    SpectrumUnit unit = SpectrumUnit::plain;
    double nm_per_wavelength_unit = 1;
    int clamped_points = 0;
};

/// Reads a text table, IES TM-27 or refractiveindex.info's YAML. Throws `InputError`.
SpectrumFile read_spectrum_file(const std::filesystem::path& file, const SpectrumRequest& request);

namespace spectra {
struct Contents;
}

/// The same, but it parses a file only once, however many of its columns a scene takes.
class SpectrumReader {
public:
    SpectrumFile read(const std::filesystem::path& file, const SpectrumRequest& request);

private:
    std::map<std::filesystem::path, std::shared_ptr<const spectra::Contents>> parsed_;
};

/// Every column, in the file's order.
std::vector<SpectrumFile> read_all_spectra(const std::filesystem::path& file,
                                           const SpectrumRequest& request);

/// One spectrum, with the keys of a scene's `{ file = ... }` given as "key=value".
SpectrumFile read_spectrum_file(const std::filesystem::path& file,
                                std::span<const std::string> settings);

}  // namespace balmer::import
