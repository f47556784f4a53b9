#include "wavelength_bins.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

constexpr int bin_count = wavelength_set_count * wavelength_count;
constexpr std::size_t most_lines = bin_count / 2;
constexpr double cell_nm = 0.25;

/// The continuum is surveyed in cells, over the wavelengths that can show in the result.
class Cells {
public:
    Cells(std::span<const Source> sources, const Fluorescence& dyes, Purpose purpose)
        : dyes_(dyes), is_study_(purpose == Purpose::study) {
        const auto emits = [&](double from_nm, double to_nm) {
            return is_study_ && std::ranges::any_of(sources, [&](const Source& source) {
                       return model::mean_emission(*source.spectrum, from_nm, to_nm) > 0;
                   });
        };
        constexpr double step_nm = 10;
        while (to_nm_ > visible_to_nm && !emits(to_nm_ - step_nm, to_nm_)) to_nm_ -= step_nm;
        while (from_nm_ < visible_from_nm && dyes.visibility_at(from_nm_ + cell_nm / 2) == 0 &&
               !emits(from_nm_, from_nm_ + cell_nm)) {
            from_nm_ += cell_nm;
        }
    }

    int count() const { return static_cast<int>((to_nm_ - from_nm_) / cell_nm); }
    double start(double cell) const { return from_nm_ + cell * cell_nm; }

    double shown(double nm) const {
        return visibility(nm) + dyes_.visibility_at(nm) + (is_study_ ? radiant_visibility : 0);
    }

    /// Where dyes or action spectra are at work, the eye is no guide to how fine the bins must be.
    double least_bins(int cell) const {
        const bool is_ultraviolet = start(cell) < visible_from_nm;
        if (is_ultraviolet && is_study_) return cell_nm;
        return is_ultraviolet || dyes_.visibility_at(start(cell + 0.5)) > 0 ? cell_nm / 4 : 0;
    }

private:
    const Fluorescence& dyes_;
    bool is_study_;
    double from_nm_ = model::shortest_wavelength_nm, to_nm_ = model::longest_wavelength_nm;
};

double total_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Where the visible light is: in each cell of the continuum, and in each line.
struct VisibleLight {
    std::vector<double> cells;
    std::map<double, double> lines;
    bool has_continuum = false;

    void add_lines(const Source& source, double weight, const Cells& grid) {
        for (const auto [wavelength_nm, power] : model::emission_lines(*source.spectrum)) {
            const double seen = power * grid.shown(wavelength_nm);
            if (seen > 0) lines[wavelength_nm] += weight * seen;
        }
        if (lines.size() > most_lines) {
            throw InputError(source.where, fmt::format("the scene has more than {} spectral "
                                                       "lines; give a table instead",
                                                       most_lines));
        }
    }

    double line_total() const {
        double total = 0;
        for (const auto& line : lines) total += line.second;
        return total;
    }
};

/// Gives each source its share of the light, and half as much again spread evenly, so that even a
/// faint lamp has its spectrum resolved.
VisibleLight survey(std::span<const Source> given, const Cells& grid) {
    // Past this many, more continuous spectra hardly change the sum.
    constexpr std::size_t most_surveyed = 64;
    std::vector<Source> sources(given.begin(), given.end());
    std::ranges::stable_sort(sources, std::greater{}, &Source::importance);
    double total = 0;
    for (const Source& source : sources) total += source.importance;
    const int cell_count = grid.count();
    std::vector<double> seen(cell_count);
    for (int cell = 0; cell < cell_count; ++cell) seen[cell] = grid.shown(grid.start(cell + 0.5));

    VisibleLight all{std::vector<double>(cell_count)};
    std::size_t surveyed = 0;
    for (const Source& source : sources) {
        const double share = (total > 0 ? source.importance / total : 0) + 0.5 / sources.size();
        if (!model::emission_lines(*source.spectrum).empty()) {
            VisibleLight own;
            own.add_lines(source, 1, grid);
            if (!own.lines.empty()) all.add_lines(source, share / own.line_total(), grid);
            continue;
        }
        all.has_continuum = true;
        if (++surveyed > most_surveyed) continue;
        std::vector<double> own = seen;
        for (int cell = 0; cell < cell_count; ++cell) {
            own[cell] *=
                model::mean_emission(*source.spectrum, grid.start(cell), grid.start(cell + 1));
        }
        const double own_total = total_of(own);
        if (own_total <= 0) continue;
        for (int cell = 0; cell < cell_count; ++cell)
            all.cells[cell] += share * own[cell] / own_total;
    }
    return all;
}

