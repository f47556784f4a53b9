#include "shadow_catcher.hpp"

#include "balmer/film/layers.hpp"
#include "balmer/image/layers.hpp"

namespace balmer {
namespace {

/// A channel that is empty or out of gamut takes the ratio of the three together.
Vec3d ratio_of(Vec3d changed, Vec3d plain) {
    const double total = dot(abs(plain), {1, 1, 1});
    if (!(total > 0)) return {1, 1, 1};
    Vec3d ratio;
    for (int i = 0; i < 3; ++i) {
        ratio[i] = plain[i] > 1e-3 * total ? std::max(changed[i] / plain[i], 0.0)
                                           : dot(abs(changed), {1, 1, 1}) / total;
    }
    return ratio;
}

/// A surface with a glowing pattern, such as a product with an emissive map, is no lamp.
bool is_lamp(const Object& object) {
    const auto* emissive = std::get_if<Emissive>(&object.material);
    return emissive != nullptr &&
           !(emissive->pattern && emissive->surface && object.visibility.is_shown());
}

}  // namespace

bool ShadowCatcher::is_needed_by(const Scene& scene) {
    return scene.has_ray_rules && std::ranges::any_of(scene.objects, [](const Object& object) {
               return object.visibility.matte == Matte::shadow_catcher;
           });
}

// Holdouts and lamps are taken to be in the photograph already.
ShadowCatcher::View::View(const Scene& whole, const Accelerator& accelerator,
                          const PixelRegion& region, bool has_others)
    : scene(whole),
      objects(whole.objects.begin(), whole.objects.end()),
      film(region),
      tracer(region) {
    for (Object& object : objects) {
        Visibility& visibility = object.visibility;
        if (visibility.matte == Matte::shadow_catcher) {
            visibility.matte = Matte::none;
        } else if (visibility.matte == Matte::none) {
            const bool stays = has_others || is_lamp(object);
            visibility.hidden_from |= rays::camera;
            if (stays) continue;
            visibility.hidden_from = rays::all;
            object.boundary = {};
        }
    }
    scene.objects = objects;
    scene.has_see_through = true;
    surroundings = find_enclosures(scene, accelerator);
}

ShadowCatcher::ShadowCatcher(const PreparedScene& prepared, const Scene& scene,
                             const Accelerator& accelerator)
    : with_others_(scene, accelerator, prepared.frame().region, true),
      alone_(scene, accelerator, prepared.frame().region, false),
      coverage_(prepared, {}) {}

RenderCounts ShadowCatcher::trace(const Round& round) {
    RenderCounts counts;
    for (View* view : {&with_others_, &alone_}) {
        const FrameTracer::Yield yield =
            view->tracer.trace({.scene = view->scene,
                                .accelerator = round.accelerator,
                                .seed = round.seed,
                                .first_sample = round.first_sample,
                                .sample_count = round.sample_count,
                                .patience = round.patience,
                                .light_paths = {.guide = round.light_paths.guide},
                                .moves_effort = false,
                                .passes = view == &alone_ ? &coverage_ : nullptr,
                                .part = round.part,
                                .total_samples = round.total_samples,
                                .alarm = round.alarm},
                               view->film, [](std::uint64_t) {});
        counts += yield.camera;
        counts += yield.guided;
    }
    return counts;
}

void ShadowCatcher::develop(image::Picture& picture, bool is_part) const {
    using image::LayerKind;
    const std::size_t count = picture.pixels.size();
    picture.layers.push_back(
        {std::string(image::foreground_layer), LayerKind::data, {{"A", picture.alpha}}});
    picture.layers.push_back(layer_of(
        std::string(image::shadow_ratio_layer), LayerKind::reflectance, "RGB", count,
        [&](std::size_t i) {
            return mix(Vec3d{1, 1, 1}, ratio_of(with_others_.film.value(i), alone_.film.value(i)),
                       double{coverage_.surfaces.alpha_at(i)});
        }));
    image::darken_alpha_by_shadows(picture);
    if (!is_part) return;
    picture.layers.push_back(layer_of(std::string(image::shadow_weight_layer), LayerKind::data,
                                      "RGB", count,
                                      [&](std::size_t i) { return abs(alone_.film.value(i)); }));
}

}  // namespace balmer
