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
constexpr int cell_count = static_cast<int>((visible_to_nm - visible_from_nm) / cell_nm);

double cell_start(double cell) { return visible_from_nm + cell * cell_nm; }

/// How much light of this wavelength shows in a picture.
double visibility(double wavelength_nm) {
    return length(rec709_from_xyz.vector(cie_xyz(wavelength_nm)));
}

double total_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Where the visible light is: in each cell of the continuum, and in each line.
struct VisibleLight {
    std::vector<double> cells = std::vector<double>(cell_count);
    std::map<double, double> lines;
    bool has_continuum = false;

    void add_lines(const Source& source, double weight) {
        for (const auto [wavelength_nm, power] : model::emission_lines(*source.spectrum)) {
            const double seen = power * visibility(wavelength_nm);
            if (seen > 0) lines[wavelength_nm] += weight * seen;
        }
        if (lines.size() > most_lines) {
            throw InputError(source.where,
                             fmt::format("the scene has more than {} visible spectral "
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
VisibleLight survey(std::span<const Source> given) {
    // Past this many, more continuous spectra hardly change the sum.
    constexpr std::size_t most_surveyed = 64;
    std::vector<Source> sources(given.begin(), given.end());
    std::ranges::stable_sort(sources, std::greater{}, &Source::importance);
    double total = 0;
    for (const Source& source : sources) total += source.importance;
    std::vector<double> seen(cell_count);
    for (int cell = 0; cell < cell_count; ++cell) seen[cell] = visibility(cell_start(cell + 0.5));

    VisibleLight all;
    std::size_t surveyed = 0;
    for (const Source& source : sources) {
        const double share = (total > 0 ? source.importance / total : 0) + 0.5 / sources.size();
        if (!model::emission_lines(*source.spectrum).empty()) {
            VisibleLight own;
            own.add_lines(source, 1);
            if (!own.lines.empty()) all.add_lines(source, share / own.line_total());
            continue;
        }
        all.has_continuum = true;
        if (++surveyed > most_surveyed) continue;
        std::vector<double> own = seen;
        for (int cell = 0; cell < cell_count; ++cell) {
            own[cell] *=
                model::mean_emission(*source.spectrum, cell_start(cell), cell_start(cell + 1));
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
void add_continuum_bins(std::vector<double> cells, std::vector<WavelengthBin>& bins) {
    constexpr double broad_share = 0.25;
    std::vector<double> broad(cell_count);
    for (int cell = 0; cell < cell_count; ++cell) {
        broad[cell] = std::sqrt(visibility(cell_start(cell + 0.5)));
    }
    const double emitted = total_of(cells);
    const double broad_scale =
        (emitted > 0 ? emitted * broad_share / (1 - broad_share) : 1) / total_of(broad);
    for (int cell = 0; cell < cell_count; ++cell) cells[cell] += broad[cell] * broad_scale;

    const std::size_t count = bin_count - bins.size();
    const double step = total_of(cells) / count;
    double from_nm = visible_from_nm;
    double below = 0;
    int cell = 0;
    for (std::size_t i = 1; i <= count; ++i) {
        while (cell + 1 < cell_count && below + cells[cell] < step * i) below += cells[cell++];
        const double to_nm =
            i == count ? visible_to_nm : cell_start(cell + (step * i - below) / cells[cell]);
        bins.push_back({from_nm, to_nm, 1 / (bin_count * (to_nm - from_nm))});
        from_nm = to_nm;
    }
}

Vec3d mean_xyz(const WavelengthBin& bin) {
    const int steps = 1 + static_cast<int>((bin.to_nm - bin.from_nm) / cell_nm);
    Vec3d total;
    for (int i = 0; i < steps; ++i)
        total += cie_xyz(mix(bin.from_nm, bin.to_nm, (i + 0.5) / steps));
    return total / steps;
}

}  // namespace

std::vector<WavelengthBin> choose_bins(std::span<const Source> sources) {
    VisibleLight light = survey(sources);
    std::vector<WavelengthBin> bins;
    add_line_bins(light, bins);
    add_continuum_bins(std::move(light.cells), bins);
    std::ranges::stable_sort(bins, {}, &WavelengthBin::from_nm);
    return bins;
}

std::vector<WavelengthSet> wavelength_sets_of(std::span<const WavelengthBin> bins,
                                              const Transformd& rgb_from_xyz) {
    const double scale = lumens_per_watt / wavelength_count;
    std::vector<WavelengthSet> sets;
    for (int set = 0; set < wavelength_set_count; ++set) {
        const auto channel = [&](int axis) {
            return lanes_of(bins, set, [&](const WavelengthBin& bin) {
                return rgb_from_xyz.vector(mean_xyz(bin))[axis] * scale;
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