void add_line_bins(const VisibleLight& light, std::vector<WavelengthBin>& bins) {
    const double line_total = light.line_total();
    const double share =
        light.has_continuum ? std::min(line_total / (line_total + total_of(light.cells)), 0.75) : 1;
    const double spare = std::max(share * bin_count - light.lines.size(), 0.0);
    double running = 0;
    long given = 0;
    for (const auto& [wavelength_nm, seen] : light.lines) {
        running += seen;
        const long extra = std::lround(spare * running / line_total) - given;
        given += extra;
        bins.insert(bins.end(), extra + 1,
                    {wavelength_nm, wavelength_nm, static_cast<double>(extra + 1) / bin_count});
    }
}

/// Fills the bins that are left. A broad share keeps them narrow where only surfaces have features.
void add_continuum_bins(std::vector<double> cells, const Cells& grid,
                        std::vector<WavelengthBin>& bins) {
    constexpr double broad_share = 0.25;
    const int cell_count = grid.count();
    std::vector<double> broad(cell_count);
    double fine_count = 0;
    for (int cell = 0; cell < cell_count; ++cell) {
        broad[cell] = std::sqrt(visibility(grid.start(cell + 0.5)));
        fine_count += grid.least_bins(cell);
    }
    const double emitted = total_of(cells);
    const double broad_scale =
        (emitted > 0 ? emitted * broad_share / (1 - broad_share) : 1) / total_of(broad);
    for (int cell = 0; cell < cell_count; ++cell) cells[cell] += broad[cell] * broad_scale;

    const std::size_t count = bin_count - bins.size();
    // Even where the eye is nearly blind, a dark red's reflectance climbs too fast for wider bins.
    constexpr double widest_bin_nm = 6;
    const double least =
        total_of(cells) / std::max<std::size_t>(count, 1) * cell_nm / widest_bin_nm;
    for (double& cell : cells) cell = std::max(cell, least);
    // Hundreds of lines may leave too few bins for that.
    const double fineness = std::min(1.0, count / (2 * fine_count + 1));
    const double step = total_of(cells) / (count - fine_count * fineness);
    for (int cell = 0; cell < cell_count; ++cell)
        cells[cell] += grid.least_bins(cell) * fineness * step;
    double from_nm = grid.start(0);
    double below = 0;
    int cell = 0;
    for (std::size_t i = 1; i <= count; ++i) {
        while (cell + 1 < cell_count && below + cells[cell] < step * i) below += cells[cell++];
        const double to_nm =
            grid.start(i == count ? cell_count : cell + (step * i - below) / cells[cell]);
        bins.push_back({from_nm, to_nm, 1 / (bin_count * (to_nm - from_nm))});
        from_nm = to_nm;
    }
}

Vec3d mean_response(const model::Film& film, const WavelengthBin& bin) {
    const int steps = 1 + static_cast<int>((bin.to_nm - bin.from_nm) / cell_nm);
    Vec3d total;
    for (int i = 0; i < steps; ++i)
        total += model::pixel_response(film, mix(bin.from_nm, bin.to_nm, (i + 0.5) / steps));
    return total / steps;
}

}  // namespace

std::vector<WavelengthBin> choose_bins(std::span<const Source> sources, const Fluorescence& dyes,
                                       Purpose purpose) {
    const Cells grid(sources, dyes, purpose);
    VisibleLight light = survey(sources, grid);
    std::vector<WavelengthBin> bins;
    add_line_bins(light, bins);
    add_continuum_bins(std::move(light.cells), grid, bins);
    std::ranges::stable_sort(bins, {}, &WavelengthBin::from_nm);
    return bins;
}

std::vector<WavelengthSet> wavelength_sets_of(std::span<const WavelengthBin> bins,
                                              const model::Film& film) {
    std::vector<WavelengthSet> sets;
    for (int set = 0; set < wavelength_set_count; ++set) {
        const auto channel = [&](int axis) {
            return lanes_of(bins, set, [&](const WavelengthBin& bin) {
                return mean_response(film, bin)[axis] / wavelength_count;
            });
        };
        sets.push_back(
            {lanes_of(bins, set, [](const WavelengthBin& bin) { return bin.from_nm; }),
             lanes_of(bins, set, [](const WavelengthBin& bin) { return bin.to_nm - bin.from_nm; }),
             lanes_of(bins, set, [](const WavelengthBin& bin) { return bin.probability; }),
             channel(0), channel(1), channel(2)});
    }
    return sets;
}

}  // namespace balmer
