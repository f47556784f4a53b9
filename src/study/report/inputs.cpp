#include <algorithm>
#include <cmath>
#include <set>

#include "balmer/math/match.hpp"
#include "balmer/model/type_names.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/study/metrics.hpp"

#include "sections.hpp"

namespace balmer::study::report {
namespace {

/// Under a heading, and cut short if there are very many. Nothing if there are none.
Html listing(const char* title, const Row& headings, std::vector<Row> rows,
             std::size_t text_columns) {
    constexpr std::size_t most_rows = 60;
    if (rows.empty()) return {};
    if (const std::size_t count = rows.size(); count > most_rows) {
        rows.resize(most_rows);
        rows.push_back({html("and {} more", count - most_rows)});
    }
    return html("<h3>{}</h3>{}", title, table(headings, rows, text_columns));
}

Html describe_sky(const model::Sky& sky) {
    const Vec3d sun = sky.sun_direction;

    const auto lux = [](double value) { return value > 0 ? with_unit(number(value), "lx") : ""; };
    const Html position = html("{:.1f}° above the horizon, {:.1f}° clockwise from north",
                               in_degrees(std::asin(std::clamp(sun.z, -1.0, 1.0))),
                               std::fmod(in_degrees(std::atan2(sun.x, sun.y)) + 360, 360));
    return html("<h3>Daylight</h3>{}",
                facts({{"Sky", sky.name},
                       {"Sky on open level ground", lux(sky.dome.amount)},
                       {"Sun on open level ground", lux(sky.horizontal_sun_lux())},
                       {"Sun's position", sky.sun.amount > 0 ? position : Html()},
                       {"Colour of the sky", colour_of(sky.dome.spectrum)},
                       {"Ground reflectance", number(daylight_after(sky.ground).lux, 2)}}));
}

/// None for the lights that have no one spectrum.
const model::Emission* emission_of(const model::Light& light) {
    using Result = const model::Emission*;
    return match(
        light.kind, [](const model::PointLight& l) { return &l.emission; },
        [](const model::SpotLight& l) { return &l.emission; },
        [](const model::GoniometricLight& l) { return &l.emission; },
        [](const model::ProjectorLight& l) { return &l.emission; },
        [](const model::DistantLight& l) { return &l.emission; },
        [](const model::UniformEnvironment& l) { return &l.emission; },
        [](const model::GradientEnvironment&) { return Result{}; },
        [](const model::ImageEnvironment&) { return Result{}; },
        [](const model::Sky&) { return Result{}; });
}

/// Without those that nothing is made of, such as the ones that an import's rules replaced.
std::vector<const model::Material*> materials_in_use(const model::Scene& scene) {
    std::set<const model::Material*> used;
    const auto add = [&](this const auto& self, model::MaterialId id) -> void {
        if (!id || !used.insert(&scene.materials[id.index]).second) return;
        const auto& kind = scene.materials[id.index].kind;
        if (const auto* emissive = get_if<model::Emissive>(&kind)) self(emissive->surface);
        if (const auto* mix = get_if<model::Mix>(&kind)) {
            self(mix->first);
            self(mix->second);
        }
    };
    for (const model::Object& object : scene.objects) add(object.material);
    for (const model::Group& group : scene.groups) {
        for (const model::Object& object : group.objects) add(object.material);
    }
    return {used.begin(), used.end()};
}

Html sources_of(const model::Scene& scene) {
    constexpr std::size_t most_described = 100;
    Html skies;
    std::vector<Row> rows;
    const auto add = [&](const Html& name, const model::Emission* emission) {
        const bool described = emission != nullptr && rows.size() < most_described;
        rows.push_back({name, described ? colour_of(emission->spectrum) : "",
                        described ? strength_of(*emission) : ""});
    };
    for (const model::Light& light : scene.lights) {
        if (const auto* sky = get_if<model::Sky>(&light.kind)) {
            skies += describe_sky(*sky);
        } else {
            add(html("{} light", model::type_name(light)), emission_of(light));
        }
    }
    for (const model::Material* material : materials_in_use(scene)) {
        if (const auto* emissive = get_if<model::Emissive>(&material->kind)) {
            add(html("emissive surface {}", material->name), &emissive->emission);
        }
    }
    return skies += listing(scene.luminaires.empty() && skies.empty() ? "Sources" : "Other sources",
                            {"Source", "Colour", "Strength"}, rows, 2);
}

/// The one parameter that sums a material up, if there is one.
const model::Input* main_input(const model::Material& material) {
    const auto& kind = material.kind;
    if (const auto* diffuse = get_if<model::Diffuse>(&kind)) return &diffuse->reflectance;
    if (const auto* mirror = get_if<model::Mirror>(&kind)) return &mirror->reflectance;
    if (const auto* coated = get_if<model::CoatedDiffuse>(&kind)) return &coated->reflectance;
    if (const auto* sheet = get_if<model::Translucent>(&kind)) return &sheet->reflectance;
    if (const auto* metal = get_if<model::Conductor>(&kind)) {
        const auto* normal = get_if<model::NormalReflectance>(&metal->optics);
        return normal != nullptr ? &normal->reflectance : nullptr;
    }
    const auto* pane = get_if<model::Pane>(&kind);
    return pane != nullptr && pane->transmittance ? &*pane->transmittance : nullptr;
}

Html surfaces_of(const model::Scene& scene) {
    constexpr std::size_t most_described = 100;
    std::vector<Row> rows;
    for (const model::Material* used : materials_in_use(scene)) {
        const model::Material& material = *used;
        if (holds_alternative<model::Emissive>(material.kind)) continue;
        const Html name = material.name.empty()
                              ? html("<small>unnamed, line {}</small>", material.where.line)
                              : material.name;
        const model::Input* input = main_input(material);
        const auto* spectrum = get_if<model::Spectrum>(input);
        if (spectrum == nullptr || rows.size() >= most_described) {
            const char* value = input != nullptr && spectrum == nullptr ? "textured" : "–";
            rows.push_back({name, model::type_name(material), value, value});
            continue;
        }
        const Quantities left = daylight_after(*spectrum);
        rows.push_back({html(R"(<span class=swatch style="background:{}"></span>{})",
                             css_colour(rec709_from_xyz.vector(left.xyz)), name),
                        model::type_name(material), html("{:.2f}", left.lux),
                        html("{:.2f}", left.edi[melanopic])});
    }
    if (rows.empty()) return {};
    return listing("Surfaces", {"Material", "Type", "Luminous", "Melanopic"}, rows, 2) += html(
               "<p class=note>Reflectance under D65: for a coated surface that of its base, and "
               "for a pane its transmittance at right angles.</p>");
}

/// From the scene's folder, so that the page does not give away where its author keeps things.
Html files_of(const std::vector<std::filesystem::path>& files) {
    std::vector<Row> rows;
    for (const std::filesystem::path& file : files) {
        const std::string name = file.lexically_relative(files[0].parent_path()).string();
        rows.push_back({name.empty() || name.starts_with("..") ? file.filename().string() : name});
    }
    return listing("Files", {"Name"}, rows, 1);
}

}  // namespace

std::string strength_of(const model::Emission& emission) {
    constexpr std::array units{"W radiant", "lm", "µmol/s", "cd", "cd/m²", "lx"};
    return with_unit(number(emission.amount), units[static_cast<std::size_t>(emission.unit)]);
}

std::string colour_of(const model::Spectrum& emission) {
    const Metrics light = metrics_of(emitted_light(emission));
    if (!light.temperature) return {};
    return fmt::format("{:.0f} K", light.temperature->cct) +
           (light.rendering ? fmt::format(", Ra {:.0f}", light.rendering->ra) : "");
}

Html inputs_section(const Results& results, const model::Scene& scene) {
    return html("<section><h2>Inputs</h2>{}{}{}</section>\n", sources_of(scene), surfaces_of(scene),
                files_of(results.input_files));
}

}  // namespace balmer::study::report
