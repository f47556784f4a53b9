#include "skies.hpp"

#include <cmath>

#include <fmt/core.h>

#include "balmer/import/text.hpp"
#include "balmer/model/placing.hpp"
#include "balmer/model/sky_formula.hpp"

#include "colour.hpp"
#include "materials.hpp"

namespace balmer::import::radiance {
namespace {

constexpr std::size_t most_sources = 10000;
constexpr std::size_t most_domes = 16;

/// A skyfunc, in its own space.
struct SkyFormula {
    std::string name = "uniform sky";
    /// At the sine of an altitude and an angle from the sun.
    std::function<double(double, double)> radiance = [](double, double) { return 1.0; };
    Vec3d sun{0, 0, 1};
};

Vec3d unit_direction(const Primitive& primitive, std::size_t first) {
    const Vec3d direction = primitive.triple(first);
    if (length(direction) < 1e-12) primitive.fail("needs a direction that is not zero");
    return normalize(direction);
}

double clear_formula(double height, double angle) {
    return (0.91 + 10 * std::exp(-3 * angle) + 0.45 * square(std::cos(angle))) *
           (height > 0.01 ? 1 - std::exp(-0.32 / height) : 1);
}

/// Nakamura, Oki and Hayashi's, with `tilt` the sun's angle from the zenith.
double intermediate_formula(double tilt, double height, double angle) {
    const double zenith = std::acos(height);
    const double gradation =
        (1.35 * std::sin(5.631 - 3.59 * zenith) + 3.12) * std::sin(4.396 - 2.6 * tilt) + 6.37 -
        zenith;
    return gradation / 2.326 *
           std::exp(-0.563 * angle * ((2.629 - zenith) * (1.562 - tilt) + 0.812));
}

SkyFormula gensky_formula(const Primitive& function) {
    const std::span<const double> reals = function.reals();
    const auto is = [&](SkyType type) {
        return reals.size() >= 3 && reals[0] == static_cast<double>(type);
    };
    if (is(SkyType::uniform)) return {"uniform sky", [=](double, double) { return reals[1]; }};
    if (is(SkyType::overcast)) {
        return {"CIE overcast sky",
                [=](double height, double) { return reals[1] * (1 + 2 * height) / 3; }};
    }
    if (function.reals(7)[3] == 0 || !(is(SkyType::clear) || is(SkyType::intermediate)))
        function.fail("is not as gensky writes it");
    const double scale = reals[1] / reals[3];
    const Vec3d sun = unit_direction(function, 4);
    if (is(SkyType::clear)) {
        return {"CIE clear sky",
                [=](double height, double angle) { return scale * clear_formula(height, angle); },
                sun};
    }
    const double tilt = std::acos(std::clamp(sun.z, -1.0, 1.0));
    return {"intermediate sky",
            [=](double height, double angle) {
                return scale * intermediate_formula(tilt, height, angle);
            },
            sun};
}

SkyFormula gendaylit_formula(const Primitive& function) {
    const std::span<const double> reals = function.reals(10);
    return {"Perez all-weather sky",
            [=](double height, double angle) {
                return reals[0] * perez_formula(reals.subspan<2, 5>(), height, angle);
            },
            reals[0] == 0 ? Vec3d{0, 0, 1} : unit_direction(function, 7)};
}

SkyFormula formula_of(const Primitive& function) {
    const bool is_perez = names_file(function.strings()[1], "perezlum.cal");
    if (function.type != "brightfunc" ||
        function.strings()[0] != (is_perez ? "skybright" : "skybr"))
        function.fail("cannot modify a source");
    SkyFormula formula = is_perez ? gendaylit_formula(function) : gensky_formula(function);
    const double ground = function.reals()[is_perez ? 1 : 2];
    formula.radiance = [ground, sky = formula.radiance](double height, double angle) {
        return mix(sky(height, angle), ground, 1 / (1 + std::pow(height + 1.01, 20)));
    };
    return formula;
}

bool are_aligned(Vec3d a, Vec3d b) { return length(a - b) < 1e-4; }

}  // namespace

double perez_formula(std::span<const double, 5> terms, double height, double angle) {
    const auto bounded_exp = [](double x) { return std::exp(std::min(x, 100.0)); };
    return (1 + terms[0] * bounded_exp(terms[1] / std::max(height, 0.01))) *
           (1 + terms[2] * bounded_exp(terms[3] * angle) + terms[4] * square(std::cos(angle)));
}

void Skies::add(const Primitive& source, const Placing& placing, const Finish& finish) {
    const double degrees = source.reals(4)[3];
    const Vec3d axis = normalize(placing.world_from_script.vector(unit_direction(source, 0)));
    if (!is_among(finish.body().type, {"light", "glow", "illum"}))
        source.fail("needs a light or a glow as its material");
    if (degrees == 180 || degrees >= 360) {
        // A whole sphere has no axis of its own.
        const Vec3d zenith = degrees == 180 ? axis
                             : finish.pattern != nullptr
                                 ? normalize(finish.pattern->world_from_function(2).z)
                                 : scene_.up;
        add_dome(source, zenith, finish);
        if (degrees >= 360) add_dome(source, -zenith, finish);
        return;
    }
    if (degrees <= 0 || degrees > 180 || finish.pattern != nullptr)
        source.fail("must span 180 or 360 degrees, or be an even disc of less than 180");
    if (discs_.size() == most_sources) source.fail(fmt::format("is one of over {}", most_sources));
    const Vec3d irradiance =
        radiance_of(finish) * (std::numbers::pi * square(std::sin(radians(degrees / 2))));
    if (irradiance == Vec3d{}) return;
    discs_.push_back(
        {model::DistantLight{emission_of(irradiance, model::Unit::lux, source.where()), degrees},
         model::Motion::fixed(model::aimed(axis)), source.where()});
}

void Skies::add_dome(const Primitive& source, Vec3d zenith, const Finish& finish) {
    for (const model::Light& other : domes_) {
        if (!are_aligned(other.world_from_light.at(0).z, zenith)) continue;
        source.fail(fmt::format("covers the same directions as the source at {}; leave one out",
                                to_string(other.where)));
    }
    if (domes_.size() == most_domes) source.fail("is one dome too many");
    SkyFormula formula;
    double side = 1;
    const Transformd pose = model::aimed(zenith);
    if (finish.pattern != nullptr) {
        formula = formula_of(*finish.pattern->primitive);
        const Transformd function_pose = finish.pattern->world_from_function(2);
        const Vec3d own_zenith = normalize(function_pose.z);
        side = std::copysign(1.0, dot(zenith, own_zenith));
        if (!are_aligned(own_zenith * side, zenith))
            source.fail("must be centred on the zenith of its sky, or on the nadir");
        formula.sun = normalize(inverse(pose).vector(function_pose.vector(formula.sun)));
    }
    model::DomeTable table = model::tabulate_dome(
        [&](double height, double angle) { return formula.radiance(side * height, angle); },
        formula.sun);
    if (!(table.irradiance < 1e15)) source.fail("is too bright");
    const Vec3d irradiance = radiance_of(finish) * table.irradiance;
    if (irradiance == Vec3d{}) return;
    const model::Emission dome = emission_of(irradiance, model::Unit::lux, source.where());
    domes_.push_back({model::Sky{dot(zenith, scene_.up) < 0 ? "ground" : formula.name,
                                 formula.sun,
                                 dome,
                                 {dome.spectrum, model::Unit::lux, 0, source.where()},
                                 std::move(table.brightness),
                                 {},
                                 model::ConstantSpectrum{0}},
                      model::Motion::fixed(pose), source.where()});
}

void Skies::finish() {
    for (model::Light& light : domes_) {
        auto& sky = get<model::Sky>(light.kind);
        const auto sun = std::ranges::find_if(discs_, [&](const model::Light& disc) {
            const double degrees = get<model::DistantLight>(disc.kind).diameter_degrees;
            return std::abs(degrees - model::sun_diameter_degrees) < 0.05 &&
                   are_aligned(disc.world_from_light.at(0).z,
                               light.world_from_light.at(0).vector(sky.sun_direction));
        });
        if (sun == discs_.end() || sky.sun_direction.z <= 0) continue;
        sky.sun = get<model::DistantLight>(sun->kind).emission;
        discs_.erase(sun);
    }
    scene_.lights.append_range(domes_);
    scene_.lights.append_range(discs_);
}

}  // namespace balmer::import::radiance
