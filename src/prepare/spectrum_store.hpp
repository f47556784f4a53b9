#pragma once

#include <map>
#include <vector>

#include "balmer/model/emission.hpp"

#include "scene_arrays.hpp"
#include "wavelength_bins.hpp"

namespace balmer {

/// Hands out rows for spectra, sharing them among equal ones, and fills the rows once the scene's
/// lamps have settled where the wavelength bins lie.
class SpectrumStore {
public:
    enum class Reading { mean, start, end, emission };

    explicit SpectrumStore(Purpose purpose) : purpose_(purpose) {}

    std::size_t size() const { return entries_.size(); }

    BinnedSpectrum add(const model::Spectrum& spectrum, Reading reading);

    /// `spread` is the flux of a unit of the source's own quantity: the solid angle of a point
    /// light, or π times a surface's area. It is used only if the strength is given as a flux.
    Emission add_emission(const model::Emission& emission, double spread);

    /// That of the emissions that follow, unless they name their own.
    void set_usual_group(const LightGroup& group) { usual_group_ = group; }
    std::vector<LightGroup> groups() const;

    /// Gives the dye's glow. All dyes come before any lamp, since they add to what lamps are worth.
    Emission add_dye(const model::Fluorescent& dye, const SourceLocation& where);

    /// The source's own quantity in photometric units, such as cd/m² for a surface. What it makes
    /// dyes give counts too, and in a study so does what the eye cannot see.
    double photometric(const Emission& emission) const;

    /// Draws more wavelengths where this source is strong.
    void add_importance(const Emission& emission, double importance);

    void bake(SceneArrays& arrays, const model::Film& film) const;

private:
    struct Entry {
        model::Spectrum spectrum;
        Reading reading;
        /// The rest are for emission.
        double lumens = 0, unseen_lumens = 0;
        double importance = 0;
        SourceLocation where;
    };

    static std::size_t index_of(BinnedSpectrum rows) {
        return rows.first_row / wavelength_set_count;
    }

    std::uint16_t group_of(const model::Emission& emission);

    Purpose purpose_;
    LightGroup usual_group_;
    std::map<LightGroup, std::uint16_t> groups_;
    Fluorescence dyes_;
    std::vector<Entry> entries_;
    std::map<std::vector<double>, BinnedSpectrum> known_;
};

}  // namespace balmer
