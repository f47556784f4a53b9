#include <fmt/core.h>

#include "balmer/import/mitsuba.hpp"
#include "balmer/import/text.hpp"

#include "document.hpp"
#include "emitters.hpp"
#include "sensor.hpp"
#include "shapes.hpp"
#include "view_warnings.hpp"

namespace balmer::import {
namespace mitsuba {
namespace {

void hide_emitters(model::Scene& scene, std::size_t first_object) {
    scene.film.is_transparent = true;
    for (model::Object& object : std::span(scene.objects).subspan(first_object)) {
        if (holds_alternative<model::Emissive>(scene.materials[object.material.index].kind))
            object.visibility.hidden_from = rays::camera;
    }
}

/// All integrators converge on one picture, so only their limits are read.
void read_integrator(Plugin& outer, std::size_t first_object, Context& context) {
    const std::vector<Plugin*> wrapped = outer.children("integrator");
    Plugin& integrator = wrapped.empty() ? outer : *wrapped.front();
    if (is_among(integrator.kind, {"aov", "depth"})) {
        refuse(integrator.where, fmt::format("the integrator \"{}\" alone", integrator.kind));
    }
    if (!is_among(integrator.kind, {"path", "volpath", "volpathmis", "ptracer", "direct", "prb",
                                    "prb_basic", "prbvolpath", "volpath_simple", "bdpt"})) {
        context.warn(integrator.where, fmt::format("the integrator {} is taken as a path tracer",
                                                   quoted_word(integrator.kind)));
    }
    // Mitsuba counts a path's segments.
    const int depth = integrator.kind == "direct"
                          ? 2
                          : integrator.integer("max_depth", -1, {-1, largest_number, "-1 or more"});
    if (depth == 0) integrator.require("max_depth").fail("is 0, so the picture would be black");
    if (depth > 0) context.scene.render.max_bounces = depth - 1;
    if (integrator.boolean("hide_emitters", false)) hide_emitters(context.scene, first_object);
}

void read_scene_plugin(Plugin& root, Context& context) {
    const std::size_t first_object = context.scene.objects.size();
    Textures textures(context);
    Media media(textures);
    Shapes shapes(textures, media);
    const std::vector<Plugin*> sensors = root.children("sensor");
    if (!sensors.empty()) read_sensor(*sensors.front(), context, media);
    for (Plugin* shape : root.children("shape")) shapes.add(*shape);
    for (Plugin* emitter : root.children("emitter")) {
        // This waits for a shape to refer to it.
        if (emitter->kind == "area") continue;
        if (auto light = read_emitter(*emitter, textures, media))
            context.scene.lights.push_back(std::move(*light));
    }
    if (Plugin* integrator = root.child("integrator"))
        read_integrator(*integrator, first_object, context);
    for (const std::string_view tag :
         {"bsdf", "texture", "medium", "phase", "volume", "film", "sampler", "rfilter"})
        root.children(tag);
    root.ignore({"embree_use_robust_intersections", "allow_thread_reordering"});
    root.check_all_used();
    shapes.finish();
    if (!sensors.empty()) warn_of_other_view(*sensors.front(), context);
}

}  // namespace
}  // namespace mitsuba

model::Scene read_mitsuba(const std::filesystem::path& file,
                          std::span<const std::string> definitions, model::Scene start) {
    mitsuba::Context context(file);
    model::Scene& scene = context.scene = std::move(start);
    scene.up = {0, 1, 0};
    scene.film.exposure = 1;
    scene.render.conserves_energy = false;
    scene.render.nests_solids = false;
    scene.render.invents_coordinates = true;
    std::deque<mitsuba::Plugin> plugins = mitsuba::read_document(file, definitions, context);
    mitsuba::read_scene_plugin(plugins.front(), context);
    return std::move(scene);
}

}  // namespace balmer::import
