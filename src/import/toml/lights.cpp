#include <numbers>

#include "balmer/math/match.hpp"
#include "balmer/model/placing.hpp"

#include "keyframes.hpp"
#include "placement.hpp"
#include "sections.hpp"
#include "sky.hpp"
#include "textures.hpp"

namespace balmer::import::scene_file {
namespace {

using model::Light;
using model::Motion;

const Words point_units{"watts", "lumens", "ppf", "candela"};
const Words environment_units{"luminance", "lux"};

Transformd point_pose(const Fields& fields, const Transformd& /*upright*/) {
    return translation(fields.at("position").triple());
}

Transformd spot_pose(const Fields& fields, const Transformd& /*upright*/) {
    const Vec3d position = fields.at("position").triple();
    return model::aimed(read_aim(fields, position), position);
}

Transformd projector_pose(const Fields& fields, const Transformd& upright) {
    const Vec3d position = fields.at("position").triple();
    const std::optional<Transformd> pose =
        viewpoint(position, read_aim(fields, position), fields.direction("up", upright.z));
    if (pose) return *pose;
    fields.fail({"up", "look_at", "direction"},
                "the projector shines along its up direction; give it another \"up\"");
}

Transformd distant_pose(const Fields& fields, const Transformd& /*upright*/) {
    return model::aimed(-fields.at("direction").direction());
}

Transformd environment_pose(const Fields& fields, const Transformd& upright) {
    return read_rotate(fields, upright.z) * upright;
}

Light read_point(const Fields& fields, Context& context) {
    return {model::PointLight{read_emission(fields, point_units)},
            Motion::fixed(point_pose(fields, context.upright))};
}

Light read_spot(const Fields& fields, Context& context) {
    const Transformd pose = spot_pose(fields, context.upright);
    const double outer = fields.number("angle", {0.1, 180}, 60) / 2;
    const double inner = outer * (1 - fields.number("softness", any_fraction, 0.2));
    return {model::SpotLight{read_emission(fields, point_units), inner, outer},
            Motion::fixed(pose)};
}

Light read_projector(const Fields& fields, Context& context) {
    const Transformd pose = projector_pose(fields, context.upright);
    return {model::ProjectorLight{read_emission(fields, point_units),
                                  read_image_file(fields, "file", context),
                                  fields.number("fov", {0.1, 179}, 30)},
            Motion::fixed(pose)};
}

Light read_distant(const Fields& fields, Context& context) {
    return {
        model::DistantLight{read_emission(fields, {"lux"}), fields.number("diameter", {0, 90}, 0)},
        Motion::fixed(distant_pose(fields, context.upright))};
}

Light read_uniform(const Fields& fields, Context& context) {
    return {model::UniformEnvironment{read_emission(fields, environment_units)},
            Motion::fixed(context.upright)};
}

/// A number and a colour have a brightness of their own. Other spectra are only shapes.
double relative_luminance(const model::Spectrum& spectrum) {
    if (const auto* flat = get_if<model::ConstantSpectrum>(&spectrum)) return flat->value;
    if (!holds_alternative<model::RgbSpectrum>(spectrum)) return 1;
    return model::luminous_flux_lumens(spectrum) /
           model::luminous_flux_lumens(model::rgb_unbounded({1, 1, 1}));
}

/// A stop of a gradient, with its luminance relative to white.
model::Emission stop_of(const model::Spectrum& spectrum, double scale,
                        const SourceLocation& where) {
    const double luminance = scale * relative_luminance(spectrum);
    if (luminance == 0) return {model::ConstantSpectrum{1}, model::Unit::luminance, 0, where};
    if (const char* problem = scaling_problem(spectrum, model::Unit::luminance)) {
        throw InputError(where, problem);
    }
    return {spectrum, model::Unit::luminance, luminance, where};
}

model::Emission read_stop(const Value* value, model::Emission otherwise) {
    static const Words keys{"spectrum", "scale"};
    if (value == nullptr) return otherwise;
    if (!value->is_table() || find_entry(*value, "spectrum") == nullptr) {
        return stop_of(read_spectrum(*value, Use::emission, {"spectrum"}), 1, value->where);
    }
    const Fields fields(*value, keys);
    return stop_of(read_spectrum(fields.at("spectrum"), Use::emission),
                   fields.number("scale", {0, 1e6}, 1), value->where);
}

Light read_gradient(const Fields& fields, Context& context) {
    const auto colour = [&](Vec3d rgb) {
        return stop_of(model::rgb_unbounded(rgb), 1, fields.where());
    };
    model::GradientEnvironment sky{read_stop(fields.find("zenith"), colour({0.5, 0.7, 1})),
                                   read_stop(fields.find("horizon"), colour({1, 1, 1}))};
    sky.nadir = read_stop(fields.find("nadir"), sky.horizon);

    const Value& amount = fields.one_of(environment_units);
    double white = amount.number(any_amount);
    if (unit_of(amount) == model::Unit::lux) {
        const double lux = std::numbers::pi * (sky.horizon.amount + 2 * sky.zenith.amount) / 3;
        if (lux == 0) amount.fail("this sky is black, so it cannot be given in lux");
        white /= lux;
    }
    for (model::Emission* stop : {&sky.zenith, &sky.horizon, &sky.nadir}) stop->amount *= white;
    return {std::move(sky), Motion::fixed(context.upright)};
}

Light read_image(const Fields& fields, Context& context) {
    model::ImageEnvironment image{read_image_file(fields, "file", context), read_layout(fields)};
    if (const Value* amount = fields.find_one_of(environment_units)) {
        image.unit = unit_of(*amount);
        image.amount = amount->number(any_amount);
    }
    const Transformd world_from_light = environment_pose(fields, context.upright);
    image.zenith = inverse(world_from_light).vector(context.up());
    return {std::move(image), Motion::fixed(world_from_light)};
}

const std::vector<Type<Light(const Fields&, Context&)>> light_types{
    {"point", {"position", "spectrum", "watts", "lumens", "ppf", "candela"}, read_point},
    {"spot",
     {"position", "look_at", "direction", "angle", "softness", "spectrum", "watts", "lumens", "ppf",
      "candela"},
     read_spot},
    {"projector",
     {"position", "look_at", "direction", "up", "file", "encoding", "fov", "spectrum", "watts",
      "lumens", "ppf", "candela"},
     read_projector},
    {"distant", {"direction", "diameter", "spectrum", "lux"}, read_distant},
    {"uniform", {"spectrum", "luminance", "lux"}, read_uniform},
    {"gradient", {"zenith", "horizon", "nadir", "luminance", "lux"}, read_gradient},
    {"image", {"file", "layout", "encoding", "rotate", "luminance", "lux"}, read_image},
    {"sky", sky_keys(), read_sky},
};

/// The types that take keyframes, with the keys that place them.
const std::vector<Type<Transformd(const Fields&, const Transformd&)>> light_poses{
    {"point", {"position"}, point_pose},
    {"spot", {"position", "look_at", "direction"}, spot_pose},
    {"projector", {"position", "look_at", "direction", "up"}, projector_pose},
    {"distant", {"direction"}, distant_pose},
    {"uniform", {}, environment_pose},
    {"gradient", {}, environment_pose},
    {"image", {"rotate"}, environment_pose},
};

const Words strength_keys{"watts", "lumens", "ppf", "candela", "luminance", "lux"};

void multiply_strength(Light& light, double factor) {
    match(light.kind, [&]<class Kind>(Kind& kind) {
        if constexpr (std::is_same_v<Kind, model::GradientEnvironment>) {
            for (model::Emission* stop : {&kind.zenith, &kind.horizon, &kind.nadir})
                stop->amount *= factor;
        } else if constexpr (std::is_same_v<Kind, model::Sky>) {
            kind.dome.amount *= factor;
            kind.sun.amount *= factor;
        } else if constexpr (std::is_same_v<Kind, model::ImageEnvironment>) {
            kind.amount *= factor;
        } else {
            kind.emission.amount *= factor;
        }
    });
}

const Words shared_light_keys{"type", "group", "keyframes"};

using LightType = Type<Light(const Fields&, Context&)>;

Light& add_light_of(const Value& table, const LightType& type, Context& context) {
    const Fields fields(table, shared_light_keys, type.keys);
    Light light = type.read(fields, context);
    light.where = table.where;
    light.group = read_group(fields);
    return context.scene.lights.emplace_back(std::move(light));
}

void add_keyed_light(const Value& table, const LightType& type, Context& context) {
    const auto pose = std::ranges::find(light_poses, type.name, [](auto& row) { return row.name; });
    if (pose == light_poses.end())
        find_entry(table, "keyframes")->fail("a sky takes no \"keyframes\"");
    Words keyable = pose->keys;
    std::ranges::copy_if(strength_keys, std::back_inserter(keyable), [&](std::string_view key) {
        return std::ranges::contains(type.keys, key);
    });
    const Keyframes keyframes(table, keyable);
    Value start = keyframes.complete(table);
    const bool fades = keyframes.change(strength_keys);
    for (Value& entry : get<Value::Table>(start.data).entries) {
        if (fades && std::ranges::contains(strength_keys, entry.key)) entry.data = 1.0;
    }
    Light& light = add_light_of(start, type, context);
    if (keyframes.change(pose->keys)) {
        light.world_from_light = {
            .course = keyframes.course([read = pose->read, upright = context.upright](
                                           const Fields& now) { return read(now, upright); })};
    }
    if (!fades) return;
    const std::size_t index = context.scene.lights.size() - 1;
    keyframes.add_cue(context.scene, [index, unit = light](model::Scene& scene, const Fields& now,
                                                           double /*time*/) {
        multiply_strength(scene.lights[index] = unit, now.one_of(strength_keys).number(any_amount));
    });
}

}  // namespace

void read_light(const Value& table, Context& context) {
    const auto& type = type_of(table, "type", "light type", light_types, shared_light_keys);
    if (find_entry(table, "keyframes") != nullptr) return add_keyed_light(table, type, context);
    add_light_of(table, type, context);
}

}  // namespace balmer::import::scene_file
