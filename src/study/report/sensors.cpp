#include <algorithm>
#include <cmath>

#include "charts.hpp"
#include "plan.hpp"
#include "readings.hpp"
#include "sections.hpp"

namespace balmer::study::report {
namespace {

using model::Statistic;

const char* name_of(Statistic statistic) {
    constexpr std::array names{"Mean", "Median", "Minimum", "Maximum", "Uniformity"};
    return names[static_cast<std::size_t>(statistic)];
}

/// With as many digits as it takes to tell a miss from the limit.
std::string result_of(const Verdict& verdict, const Column& column) {
    const auto text = [&](double value, int more_digits) {
        return verdict.target.statistic == Statistic::uniformity
                   ? fmt::format("{:.{}f}", value, 2 + more_digits)
                   : with_unit(reading(column, value, more_digits), column.unit);
    };
    if (std::isnan(verdict.value)) return number(verdict.value);
    int more = 0;
    while (!verdict.passes && more < 4 &&
           text(verdict.value, more) == text(verdict.target.limit, more))
        ++more;
    return text(verdict.value, more);
}

Html describe_sensor(const model::Sensor& sensor, const std::optional<Lattice>& lattice) {
    std::string text = count_of(
        sensor.points.size(),
        sensor.is_viewpoint
            ? "viewpoint"
            : fmt::format("{} meter", meter_names[static_cast<std::size_t>(sensor.meter)]));
    if (sensor.meter == MeterKind::luminance) {
        text += fmt::format(" of {}° aperture", round_number(sensor.aperture_degrees));
    }
    if (lattice) {
        const auto& [projection, area, count, cells] = *lattice;
        text += fmt::format(" on a grid of {} × {}, spaced {} × {} m", count.x, count.y,
                            number(area.size().x / count.x, 2), number(area.size().y / count.y, 2));
        const Ruler normal = ruler_along(projection.towards_viewer);
        const double level = dot(projection.origin, projection.towards_viewer) * normal.sign;
        if (normal.label != "m")
            text += fmt::format(", at {} = {:.2f} m", normal.label[0], level + 0.0);
    } else if (sensor.points.size() == 1) {
        text += fmt::format(" at ({}), facing ({})", coordinates(sensor.points[0].position),
                            coordinates(sensor.points[0].direction));
    }
    return html("<p class=note>{}. Maintenance factor {}.</p>", text,
                round_number(sensor.maintenance_factor));
}

Html tiles_of(const Column& column) {
    Html tiles;
    for (const Statistic statistic :
         {Statistic::mean, Statistic::minimum, Statistic::maximum, Statistic::uniformity}) {
        const Html detail = statistic == Statistic::mean         ? html(" · {}", column.label)
                            : statistic == Statistic::uniformity ? " · min / mean"
                                                                 : "";
        tiles += html("<div><small>{}{}</small><b>{}</b></div>", name_of(statistic), detail,
                      statistic_of(column, statistic));
    }
    return html("<div class=tiles>{}</div>", tiles);
}

Html quantities_table(const SensorResults& results) {
    const bool is_single = results.sensor.points.size() == 1;
    std::vector<Row> rows;
    for (const Column& column : results.columns) {
        if (std::isnan(column.statistic(Statistic::mean))) continue;
        Row& row = rows.emplace_back(Row{html("{} <small>{}</small>", column.label, column.unit)});
        for (const Statistic statistic :
             {Statistic::mean, Statistic::minimum, Statistic::maximum}) {
            if (row.size() == 1 || !is_single)
                row.emplace_back(reading(column, column.statistic(statistic)));
        }
    }
    return table(is_single ? Row{"Quantity", "Value"} : Row{"Quantity", "Mean", "Min", "Max"},
                 rows);
}

Html points_table(const SensorResults& results) {
    std::vector<const Column*> columns = main_columns(results);
    for (const char* name : {"lux", "ugr", "dgp", "melanopic_edi", "cct"}) {
        const Column* column = results.find(name);
        if (column != nullptr && !std::ranges::contains(columns, column)) columns.push_back(column);
    }
    Row headings{"Point", "Position (m)", "Facing"};
    for (const Column* column : columns) headings.emplace_back(heading_of(*column));
    std::vector<Row> rows;
    for (const auto& [position, direction] : results.sensor.points) {
        const std::size_t i = rows.size();
        Row& row = rows.emplace_back(
            Row{std::to_string(i + 1), coordinates(position), coordinates(direction)});
        for (const Column* column : columns) row.emplace_back(reading(*column, column->values[i]));
    }
    return table(headings, rows, 3);
}

Html lattice_plans(const SensorResults& results, const Lattice& lattice,
                   const model::Scene& scene) {
    const Sheet sheet(scene, lattice.projection, lattice.area, 0.4);
    const std::vector<const Column*> columns = main_columns(results);
    Html plans;
    for (const Column* column : columns) {
        plans += html("<div class=keep>{}{}</div>", tiles_of(*column),
                      lattice_plan(sheet, lattice, *column));
        if (column == columns.front()) plans += value_table(lattice, *column);
    }
    return plans;
}

/// Seen from above, if the points are not all in one place there.
Html scattered_plan(const SensorResults& results, Vec3d up, const model::Scene& scene) {
    const std::vector<model::SensorPoint>& points = results.sensor.points;
    const Projection projection = projection_of(points[0].position, up, {1, 0, 0}, up);
    const Area area = area_of(points, projection);
    const Column& column = *main_columns(results).front();
    Html parts = tiles_of(column);
    if (area.longer_side() > 1e-3) {
        const Sheet sheet(scene, projection, area.grown(0.1 * area.longer_side()), 1);
        parts += points_plan(sheet, projection, results.sensor, column);
    }
    if (points.size() <= most_listed_points) parts += points_table(results);
    return parts;
}

}  // namespace

Html targets_table(std::span<const SensorResults> sensors, const Method& method) {
    std::vector<Row> rows;
    bool any_is_close = false;
    for (const SensorResults& results : sensors) {
        for (const Verdict& verdict : results.verdicts) {
            const auto& [quantity, statistic, limit, where] = verdict.target;
            const Column absent{quantity, quantity};
            const Column& column =
                results.find(quantity) != nullptr ? *results.find(quantity) : absent;
            const bool is_close = is_amount(column) && std::abs(verdict.value - limit) <
                                                           2 * method.noise_reached * verdict.value;
            any_is_close |= is_close;
            rows.push_back({results.sensor.name, column.label, name_of(statistic),
                            html("{} {}", statistic == Statistic::maximum ? "≤" : "≥",
                                 with_unit(round_number(limit),
                                           statistic == Statistic::uniformity ? "" : column.unit)),
                            html("<b>{}</b>{}", result_of(verdict, column), is_close ? " †" : ""),
                            html(verdict.passes ? "<span class='mark pass'>Pass</span>"
                                                : "<span class='mark fail'>Fail</span>")});
        }
    }
    if (rows.empty()) return {};
    Html result =
        table({"Sensor", "Quantity", "Statistic", "Target", "Result", "Verdict"}, rows, 3);
    if (any_is_close) {
        result += html(
            "<p class=note>† Within two standard errors of the target, so a longer "
            "calculation could change the verdict.</p>");
    }
    return result;
}

Html sensor_section(const SensorResults& results, const Results& study, const model::Scene& scene) {
    const model::Sensor& sensor = results.sensor;
    const std::optional<Lattice> lattice = lattice_of(sensor, study.up);
    const bool is_single = sensor.points.size() == 1;
    Html parts = html("<h2>{}</h2>{}", sensor.name, describe_sensor(sensor, lattice));
    if (!is_single) {
        parts += lattice ? lattice_plans(results, *lattice, scene)
                         : scattered_plan(results, study.up, scene);
    }
    return parts +=
           html("<div class=pair>{}{}</div>", quantities_table(results),
                spectrum_chart(
                    results.mean_spectrum,
                    sensor.meter == MeterKind::luminance ? "W/(m² sr nm)" : "W/(m² nm)",
                    is_single
                        ? "The spectrum of the light that arrives."
                        : "The spectrum of the light that arrives, as a mean over the points."));
}

}  // namespace balmer::study::report
