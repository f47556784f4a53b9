#include "readings.hpp"

#include <algorithm>
#include <cmath>

#include "html.hpp"

namespace balmer::study::report {

using model::Statistic;

bool is_amount(const Column& column) {
    const std::string& unit = column.unit;
    const bool has_such_a_unit =
        unit == "lx" || unit.contains("m²") || column.name == "daylight_factor";
    return has_such_a_unit && !column.name.ends_with("_error");
}

std::vector<const Column*> main_columns(const SensorResults& results) {
    std::vector<const Column*> columns;
    for (const Verdict& verdict : results.verdicts) {
        const Column* column = results.find(verdict.target.quantity);
        if (column != nullptr && is_amount(*column) && !std::ranges::contains(columns, column))
            columns.push_back(column);
    }
    if (!columns.empty()) return columns;
    const Column& first = results.columns.front();
    const Column* irradiance = results.find("irradiance");
    // Ultraviolet and infrared give next to no lux.
    const bool is_unseen = irradiance != nullptr && first.statistic(Statistic::mean) <
                                                        irradiance->statistic(Statistic::mean);
    columns.push_back(is_unseen ? irradiance : &first);
    if (const Column* factor = results.find("daylight_factor")) columns.push_back(factor);
    return columns;
}

std::string reading(const Column& column, double value, int more_digits) {
    const auto decimals = [&](int places) {
        const int digits = places + 1 + static_cast<int>(std::floor(std::log10(std::abs(value))));
        return digits + more_digits > 0 ? number(value, digits + more_digits) : "0";
    };
    if (!std::isfinite(value) || value == 0 || is_amount(column))
        return number(value, 3 + more_digits);
    if (column.name == "duv" || column.name.starts_with("cie_")) return decimals(4);
    return column.name == "dgp" ? decimals(2) : number(value, 3 + more_digits);
}

std::string statistic_of(const Column& column, Statistic statistic) {
    const double value = column.statistic(statistic);
    if (!std::isfinite(value)) return number(value);
    if (statistic == Statistic::uniformity) return fmt::format("{:.2f}", value);
    return with_unit(reading(column, value), column.unit);
}

std::string heading_of(const Column& column) {
    return column.unit.empty() ? column.label : fmt::format("{} ({})", column.label, column.unit);
}

image::ColourScale scale_for(const Column& column) {
    const double least = column.statistic(Statistic::minimum);
    const double most = column.statistic(Statistic::maximum);
    if (!(most > 0 && std::isfinite(most))) return {};
    if (most > 5 * column.statistic(Statistic::median)) {
        return image::scale_covering(std::max(least, most / 1000), most, true);
    }
    // Stretched over all the colours, the noise in an even light would look like a pattern.
    return image::scale_covering(std::min(least, 0.6 * most), most, false);
}

std::string coordinates(Vec3d point) {
    const auto text = [](double metres) { return round_number(std::round(1000 * metres) / 1000); };
    return fmt::format("{}, {}, {}", text(point.x), text(point.y), text(point.z));
}

}  // namespace balmer::study::report
