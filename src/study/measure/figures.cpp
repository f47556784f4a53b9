#include "figures.hpp"

#include <numeric>
#include <ranges>
#include <set>

#include <fmt/core.h>

#include "balmer/support/words.hpp"

namespace balmer::study {
namespace {

using Figures = std::vector<Figure>;
using Point = const PointReading&;

constexpr int lux_channel = 0, irradiance_channel = 1, melanopic_channel = 2;

/// A figure that is one member of a part of the metrics that may be absent.
template <class Part>
auto member_of(std::optional<Part> Metrics::* part, double Part::* member) {
    return [=](Point point) {
        const std::optional<Part>& found = point.metrics.*part;
        return found ? std::optional((*found).*member) : std::nullopt;
    };
}

auto value_in(int channel, double scale) {
    return [=](Point point) { return point.reading.value[channel] * scale; };
}

auto error_in(int channel, double scale) {
    return [=](Point point) { return point.reading.error[channel] * scale; };
}

Figures luminance_figures(double factor) {
    return {{"luminance", "Luminance", "cd/m²", value_in(lux_channel, factor)},
            {"luminance_error", "Standard error", "cd/m²", error_in(lux_channel, factor)},
            {"radiance", "Radiance", "W/(m² sr)", value_in(irradiance_channel, factor)}};
}

Figures illuminance_figures(double factor) {
    Figures figures{{"lux", "Illuminance", "lx", value_in(lux_channel, factor)},
                    {"lux_error", "Standard error", "lx", error_in(lux_channel, factor)},
                    {"irradiance", "Irradiance", "W/m²", value_in(irradiance_channel, factor)}};
    constexpr std::array labels{"S-cone-opic EDI", "M-cone-opic EDI", "L-cone-opic EDI",
                                "Rhodopic EDI", "Melanopic EDI"};
    for (std::size_t i = 0; i < labels.size(); ++i) {
        const std::size_t response = (melanopic + i) % labels.size();
        figures.push_back({fmt::format("{}_edi", alpha_opic_names[response]), labels[response],
                           "lx", [=](Point point) { return point.metrics.edi[response]; }});
    }
    figures.push_back(
        {"ppfd", "PPFD", "µmol/(m² s)", [](Point point) { return point.metrics.ppfd; }});
    return figures;
}

void add_colour(Figures& figures) {
    figures.insert(figures.end(),
                   {{"cie_x", "CIE 1931 x", "", member_of(&Metrics::xy, &Vec2d::x)},
                    {"cie_y", "CIE 1931 y", "", member_of(&Metrics::xy, &Vec2d::y)},
                    {"cct", "CCT", "K", member_of(&Metrics::temperature, &ColourTemperature::cct)},
                    {"duv", "Duv", "", member_of(&Metrics::temperature, &ColourTemperature::duv)},
                    {"ra", "CRI Ra", "", member_of(&Metrics::rendering, &ColourRendering::ra)},
                    {"r9", "CRI R9", "", member_of(&Metrics::rendering, &ColourRendering::r9)},
                    {"rf", "TM-30 Rf", "", member_of(&Metrics::rendering, &ColourRendering::rf)},
                    {"rg", "TM-30 Rg", "", member_of(&Metrics::rendering, &ColourRendering::rg)}});
}

/// What comes from the light groups for which `counts` is true.
template <class Counts>
auto light_of(std::span<const LightGroup> groups, const Counts& counts) {
    return [=](Point point) {
        Vec3d sum;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (counts(groups[i])) sum += point.reading.by_group[i];
        }
        return sum;
    };
}

void add_daylight_factor(Figures& figures, std::span<const LightGroup> groups, double open_lux) {
    const auto sky = light_of(groups, std::mem_fn(&LightGroup::is_sky));
    figures.push_back({"daylight_factor", "Daylight factor", "%",
                       [=](Point point) { return 100 * sky(point)[lux_channel] / open_lux; }});
}

void add_glare(Figures& figures) {
    figures.push_back({"ugr", "UGR", "", [](Point point) {
                           return point.glare
                                      ? unified_glare_rating(*point.glare, point.reading.value.x,
                                                             point.reading.error.x)
                                      : std::nullopt;
                       }});
    figures.push_back({"dgp", "DGP", "", [](Point point) -> std::optional<double> {
                           if (!point.glare) return std::nullopt;
                           return daylight_glare_probability(*point.glare, point.reading.value.x);
                       }});
}

void add_shares(Figures& figures, std::span<const LightGroup> groups) {
    std::set<std::string> names;
    for (const LightGroup& group : groups) names.insert(group.name);
    constexpr std::array kinds{"lux", "irradiance", "melanopic"};
    for (const std::string& name : names) {
        const auto own =
            light_of(groups, [=](const LightGroup& group) { return group.name == name; });
        for (const int channel : {lux_channel, irradiance_channel, melanopic_channel}) {
            figures.push_back(
                {fmt::format("{}_share_{}", kinds[channel], name),
                 fmt::format("Share of {} ({})", name, kinds[channel]), "", [=](Point point) {
                     const double all = point.reading.value[channel];
                     return all > 0 ? std::optional(own(point)[channel] / all) : std::nullopt;
                 }});
        }
    }
}

void add_actions(Figures& figures, std::span<const model::NamedResponse> actions) {
    std::set<std::string> taken{
        "sensor", "x", "y", "z", "nx", "ny", "nz", "ugr", "dgp", "spectrum", "daylight_factor"};
    for (const Figures& others : {figures, luminance_figures(1)}) {
        for (const Figure& other : others) taken.insert(other.name);
    }
    for (const model::NamedResponse& action : actions) {
        if (taken.contains(action.name) || action.name.starts_with("nm_")) {
            throw InputError(action.where,
                             fmt::format("\"{}\" is the name of another column", action.name));
        }
        figures.push_back({action.name, action.name, "W/m²",
                           [curve = ActionSpectrum(action.response)](Point point) {
                               return curve.weigh(point.spectrum);
                           }});
    }
}

void check_targets(const model::Sensor& sensor, const Figures& figures) {
    const auto names =
        figures | std::views::transform(&Figure::name) | std::ranges::to<std::vector>();
    for (const model::SensorTarget& target : sensor.targets) {
        if (std::ranges::contains(names, target.quantity)) continue;
        throw InputError(target.where,
                         unknown_word("quantity of this sensor", target.quantity, names));
    }
}

void summarise(Column& column) {
    std::vector<double> values = column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    column.statistics.fill(std::nan(""));
    if (values.empty()) return;
    std::ranges::sort(values);
    const std::size_t count = values.size();
    const double mean =
        std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(count);
    column.statistics = {mean, (values[(count - 1) / 2] + values[count / 2]) / 2, values.front(),
                         values.back(),
                         mean > 0 && values.front() >= 0 ? values.front() / mean : std::nan("")};
}

}  // namespace

std::vector<Figure> figures_for(const model::Sensor& sensor, const FigureSetting& setting) {
    const bool reads_luminance = sensor.meter == MeterKind::luminance;
    Figures figures = reads_luminance ? luminance_figures(sensor.maintenance_factor)
                                      : illuminance_figures(sensor.maintenance_factor);
    add_colour(figures);
    if (setting.open_sky_lux && !reads_luminance)
        add_daylight_factor(figures, setting.groups, *setting.open_sky_lux);
    if (sensor.is_viewpoint) add_glare(figures);
    if (setting.wants_groups) add_shares(figures, setting.groups);
    if (!reads_luminance) add_actions(figures, setting.study.actions);
    check_targets(sensor, figures);
    return figures;
}

void judge(SensorResults& results) {
    for (Column& column : results.columns) summarise(column);
    for (const model::SensorTarget& target : results.sensor.targets) {
        const double value = results.find(target.quantity)->statistic(target.statistic);
        const bool is_ceiling = target.statistic == model::Statistic::maximum;
        results.verdicts.push_back(
            {target, value, is_ceiling ? value <= target.limit : value >= target.limit});
    }
}

}  // namespace balmer::study
