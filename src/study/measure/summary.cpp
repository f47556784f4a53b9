#include <cmath>

#include <fmt/core.h>

#include "balmer/study/tables.hpp"

namespace balmer::study {
namespace {

using model::Statistic;

/// Without the control characters that a terminal would obey.
std::string printable(std::string text) {
    std::ranges::replace_if(
        text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
    return text;
}

std::string rounded(double value) {
    if (std::isnan(value)) return "-";
    return value >= 1000 && value < 1e9 ? fmt::format("{:.0f}", value)
                                        : fmt::format("{:.4g}", value);
}

bool is_headline(const Column& column, const SensorResults& results) {
    constexpr std::array always{"lux", "luminance", "irradiance",      "melanopic_edi", "ppfd",
                                "cct", "ra",        "daylight_factor", "ugr",           "dgp"};
    const auto is_aim = [&](const Verdict& verdict) {
        return verdict.target.quantity == column.name;
    };
    // Only an action spectrum is its own label.
    return std::ranges::contains(always, column.name) || column.label == column.name ||
           column.name.starts_with("lux_share_") || std::ranges::any_of(results.verdicts, is_aim);
}

std::string line_of(const Column& column) {
    const std::string label = column.label + (column.unit.empty() ? "" : ", " + column.unit);
    // Uniformity means something only for amounts of light.
    const bool is_amount = !column.unit.empty() && column.name != "cct";
    return fmt::format(
        "  {:26} {:>10} {:>10} {:>10}{}\n", printable(label),
        rounded(column.statistic(Statistic::mean)), rounded(column.statistic(Statistic::minimum)),
        rounded(column.statistic(Statistic::maximum)),
        is_amount ? fmt::format(" {:>10}", rounded(column.statistic(Statistic::uniformity))) : "");
}

std::string line_of(const Verdict& verdict) {
    const model::SensorTarget& target = verdict.target;
    return fmt::format("  {}: {} {} is {}, and must be at {} {:g}\n",
                       verdict.passes ? "pass" : "FAIL", printable(target.quantity),
                       model::statistic_names[static_cast<std::size_t>(target.statistic)],
                       rounded(verdict.value),
                       target.statistic == Statistic::maximum ? "most" : "least", target.limit);
}

std::string heading_of(const model::Sensor& sensor) {
    std::string text = fmt::format(
        "{}: {} {} point{}", printable(sensor.name), sensor.points.size(),
        sensor.is_viewpoint ? "glare" : meter_names[static_cast<std::size_t>(sensor.meter)],
        sensor.points.size() == 1 ? "" : "s");
    if (sensor.grid) text += fmt::format(", {} x {}", sensor.grid->count.x, sensor.grid->count.y);
    if (sensor.maintenance_factor != 1)
        text += fmt::format(", maintenance factor {:g}", sensor.maintenance_factor);
    return text + fmt::format("\n  {:26} {:>10} {:>10} {:>10} {:>10}\n", "", "mean", "minimum",
                              "maximum", "uniformity");
}

}  // namespace

std::string summary_of(const Results& results) {
    std::string text;
    for (const SensorResults& sensor : results.sensors) {
        text += heading_of(sensor.sensor);
        for (const Column& column : sensor.columns) {
            if (is_headline(column, sensor) && !std::isnan(column.statistic(Statistic::mean)))
                text += line_of(column);
        }
        for (const Verdict& verdict : sensor.verdicts) text += line_of(verdict);
        text += '\n';
    }
    const Method& method = results.method;
    return text + fmt::format("standard errors up to {:.2g}%, from {:.3g} M paths in {:.2f} s\n",
                              100 * method.noise_reached, static_cast<double>(method.paths) / 1e6,
                              method.seconds);
}

}  // namespace balmer::study
