#include "balmer/study/report.hpp"

#include <algorithm>
#include <ctime>

#include <fmt/chrono.h>

#include "readings.hpp"
#include "sections.hpp"
#include "style.hpp"

namespace balmer::study {
namespace report {
namespace {

/// The rest appear only in the summary.
constexpr std::size_t most_sensor_sections = 60;

std::string percent(double fraction) {
    return round_number(std::round(1e4 * fraction) / 100) + "%";
}

Html banners(const Results& results) {
    std::size_t targets = 0, met = 0;
    for (const SensorResults& sensor : results.sensors) {
        targets += sensor.verdicts.size();
        met += std::ranges::count_if(sensor.verdicts, &Verdict::passes);
    }
    Html parts;
    if (met < targets) {
        parts = html("<p class='banner fail'>{} of {} not met.</p>", targets - met,
                     count_of(targets, "target"));
    } else if (targets > 0) {
        parts = html("<p class='banner pass'>{} of {} met.</p>", met, count_of(targets, "target"));
    }
    if (results.method.noise_reached > results.method.noise) {
        parts += html(
            "<p class='banner caution'>The calculation stopped with a standard error of "
            "up to {}, short of the {} that was asked for.</p>",
            percent(results.method.noise_reached), percent(results.method.noise));
    }
    if (!results.warnings.empty()) {
        parts +=
            html("<p class='banner caution'>Read the {} under <a href='#method'>Method</a>.</p>",
                 count_of(results.warnings.size(), "warning"));
    }
    return parts;
}

Html overview(const Results& results) {
    using model::Statistic;
    std::vector<Row> rows;
    for (std::size_t i = 0; i < results.sensors.size(); ++i) {
        const SensorResults& sensor = results.sensors[i];
        const Html name = i < most_sensor_sections
                              ? html("<a href='#sensor-{}'>{}</a>", i + 1, sensor.sensor.name)
                              : sensor.sensor.name;
        for (const Column* column : main_columns(sensor)) {
            Row& row =
                rows.emplace_back(Row{name, column->label, round_number(column->values.size())});
            for (const Statistic statistic :
                 {Statistic::mean, Statistic::minimum, Statistic::maximum, Statistic::uniformity}) {
                const bool applies = column->values.size() > 1 || statistic == Statistic::mean;
                row.emplace_back(applies ? statistic_of(*column, statistic) : "");
            }
        }
    }
    Html parts = table({"Sensor", "Quantity", "Points", "Mean", "Minimum", "Maximum", "Uniformity"},
                       rows, 2);
    if (results.sensors.size() > most_sensor_sections) {
        parts += html("<p class=note>Only the first {} sensors have a section.</p>",
                      most_sensor_sections);
    }
    return parts;
}

Html summary(const Results& results) {
    const Html targets = targets_table(results.sensors, results.method);
    return html("<section>{}{}<h2>Results</h2>{}</section>\n", banners(results),
                targets.empty() ? targets : html("<h2>Targets</h2>{}", targets), overview(results));
}

Html method_section(const Results& results, const model::Scene& scene) {
    constexpr std::size_t most_warnings = 30;
    const Method& method = results.method;
    const auto& bounces = scene.render.max_bounces;
    Html parts = html(
        "<p>Light was traced by the Monte Carlo method, wavelength by wavelength, so coloured "
        "surfaces and glass change its spectrum as they would in the room. Each point's standard "
        "error comes from the spread between independent runs. It covers sampling alone, and not "
        "the uncertainty of the model, the reflectances or the makers' data. The program is "
        "validated against analytical cases of CIE 171:2006; it is not certified.</p>{}",
        facts(
            {{"Program", "Balmer " BALMER_VERSION},
             {"Standard error", html("at most {} at any point, with {} asked for; relative to the "
                                     "point's value, or to 1% of its sensor's mean if that is more",
                                     percent(method.noise_reached), percent(method.noise))},
             {"Sampling", html("{} in {}, seed {}, {} s", count_of(method.paths, "path"),
                               count_of(method.replicates, "independent run"), method.seed,
                               number(method.seconds, 2))},
             {"Reflections", bounces ? html("at most {}", *bounces) : "no limit"},
             {"Maintenance",
              "each sensor's factor multiplies its amounts of light, but not daylight factors or "
              "glare"},
             {"Daylight factor", method.open_sky_lux
                                     ? html("relative to {} lx from the unobstructed sky",
                                            number(*method.open_sky_lux))
                                     : Html()},
             {"Photometry", "CIE 1931 2° observer, at 683.002 lm/W"},
             {"EDI", "equivalent daylight illuminance, by CIE S 026:2018"},
             {"PPFD", "photons from 400 to 700 nm"},
             {"Colour rendering", "Ra and R9 by CIE 13.3; Rf and Rg by ANSI/IES TM-30-18"}}));
    Html warnings;
    for (std::size_t i = 0; i < std::min(results.warnings.size(), most_warnings); ++i) {
        warnings += html("<li>{}</li>", results.warnings[i]);
    }
    if (!warnings.empty()) {
        parts += html("<h3>{}</h3><ul class=note>{}</ul>",
                      count_of(results.warnings.size(), "warning"), warnings);
    }
    return html("<section id=method class=keep><h2>Method</h2>{}</section>\n", parts);
}

Html body_of(const Results& results, const model::Scene& scene) {
    Html body =
        html("<header><p>Lighting study</p><h1>{}</h1><p>{}</p></header>\n{}", results.title,
             fmt::format("{:%e %B %Y}", fmt::localtime(std::time(nullptr))), summary(results));
    for (std::size_t i = 0; i < std::min(results.sensors.size(), most_sensor_sections); ++i) {
        const SensorResults& sensor = results.sensors[i];
        body += html("<section id=sensor-{} class={}>{}</section>\n", i + 1,
                     sensor.sensor.points.size() > 1 ? "page" : "keep",
                     sensor_section(sensor, results, scene));
    }
    return body += html("{}{}{}<footer>{} · calculated with Balmer {}</footer>",
                        luminaires_section(scene), inputs_section(results, scene),
                        method_section(results, scene), results.title, BALMER_VERSION);
}

}  // namespace
}  // namespace report

std::string report_page(const Results& results, const model::Scene& scene) {
    using namespace report;
    return html(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{}</title><style>{}</style></head>
<body>{}</body></html>
)",
                results.title, Html::verbatim(style_sheet), body_of(results, scene))
        .markup();
}

}  // namespace balmer::study
