#include "spectrum_store.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

using Figures = std::vector<double>;

Figures figures_of(std::span<const model::SpectrumPoint> points) {
    Figures figures;
    for (const auto& point : points)
        figures.insert(figures.end(), {point.wavelength_nm, point.value});
    return figures;
}

/// Equal for equal spectra.
Figures figures_of(const model::Spectrum& spectrum) {
    Figures figures = match(
        spectrum, [](const model::ConstantSpectrum& s) { return Figures{s.value}; },
        [](const model::RgbSpectrum& s) {
            return Figures{s.sigmoid.quadratic, s.sigmoid.linear, s.sigmoid.constant,
                           s.sigmoid.scale};
        },
        [](const model::BlackbodySpectrum& s) { return Figures{s.kelvin}; },
        [](const model::TableSpectrum& s) {
            Figures table = figures_of(s.points);
            table.push_back(s.zero_outside ? 1 : 0);
            return table;
        },
        [](const model::LineSpectrum& s) { return figures_of(s.lines); },
        [](const model::GaussianSpectrum& s) { return Figures{s.centre_nm, s.sigma_nm, s.peak}; },
        [](const model::SellmeierSpectrum& s) {
            Figures formula{s.constant, s.from_nm, s.to_nm};
            for (const auto& term : s.terms)
                formula.insert(formula.end(), {term.strength, term.pole_um2});
            return formula;
        });
    figures.push_back(static_cast<double>(spectrum.index()));
    return figures;
}

double emission_in(const model::Spectrum& spectrum, const WavelengthBin& bin) {
    if (!bin.is_line()) return model::mean_emission(spectrum, bin.from_nm, bin.to_nm);
    double power = 0;
    for (const auto& line : model::emission_lines(spectrum)) {
        if (line.wavelength_nm == bin.from_nm) power += line.value;
    }
    return power;
}

double read(const model::Spectrum& spectrum, SpectrumStore::Reading reading,
            const WavelengthBin& bin) {
    switch (reading) {
        case SpectrumStore::Reading::mean:
            return model::mean_value(spectrum, bin.from_nm, bin.to_nm);
        case SpectrumStore::Reading::start:
            return model::value_at(spectrum, bin.from_nm);
        case SpectrumStore::Reading::end:
            return model::value_at(spectrum, bin.to_nm);
        case SpectrumStore::Reading::emission:
            break;
    }
    return emission_in(spectrum, bin);
}

/// What the spectrum must be multiplied by.
double strength_of(const model::Emission& emission, double lumens, double spread) {
    if (emission.amount == 0) return 0;
    switch (emission.unit) {
        case model::Unit::watts:
            return emission.amount / (spread * model::radiant_flux_watts(emission.spectrum));
        case model::Unit::ppf:
            return emission.amount / (spread * model::photon_flux_micromoles(emission.spectrum));
        case model::Unit::lumens:
            return emission.amount / (spread * lumens);
        case model::Unit::candela:
        case model::Unit::luminance:
        case model::Unit::lux:
            break;
    }
    return emission.amount / lumens;
}

}  // namespace

BinnedSpectrum SpectrumStore::add(const model::Spectrum& spectrum, Reading reading) {
    Figures key = figures_of(spectrum);
    key.push_back(static_cast<double>(reading));
    const BinnedSpectrum next{static_cast<std::uint32_t>(entries_.size() * wavelength_set_count)};
    const auto [place, is_new] = known_.try_emplace(std::move(key), next);
    if (is_new) {
        const double lumens =
            reading == Reading::emission ? model::luminous_flux_lumens(spectrum) : 0;
        entries_.push_back({spectrum, reading, lumens});
    }
    return place->second;
}

Emission SpectrumStore::add_emission(const model::Emission& emission, double spread) {
    // All RGB sources share the rows of white.
    const auto* rgb = boost::variant2::get_if<model::RgbSpectrum>(&emission.spectrum);
    Emission result{
        add(rgb != nullptr ? model::RgbSpectrum{} : emission.spectrum, Reading::emission),
        rgb != nullptr ? rgb->sigmoid : Sigmoid{}};
    Entry& entry = entries_[index_of(result.spectrum)];
    entry.where = emission.where;
    result.light_group = group_of(emission);
    if (entry.unseen_lumens == 0) {
        double shown = dyes_.empty() ? 0 : dyes_.visibility_of(entry.spectrum);
        if (purpose_ == Purpose::study)
            shown += radiant_visibility * model::radiant_flux_watts(entry.spectrum);
        entry.unseen_lumens = shown * lumens_per_watt / visibility(555);
    }
    const double lumens = rgb != nullptr ? model::luminous_flux_lumens(*rgb) : entry.lumens;
    result.tint.scale *= static_cast<float>(strength_of(emission, lumens, spread));
    if (!(result.tint.scale < 1e30F)) {
        throw InputError(
            emission.where,
            "the light would be infinitely bright: it has no size, or its spectrum has "
            "no power in the unit given");
    }
    return result;
}

std::uint16_t SpectrumStore::group_of(const model::Emission& emission) {
    constexpr std::size_t most_groups = 256;
    LightGroup group = usual_group_;
    if (!emission.group.empty()) group.name = emission.group;
    if (group.name.empty()) group.name = group.is_sky ? "daylight" : "other";
    const std::uint16_t index = groups_.try_emplace(group, groups_.size()).first->second;
    if (index < most_groups) return index;
    throw InputError(emission.where,
                     fmt::format("the scene has more than {} light groups", most_groups));
}

std::vector<LightGroup> SpectrumStore::groups() const {
    std::vector<LightGroup> groups(groups_.size());
    for (const auto& [group, index] : groups_) groups[index] = group;
    return groups;
}

Emission SpectrumStore::add_dye(const model::Fluorescent& dye, const SourceLocation& where) {
    dyes_.add(dye);
    const Emission glow =
        add_emission({dye.emission, model::Unit::watts, glow_watts(dye), where}, 1);
    // A glow counts with the lamp that causes it.
    groups_.clear();
    // A lamp's importance is at most 1.
    add_importance(glow, 0.5);
    return glow;
}

double SpectrumStore::photometric(const Emission& emission) const {
    // Three wavelengths are enough to rank a coloured light among others.
    const Sigmoid& tint = emission.tint;
    const double colour = 0.15 * tint(460.0F) + 0.55 * tint(545.0F) + 0.3 * tint(610.0F);
    const Entry& entry = entries_[index_of(emission.spectrum)];
    return (entry.lumens + entry.unseen_lumens) * colour;
}

void SpectrumStore::add_importance(const Emission& emission, double importance) {
    entries_[index_of(emission.spectrum)].importance += importance;
}

void SpectrumStore::bake(SceneArrays& arrays, const model::Film& film) const {
    std::vector<Source> sources;
    for (const Entry& entry : entries_) {
        if (entry.reading != Reading::emission) continue;
        sources.push_back({&entry.spectrum, entry.importance, entry.where});
    }
    const std::vector<WavelengthBin> bins = choose_bins(sources, dyes_, purpose_);
    arrays.wavelength_sets = wavelength_sets_of(bins, film);
    arrays.rows.resize(entries_.size() * wavelength_set_count);
    tbb::parallel_for(std::size_t{0}, arrays.rows.size(), [&](std::size_t row) {
        const Entry& entry = entries_[row / wavelength_set_count];
        arrays.rows[row] = lanes_of(
            bins, row % wavelength_set_count,
            [&](const WavelengthBin& bin) { return read(entry.spectrum, entry.reading, bin); });
    });
}

}  // namespace balmer
