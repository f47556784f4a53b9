#include <cmath>
#include <ostream>

#include <fmt/format.h>

#include "balmer/study/tables.hpp"

namespace balmer::study {
namespace {

/// A spreadsheet would run text that starts like a formula, even in quotes, so an apostrophe goes
/// before it.
std::string text_cell(std::string_view text) {
    const std::size_t first = text.find_first_not_of(" \t\r\n");
    const bool is_like_formula =
        first != std::string_view::npos && std::string_view("=+-@").contains(text[first]);
    std::string cell = is_like_formula ? "'" : "";
    for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
    return text.find_first_of(",;\"\t\r\n") != std::string_view::npos ? '"' + cell + '"' : cell;
}

/// Those of every sensor. Illuminance comes first, so that its columns never move.
std::vector<std::string> column_names(const Results& results) {
    std::vector<std::string> names{"lux", "lux_error", "irradiance", "melanopic_edi"};
    for (const bool of_luminance : {false, true}) {
        for (const SensorResults& sensor : results.sensors) {
            if ((sensor.sensor.meter == MeterKind::luminance) != of_luminance) continue;
            for (const Column& column : sensor.columns) {
                if (!std::ranges::contains(names, column.name)) names.push_back(column.name);
            }
        }
    }
    return names;
}

void write_rows(const SensorResults& results, std::span<const std::string> names,
                std::ostream& out) {
    std::vector<const Column*> columns;
    for (const std::string& name : names) columns.push_back(results.find(name));
    const std::string sensor = text_cell(results.sensor.name);
    std::string row;
    const auto end = std::back_inserter(row);
    for (std::size_t i = 0; i < results.sensor.points.size(); ++i) {
        const auto& [position, direction] = results.sensor.points[i];
        row = fmt::format("{},{:.12g},{:.12g},{:.12g}", sensor, position.x, position.y, position.z);
        for (const Column* column : columns) {
            row += ',';
            if (column != nullptr && !std::isnan(column->values[i]))
                fmt::format_to(end, "{:.7g}", column->values[i]);
        }
        fmt::format_to(end, ",{:.7g},{:.7g},{:.7g}", direction.x, direction.y, direction.z);
        if (!results.spectra.empty())
            fmt::format_to(end, ",{:.5g}", fmt::join(results.spectra[i].values, ","));
        out << row << '\n';
    }
}

}  // namespace

void write_csv(const Results& results, std::ostream& out) {
    const std::vector<std::string> names = column_names(results);
    out << "sensor,x,y,z";
    for (const std::string& name : names) out << ',' << text_cell(name);
    out << ",nx,ny,nz";
    if (const auto& spectra = results.sensors.front().spectra; !spectra.empty()) {
        for (int i = 0; i < std::ssize(spectra.front().values); ++i)
            out << ",nm_" << spectra.front().from_nm + i;
    }
    out << '\n';
    for (const SensorResults& sensor : results.sensors) write_rows(sensor, names, out);
}

}  // namespace balmer::study
