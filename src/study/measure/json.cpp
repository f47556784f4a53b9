#include <ostream>
#include <utility>

#include <nlohmann/json.hpp>

#include "balmer/study/tables.hpp"

namespace balmer::study {
namespace {

/// It writes NaN as null.
using Json = nlohmann::ordered_json;

Json json_of(Vec3d vector) { return {vector.x, vector.y, vector.z}; }

Json json_of(const LightSpectrum& spectrum) {
    return {{"from_nm", spectrum.from_nm}, {"step_nm", 1}, {"values", spectrum.values}};
}

Json json_of(const Method& method) {
    Json json{{"noise", method.noise},
              {"noise_reached", method.noise_reached},
              {"seed", method.seed},
              {"replicates", method.replicates},
              {"paths", method.paths}};
    if (method.open_sky_lux) json["open_sky_lux"] = *method.open_sky_lux;
    return json;
}

Json json_of(const Verdict& verdict) {
    return {
        {"quantity", verdict.target.quantity},
        {"statistic", model::statistic_names[static_cast<std::size_t>(verdict.target.statistic)]},
        {"limit", verdict.target.limit},
        {"value", verdict.value},
        {"passes", verdict.passes}};
}

/// All but its points.
Json json_of(const SensorResults& results) {
    const model::Sensor& sensor = results.sensor;
    Json json{{"name", sensor.name},
              {"meter",
               sensor.is_viewpoint ? "glare" : meter_names[static_cast<std::size_t>(sensor.meter)]},
              {"maintenance_factor", sensor.maintenance_factor}};
    if (const auto& grid = sensor.grid) {
        json["grid"] = {{"corner", json_of(grid->corner)},
                        {"edges", {json_of(grid->edges[0]), json_of(grid->edges[1])}},
                        {"count", {grid->count.x, grid->count.y}}};
    }
    for (const Column& column : results.columns) {
        for (std::size_t i = 0; i < column.statistics.size(); ++i)
            json["summary"][column.name][std::string(model::statistic_names[i])] =
                column.statistics[i];
    }
    json["targets"] = Json::array();
    for (const Verdict& verdict : results.verdicts) json["targets"].push_back(json_of(verdict));
    return json;
}

Json json_of_point(const SensorResults& results, std::size_t index) {
    const auto& [position, direction] = results.sensor.points[index];
    Json json{
        {"sensor", results.sensor.name}, {"x", position.x}, {"y", position.y}, {"z", position.z}};
    for (const Column& column : results.columns) json[column.name] = column.values[index];
    json.update({{"nx", direction.x}, {"ny", direction.y}, {"nz", direction.z}});
    if (!results.spectra.empty()) json["spectrum"] = json_of(results.spectra[index]);
    return json;
}

std::string text_of(const Json& json, int indent) {
    return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

}  // namespace

/// The points go out one to a line, so that they are never all in memory as JSON.
void write_json(const Results& results, std::ostream& out) {
    Json head{{"title", results.title},
              {"method", json_of(results.method)},
              {"warnings", results.warnings}};
    for (const SensorResults& sensor : results.sensors) head["sensors"].push_back(json_of(sensor));
    const std::string text = text_of(head, 2);
    out << text.substr(0, text.rfind('\n')) << ",\n  \"points\": [";
    const char* separator = "\n    ";
    for (const SensorResults& sensor : results.sensors) {
        for (std::size_t i = 0; i < sensor.sensor.points.size(); ++i)
            out << std::exchange(separator, ",\n    ") << text_of(json_of_point(sensor, i), -1);
    }
    out << "\n  ]\n}\n";
}

}  // namespace balmer::study
