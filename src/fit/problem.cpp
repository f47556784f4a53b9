#include "balmer/fit/problem.hpp"

#include <cmath>

#include <fmt/core.h>

#include "balmer/math/match.hpp"
#include "balmer/model/extent.hpp"

namespace balmer::fit {
namespace {

using import::KeyPath;
using import::SceneDocument;
using Keys = std::initializer_list<std::string_view>;

const Keys length_keys{"position", "positions", "look_at", "center", "translate", "corner",
                       "min",      "max",       "from",    "to",     "point",     "vertex",
                       "vertices", "edges",     "spacing", "move",   "pivot"};
const Keys angle_keys{"rotate", "tilt", "turn", "spin"};
const Keys size_keys{"fov", "height", "radius", "inner_radius", "direction", "normal", "up"};

bool is_among(std::string_view word, Keys keys) { return std::ranges::contains(keys, word); }

bool has_any(std::span<const std::string> path, Keys keys) {
    return std::ranges::any_of(path, [&](const std::string& step) { return is_among(step, keys); });
}

/// The path of another key in the table that holds this step.
KeyPath beside(const KeyPath& path, std::size_t step, const char* key) {
    KeyPath result(path.begin(), path.begin() + static_cast<std::ptrdiff_t>(step));
    result.emplace_back(key);
    return result;
}

bool is_strength(const SceneDocument& document, const KeyPath& path) {
    const std::size_t last = path.size() - 1;
    if (!is_among(path[last],
                  {"watts", "lumens", "ppf", "candela", "luminance", "lux", "dimming"}) ||
        document.has(beside(path, last, "keyframes")))
        return false;
    // A sky's dome and sun have a strength each.
    const std::optional<std::string> type = document.text_at(beside(path, last, "type"));
    return type == "emissive" ||
           (last == 2 && is_among(path[0], {"lights", "luminaires"}) && type != "sky");
}

/// Whether this step of the path is a key by which its material only weighs the paths that meet it.
bool is_reflectance_key(const SceneDocument& document, const KeyPath& path, std::size_t step) {
    const std::string& key = path[step];
    if (path[0] == "luminaires") return key == "reflectance";
    const std::string type = document.text_at(beside(path, step, "type")).value_or("");
    if (type == "translucent") return is_among(key, {"reflectance", "transmittance"});
    if (type == "blinn-phong") return is_among(key, {"diffuse", "specular"});
    if (type == "principled") return key == "base_color";
    return key == "reflectance" && is_among(type, {"diffuse", "mirror", "coated", "conductor"}) &&
           !document.has(beside(path, step, "coat"));
}

Role role_of(const SceneDocument& document, const KeyPath& path) {
    if (is_strength(document, path)) return Role::strength;
    const bool moves_pattern =
        has_any(path, {"tiles", "offset", "warp", "from", "to", "encoding", "keyframes"});
    for (std::size_t step = 0; step < path.size(); ++step) {
        if (is_reflectance_key(document, path, step))
            return moves_pattern ? Role::other : Role::reflectance;
    }
    const bool is_geometry = has_any(path, length_keys) || has_any(path, angle_keys) ||
                             has_any(path, size_keys) || (path.size() > 2 && path[2] == "scale");
    return is_geometry && path[0] != "materials" ? Role::geometry : Role::other;
}

/// The height of the view where it is in focus.
double extent_of_view(const model::Scene& scene) {
    if (!scene.camera) {
        throw InputError(whole_file(scene.input_files.front()),
                         "the scene has no [camera] to take a picture with");
    }
    const double distance = scene.camera->focus_distance;
    return match(
        scene.camera->projection,
        [&](model::Perspective lens) {
            return distance * std::min(2 * std::tan(radians(lens.fov_degrees) / 2), 2.0);
        },
        [](model::Orthographic view) { return view.extent; },
        [&](model::Fisheye /*lens*/) { return distance; },
        [&](model::Panorama /*lens*/) { return distance; });
}

double extent_of_sensors(const model::Scene& scene) {
    model::Extent extent;
    for (const model::Sensor& sensor : scene.study.sensors) {
        for (const model::SensorPoint& point : sensor.points) extent.add(point.position);
    }
    const double spread = extent.empty() ? 0 : max_component(extent.size()) / 2;
    return spread > 0 ? spread : 1;
}

void set_scale(Parameter& parameter, double extent) {
    constexpr double widest_fraction = 10, unbounded = 1e9;
    const double width = parameter.highest - parameter.lowest;
    const bool is_geometry = parameter.role == Role::geometry;
    if (is_geometry && has_any(parameter.path, length_keys)) {
        parameter.scale = extent;
    } else if (is_geometry && has_any(parameter.path, angle_keys)) {
        parameter.scale = 60;
    } else if (width <= widest_fraction) {
        parameter.scale = width;
    } else if (is_geometry && has_any(parameter.path, {"direction", "normal", "up"})) {
        parameter.scale = std::max(std::abs(parameter.start), 1.0);
    } else {
        parameter.is_proportional = true;
        parameter.scale = parameter.start != 0 ? std::abs(parameter.start)
                          : width < unbounded  ? width
                                               : 1;
    }
}

}  // namespace

double Parameter::scale_at(double value) const {
    return std::min(is_proportional ? std::max(std::abs(value), scale / 10) : scale,
                    highest - lowest);
}

Problem::Problem(SceneDocument document, std::span<const Request> requests, Subject subject)
    : document_(std::move(document)) {
    const model::Scene scene = document_.read();
    const double extent =
        subject == Subject::picture ? extent_of_view(scene) : extent_of_sensors(scene);
    for (const Request& request : requests) {
        for (const import::SceneNumber& number :
             document_.numbers_at(request.pattern, request.where))
            add(number, request, extent);
    }
}

void Problem::add(const import::SceneNumber& number, const Request& request, double extent) {
    Parameter parameter{
        .path = number.path,
        .name = import::dotted(number.path),
        .role = role_of(document_, number.path),
        .lowest = std::max(number.lowest, request.lowest.value_or(number.lowest)),
        .highest = std::min(number.highest, request.highest.value_or(number.highest))};
    if (!(parameter.lowest < parameter.highest)) {
        throw InputError(request.where,
                         fmt::format("these bounds leave {} no room: it can run from {:g} to {:g}",
                                     parameter.name, number.lowest, number.highest));
    }
    // No path goes on from a black surface, so none would show what a lighter one gives.
    if (parameter.role == Role::reflectance && parameter.lowest == 0)
        parameter.lowest = std::min(1e-3, parameter.highest / 2);
    parameter.start = parameter.clamped(number.value);
    set_scale(parameter, extent);

    for (Parameter& other : parameters_) {
        if (other.path == parameter.path) {
            other = std::move(parameter);
            return;
        }
        const auto group = [](const Parameter& own) {
            return beside(own.path, own.path.size() - 1, "group");
        };
        if (other.role == Role::strength && parameter.role == Role::strength &&
            group(other) == group(parameter)) {
            throw InputError(request.where, fmt::format("{} and {} scale the same light; vary one",
                                                        other.name, parameter.name));
        }
    }
    if (parameters_.size() == most_parameters) {
        throw InputError(request.where,
                         fmt::format("at most {} numbers can vary at once", most_parameters));
    }
    parameters_.push_back(std::move(parameter));
}

std::vector<std::size_t> Problem::with_role(Role role) const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < size(); ++i) {
        if (parameters_[i].role == role) indices.push_back(i);
    }
    return indices;
}

