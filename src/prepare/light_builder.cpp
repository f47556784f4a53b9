#include "light_builder.hpp"

#include <algorithm>
#include <numeric>

#include "balmer/light/emitter_point.hpp"
#include "balmer/model/sky_formula.hpp"
#include "balmer/sampling/warps.hpp"
#include "balmer/spectrum/cie.hpp"

#include "area_lights.hpp"
#include "dome_builder.hpp"
#include "light_tree_builder.hpp"
#include "medium_builder.hpp"
#include "shape_builder.hpp"
#include "sky_survey.hpp"

namespace balmer {
namespace {

Bitmap settings_for(SphereLayout layout) {
    // An equal-area map's edges fold onto themselves, and pbrt shows its texels unblended.
    if (layout == SphereLayout::latitude_longitude) return {.wrap_y = Wrap::clamp};
    return {.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp, .interpolate = false};
}

/// The integral over all directions of the luminance of the light's picture.
double solid_angle_of(const PictureLight& light, const Palette& palette) {
    const Vec2i size = palette.bitmaps[light.bitmap].size;
    const Vec2i steps{std::clamp(2 * size.x, 256, 1024), std::clamp(2 * size.y, 256, 1024)};
    double total = 0;
    for (int i = 0; i < steps.x * steps.y; ++i) {
        const int row = i / steps.x;
        const Vec2f position{(i % steps.x + 0.5F) / steps.x, (row + 0.5F) / steps.y};
        Vec3f local = direction_at(light.layout, position);
        float density = solid_angle_density(light.layout, local);
        if (light.slide) {
            const Vec2f across = (position * 2 - Vec2f{1, 1}) * *light.slide;
            local = normalize(Vec3f{across.x, across.y, 1});
            density = 4 * light.slide->x * light.slide->y * local.z * square(local.z);
        }
        total +=
            xyz_from_rec709
                .vector(cast<double>(light.texel_towards(palette, light.frame.from_local(local))))
                .y *
            density;
    }
    return total / steps.x / steps.y;
}

/// Turns weights into shares. None are left if all are zero.
void finish_shares(std::vector<float>& shares) {
    shares.push_back(0);
    if (accumulate_shares(shares) == 0) shares.clear();
}

}  // namespace

void LightBuilder::add(const model::Light& light, const Transformd& render_from_light, Vec3d up) {
    const Transformd& pose = render_from_light;
    Framed frame = Framed::about(normalize(pose.z), pose.x);
    if (pose.determinant() < 0) frame.y = -frame.y;
    const Placement place{cast<float>(pose.origin),
                          {cast<float>(frame.x), cast<float>(frame.y), cast<float>(frame.z)},
                          light.where,
                          Enclosure(lowered(light.medium)),
                          is_ground(light, up)};
    match(light.kind, [&](const auto& kind) { lower(kind, place); });
}

void LightBuilder::add(Object& object, const model::Emission& emission, Motion motion) {
    auto& emissive = std::get<Emissive>(object.material);
    const Geometry geometry = arrays_.geometry();
    const std::vector<double> areas = areas_of(object.shape, geometry);
    const double spread_per_area = std::numbers::pi * (emissive.two_sided ? 2 : 1);
    emissive.radiance = spectra_.add_emission(
        emission, spread_per_area * std::accumulate(areas.begin(), areas.end(), 0.0));
    object.first_light = {static_cast<std::uint32_t>(arrays_.local_lights.size())};
    for (const auto& [light, area] :
         area_lights_of({object.shape, 0, motion, emissive}, areas, geometry)) {
        add_local(light, emissive.radiance, spread_per_area * area,
                  {Enclosure(object.boundary.outside), Enclosure(object.boundary.inside)});
    }
}

void LightBuilder::lower(const model::PointLight& light, const Placement& place) {
    check_reach({place.position, place.position}, place.where);
    const PointLight point{place.position,
                           spectra_.add_emission(light.emission, 4 * std::numbers::pi)};
    add_local(point, point.intensity, 4 * pi, {place.enclosure});
}

void LightBuilder::lower(const model::SpotLight& light, const Placement& place) {
    check_reach({place.position, place.position}, place.where);
    SpotLight spot{{place.position},
                   place.frame.z,
                   cap_height_of_degrees(light.inner_degrees),
                   cap_height_of_degrees(light.outer_degrees),
                   light.is_quadratic};
    spot.point.intensity = spectra_.add_emission(light.emission, spot.solid_angle());
    add_local(spot, spot.point.intensity, spot.solid_angle(), {place.enclosure});
}

void LightBuilder::lower(const model::GoniometricLight& light, const Placement& place) {
    check_reach({place.position, place.position}, place.where);
    const Id<Bitmap> bitmap = bitmaps_.add(light.file, {}, settings_for(light.layout));
    pictures_.push_back({local_.size(), &light.emission});
    add_local(PictureLight{{place.position}, place.frame, bitmap, std::nullopt, light.layout}, {},
              0, {place.enclosure});
}

void LightBuilder::lower(const model::ProjectorLight& light, const Placement& place) {
    check_reach({place.position, place.position}, place.where);
    const Id<Bitmap> bitmap =
        bitmaps_.add(light.file, {}, {.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp});
    pictures_.push_back({local_.size(), &light.emission, light.fov_degrees});
    add_local(PictureLight{{place.position}, place.frame, bitmap, {}, {}, light.is_even}, {}, 0,
              {place.enclosure});
}

void LightBuilder::lower(const model::DistantLight& light, const Placement& place) {
    // A float direction cannot resolve a smaller disc.
    constexpr float smallest_cap = 1e-10F;
    const float cap = cap_height_of_degrees(light.diameter_degrees / 2);
    const DistantLight distant{place.frame.z, cap < smallest_cap ? 0 : cap,
                               spectra_.add_emission(light.emission, 0)};
    add_far(distant, distant.irradiance, true);
}

void LightBuilder::lower(const model::UniformEnvironment& sky, const Placement& place) {
    model::Emission even = sky.emission;
    if (even.unit == model::Unit::lux) even.amount /= std::numbers::pi;
    lower(model::GradientEnvironment{even, even, even}, place);
}

void LightBuilder::lower(const model::GradientEnvironment& sky, const Placement& place) {
    const GradientSky gradient{place.frame.z, spectra_.add_emission(sky.zenith, 0),
                               spectra_.add_emission(sky.horizon, 0),
                               spectra_.add_emission(sky.nadir, 0)};
    add_far(gradient, gradient.zenith, false);
}

void LightBuilder::lower(const model::ImageEnvironment& sky, const Placement& place) {
    const Emission white =
        spectra_.add_emission({model::RgbSpectrum{}, sky.unit, sky.amount, place.where}, 0);
    skies_.push_back({arrays_.far_lights.size(), &sky});
    add_far(ImageSky{place.frame, sky.layout, bitmaps_.add(sky.file, {}, settings_for(sky.layout)),
                     white},
            white, true);
}

void LightBuilder::lower(const model::Sky& sky, const Placement& place) {
    const DomeSky dome = add_dome(sky, place.frame, arrays_, spectra_);
    // Like a sky's own ground, it is too even to be worth shadow rays.
    add_far(dome, dome.irradiance, !place.is_ground);
    if (sky.sun.amount == 0) return;
    Placement sun = place;
    sun.frame = Framef::about(normalize(place.frame.from_local(dome.sun)));
    lower(model::DistantLight{sky.sun, model::sun_diameter_degrees}, sun);
}

void LightBuilder::add_local(const LocalLight& light, const Emission& emission, double spread,
                             const LightSurroundings& surroundings) {
    arrays_.local_lights.push_back(light);
    arrays_.surroundings.push_back(surroundings);
    local_.push_back({emission, spread > 0 ? spectra_.photometric(emission) * spread : 0});
}

void LightBuilder::add_far(const FarLight& light, const Emission& emission, bool is_sampled) {
    arrays_.far_lights.push_back(light);
    far_.push_back({emission, is_sampled ? spectra_.photometric(emission) : 0});
}

void LightBuilder::finish_sky(const PendingSky& pending) {
    auto& sky = std::get<ImageSky>(arrays_.far_lights[pending.index]);
    const model::ImageFile& file = pending.source->file;
    const Bitmap& bitmap = arrays_.bitmaps[sky.bitmap.index];
    if (sky.layout == SphereLayout::equal_area && bitmap.size.x != bitmap.size.y) {
        throw InputError(file.where, "an equal-area environment map must be square");
    }
    const SkySurvey& survey =
        arrays_.sky_surveys.emplace_back(survey_sky(arrays_.texels(), bitmap, sky.layout));
    if (pending.source->unit == model::Unit::lux) {
        const double lux =
            lux_from_sky(arrays_.texels(), bitmap, sky.layout, cast<float>(pending.source->zenith));
        if (!(lux > 0)) {
            throw InputError(file.where,
                             "the picture is black above the horizon, so it cannot give any lux");
        }
        sky.white.tint.scale /= static_cast<float>(lux);
    }
    far_[pending.index].weight = spectra_.photometric(sky.white) * survey.highlight_lux;
    sky.distribution = {survey.shares, bitmap.size, survey.guides};
}

void LightBuilder::finish_picture(const PendingPicture& pending) {
    auto& light = std::get<PictureLight>(arrays_.local_lights[pending.index]);
    if (pending.fov_degrees) {
        const Vec2i size = arrays_.bitmaps[light.bitmap.index].size;
        light.slide =
            cast<float>(cast<double>(size) *
                        (std::tan(radians(*pending.fov_degrees) / 2) / std::min(size.x, size.y)));
    }
    const double solid_angle = solid_angle_of(light, arrays_.palette());
    light.point.intensity = spectra_.add_emission(*pending.emission, solid_angle);
    local_[pending.index] = {light.point.intensity,
                             spectra_.photometric(light.point.intensity) * solid_angle};
}

/// The local lights together get as many as each far one.
void LightBuilder::share_shadow_rays() {
    std::vector<double> fluxes(local_.size());
    std::ranges::transform(local_, fluxes.begin(), &Rating::weight);
    const double total = std::accumulate(fluxes.begin(), fluxes.end(), 0.0);
    for (const Rating& light : local_)
        spectra_.add_importance(light.emission, light.weight > 0 ? light.weight / total : 0);
    for (const Rating& light : far_) {
        arrays_.light_shares.push_back(light.weight > 0 ? 1 : 0);
        spectra_.add_importance(light.emission, 1);
    }
    arrays_.light_shares.push_back(total > 0 ? 1 : 0);
    finish_shares(arrays_.light_shares);
    build_light_tree(arrays_, fluxes);
}

/// Half go by the flux that each light sends to the targets. The other half go to the lights that
/// no camera path can hit, if there are any, since nothing else finds their caustics.
void LightBuilder::share_aimed_paths() {
    if (arrays_.targets.empty()) return;
    std::vector<double> fluxes;
    std::vector<bool> is_sharp;
    for (std::size_t i = 0; i < local_.size(); ++i) {
        const EmitterPoint emitter =
            sample_emitter(arrays_.local_lights[i], arrays_.geometry(), 0, {0.5F, 0.5F});
        // Other points of a surface may face the targets where this one does not.
        const Beam beam =
            emitter.area > 0 ? Beam{Beam::Kind::two_sided, emitter.beam.axis} : emitter.beam;
        fluxes.push_back(local_[i].weight *
                         AimFromPoint(arrays_.targets, emitter.point.position, beam).reach() /
                         emitter.beam.size());
        is_sharp.push_back(emitter.area == 0 && fluxes.back() > 0);
    }
    for (std::size_t i = 0; i < far_.size(); ++i) {
        const auto* distant = std::get_if<DistantLight>(&arrays_.far_lights[i]);
        fluxes.push_back(far_[i].weight * AimFromAfar(arrays_.targets).reach());
        is_sharp.push_back(distant != nullptr && distant->cap == 0 && fluxes.back() > 0);
    }
    const double total = std::accumulate(fluxes.begin(), fluxes.end(), 0.0);
    const auto sharp_count =
        static_cast<double>(std::count(is_sharp.begin(), is_sharp.end(), true));
    for (std::size_t i = 0; i < fluxes.size(); ++i) {
        arrays_.aiming_shares.push_back((fluxes[i] > 0 ? fluxes[i] / total : 0) +
                                        (is_sharp[i] ? 1 / sharp_count : 0));
    }
    finish_shares(arrays_.aiming_shares);
}

void LightBuilder::share_by_power() {
    for (const Rating& light : local_) arrays_.power_shares.push_back(light.weight);
    finish_shares(arrays_.power_shares);
    for (const LocalLight& light : arrays_.local_lights) {
        arrays_.light_areas.push_back(
            sample_emitter(light, arrays_.geometry(), 0, {0.5F, 0.5F}).area);
    }
}

void LightBuilder::finish() {
    for (const PendingSky& pending : skies_) finish_sky(pending);
    for (const PendingPicture& pending : pictures_) finish_picture(pending);
    share_shadow_rays();
    share_aimed_paths();
    share_by_power();
}

}  // namespace balmer
