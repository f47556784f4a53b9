#include "power.hpp"

#include <numeric>

#include <fmt/core.h>

namespace balmer::fit {
namespace {

/// NaN unless the strength is a flux.
double radiant_watts(const model::Emission& emission) {
    const double watts = emission.amount * model::radiant_flux_watts(emission.spectrum);
    switch (emission.unit) {
        case model::Unit::watts:
            return emission.amount;
        case model::Unit::lumens:
            return watts / model::luminous_flux_lumens(emission.spectrum);
        case model::Unit::ppf:
            return watts / model::photon_flux_micromoles(emission.spectrum);
        case model::Unit::candela:
        case model::Unit::luminance:
        case model::Unit::lux:
            break;
    }
    return std::nan("");
}

/// Each is NaN if some light of the group does not say.
struct GroupPower {
    double radiant = 0, electrical = 0;

    GroupPower(const model::Scene& scene, const std::string& group) {
        for (const model::Luminaire& row : scene.luminaires) {
            if (row.emission.group != group) continue;
            const auto count = static_cast<double>(row.world_from_luminaire.size());
            radiant += count * radiant_watts(row.emission);
            electrical +=
                row.input_watts > 0 ? count * row.input_watts * row.dimming : std::nan("");
        }
        for (const model::Light& light : scene.lights) {
            if (light.group != group) continue;
            visit([&]<class Kind>(const Kind& kind) { add_light(kind); }, light.kind);
        }
        add_objects(scene, scene.objects, group);
        for (const model::Instance& instance : scene.instances)
            add_objects(scene, scene.groups[instance.group.index].objects, group);
    }

private:
    template <class Kind>
    void add_light(const Kind& light) {
        if constexpr (requires { light.emission; }) {
            radiant += radiant_watts(light.emission);
        } else {
            radiant = std::nan("");
        }
    }

    void add_objects(const model::Scene& scene, std::span<const model::Object> objects,
                     const std::string& group) {
        for (const model::Object& object : objects) {
            const auto* emissive =
                get_if<model::Emissive>(&scene.materials[object.material.index].kind);
            if (emissive != nullptr && emissive->emission.group == group) add_light(*emissive);
        }
    }
};

}  // namespace

PowerRates::PowerRates(const Problem& problem) : watts(problem.size()), is_electrical(true) {
    const Values lit = problem.lit(problem.start());
    const model::Scene scene = problem.scene_at(lit);
    const SourceLocation where = whole_file(scene.input_files.front());
    const std::vector<std::size_t> strengths = problem.with_role(Role::strength);
    if (strengths.empty())
        throw InputError(where, "the power cannot be lowered unless a light's strength varies");
    Values electrical(problem.size());
    for (const std::size_t i : strengths) {
        const GroupPower power(scene, Problem::group_of(i));
        if (std::isnan(power.radiant)) {
            throw InputError(where, fmt::format("{} is not a flux, so its power is unknown; give "
                                                "that light in watts, lumens or ppf",
                                                problem[i].name));
        }
        watts[i] = power.radiant / lit[i];
        electrical[i] = power.electrical / lit[i];
        is_electrical &= problem[i].path.back() == "dimming" && !std::isnan(power.electrical);
    }
    if (is_electrical) watts = electrical;
}

double PowerRates::at(const Values& values) const {
    return std::inner_product(values.begin(), values.end(), watts.begin(), 0.0);
}

}  // namespace balmer::fit