Values Problem::start() const {
    Values values;
    for (const Parameter& parameter : parameters_) values.push_back(parameter.start);
    return values;
}

Values Problem::lit(Values values) const {
    for (const std::size_t i : with_role(Role::strength))
        values[i] = std::max(values[i], parameters_[i].scale_at(values[i]) / 4);
    return values;
}

Values Problem::rounded(Values values) const {
    for (std::size_t i = 0; i < size(); ++i) {
        const double places = 4 - std::floor(std::log10(parameters_[i].scale_at(values[i])));
        // Only a whole power of ten is exact.
        const double power = std::pow(10, std::abs(places));
        values[i] = parameters_[i].clamped(places > 0 ? std::round(values[i] * power) / power + 0.0
                                                      : std::round(values[i] / power) * power);
    }
    return values;
}

SceneDocument Problem::document_at(const Values& values) const {
    SceneDocument document = document_;
    for (std::size_t i = 0; i < size(); ++i) document.set(parameters_[i].path, values[i]);
    return document;
}

model::Scene Problem::scene_at(const Values& values) const {
    SceneDocument document = document_at(values);
    for (const std::size_t i : with_role(Role::strength)) {
        const KeyPath& path = parameters_[i].path;
        document.set(beside(path, path.size() - 1, "group"), group_of(i));
    }
    return document.read();
}

std::string Problem::group_of(std::size_t index) { return fmt::format("varied {}", index); }

}  // namespace balmer::fit
