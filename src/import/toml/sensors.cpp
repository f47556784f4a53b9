#include <set>

#include <fmt/core.h>

#include "sections.hpp"
#include "sensor_points.hpp"
#include "spectra.hpp"

namespace balmer::import::scene_file {
namespace {

using model::Sensor;

constexpr Range any_maintenance{0.01, 1};

void read_meter(const Fields& fields, Sensor& sensor) {
    std::vector<Choice<MeterKind>> kinds{{"glare", MeterKind::planar}};
    for (std::size_t i = 0; i < meter_names.size(); ++i)
        kinds.push_back({meter_names[i], static_cast<MeterKind>(i)});
    if (const Value* word = fields.find("meter")) {
        sensor.meter = row_named(*word, "meter", kinds).meaning;
        sensor.is_viewpoint = word->text() == "glare";
    }
    if (const Value* aperture = fields.find("aperture")) {
        if (sensor.meter != MeterKind::luminance)
            aperture->fail("only a luminance meter has an \"aperture\"");
        sensor.aperture_degrees = aperture->number({0.01, 180});
    }
}

/// Round meters stand upright, whatever their points say. Others that have a top need a level view.
void orient(Sensor& sensor, Vec3d up) {
    const bool is_round =
        sensor.meter == MeterKind::cylindrical || sensor.meter == MeterKind::spherical;
    const bool has_top = sensor.is_viewpoint || sensor.meter == MeterKind::semi_cylindrical;
    for (model::SensorPoint& point : sensor.points) {
        if (is_round) point.direction = up;
        const Vec3d level = point.direction - up * dot(point.direction, up);
        if (has_top && length(level) < 1e-3) {
            throw InputError(sensor.where,
                             "this meter cannot face straight up or down; give it a \"direction\"");
        }
        if (sensor.meter == MeterKind::semi_cylindrical) point.direction = normalize(level);
    }
}

std::vector<model::SensorTarget> read_targets(const Value& table) {
    const Words names(model::statistic_names.begin(), model::statistic_names.end());
    std::vector<model::SensorTarget> targets;
    for (const Value& quantity : table.entries()) {
        if (!quantity.is_table()) quantity.must_be("a table such as { mean = 500 }");
        const Fields limits(quantity, names);
        for (std::size_t i = 0; i < names.size(); ++i) {
            const Value* limit = limits.find(names[i]);
            if (limit == nullptr) continue;
            targets.push_back({quantity.key, static_cast<model::Statistic>(i),
                               limit->number({-1e30, 1e30}), quantity.key_where});
        }
    }
    return targets;
}

const std::vector<Type<void(const Fields&, Sensor&, Context&)>> sensor_types{
    {"points", {"points", "file"}, read_sensor_points},
    {"grid", {"corner", "edges", "spacing", "count", "border"}, read_sensor_grid},
};

Sensor read_sensor(const Value& table, double maintenance_factor, Context& context) {
    static const Words shared_keys{"type",    "name",      "meter",   "aperture",
                                   "targets", "direction", "look_at", "maintenance_factor"};
    const auto& type = type_of(table, "type", "sensor type", sensor_types, shared_keys);
    const Fields fields(table, shared_keys, type.keys);
    const Value* name = fields.find("name");
    Sensor sensor{.name = name != nullptr
                              ? name->text()
                              : fmt::format("sensor {}", context.scene.study.sensors.size() + 1),
                  .maintenance_factor =
                      fields.number("maintenance_factor", any_maintenance, maintenance_factor),
                  .where = table.where};
    read_meter(fields, sensor);
    type.read(fields, sensor, context);
    orient(sensor, context.up());
    if (const Value* targets = fields.find("targets")) sensor.targets = read_targets(*targets);
    return sensor;
}

}  // namespace

void read_study(const Fields& document, Context& context) {
    static const Value no_settings;
    const Value* table = document.find("study");
    const Fields settings(table != nullptr ? *table : no_settings,
                          {"title", "maintenance_factor", "actions"});
    model::Study& study = context.scene.study;
    study.up = context.up();
    if (const Value* title = settings.find("title")) study.title = title->text();
    if (const Value* actions = settings.find("actions")) {
        for (const Value& action : actions->entries()) {
            study.actions.push_back(
                {action.key, read_spectrum(action, Use::coefficient), action.key_where});
        }
    }
    const double maintenance_factor = settings.number("maintenance_factor", any_maintenance, 1);
    std::set<std::string> names;
    for (Sensor& imported : study.sensors) {
        imported.maintenance_factor = maintenance_factor;
        context.sensor_points += imported.points.size();
        // Two imports may each have a grid.pts.
        const std::string stem = imported.name;
        for (int number = 2; !names.insert(imported.name).second; ++number)
            imported.name = fmt::format("{} {}", stem, number);
    }
    for (const Value& item : tables_in(document, "sensors")) {
        study.sensors.push_back(read_sensor(item, maintenance_factor, context));
        const Sensor& sensor = study.sensors.back();
        context.sensor_points += sensor.points.size();
        if (!names.insert(sensor.name).second)
            item.fail(fmt::format("another sensor is named \"{}\" too", sensor.name));
    }
}

}  // namespace balmer::import::scene_file
