#include "light_builder.hpp"

#include <algorithm>
#include <numeric>

#include "shape_builder.hpp"
#include "sky_survey.hpp"

namespace balmer {
namespace {

float cap_of(double half_angle_degrees) {
    return static_cast<float>(2 * square(std::sin(radians(half_angle_degrees) / 2)));
}

/// Averages the stretch over a grid, which is exact unless the shape is squashed.
double area_of(const Revolved& shape) {
    constexpr int steps = 32;
    double total = 0;
    for (int i = 0; i < steps; ++i) {
        for (int j = 0; j < steps; ++j) {
            total +=
                local_area(shape, sample_position(shape, {(i + 0.5F) / steps, (j + 0.5F) / steps}));
        }
    }
    return total / square(steps);
}

/// The factor by which a transform scales, if it keeps angles.
std::optional<double> even_scale(const Transformd& t) {
    const double scale = length(t.x);
    const double distortion =
        std::abs(length(t.y) - scale) + std::abs(length(t.z) - scale) +
        (std::abs(dot(t.x, t.y)) + std::abs(dot(t.y, t.z)) + std::abs(dot(t.z, t.x))) / scale;
    return distortion < relative_error * scale ? std::optional(scale) : std::nullopt;
}

LocalLight best_form(const AreaLight& light, const Revolved& shape, const Geometry& geometry) {
    const auto* sphere = std::get_if<Sphere>(&shape.profile);
    const std::optional<double> radius = even_scale(shape.object_from_unit);
    const bool turns =
        std::ranges::any_of(light.motion.own(geometry.motion_keys), [](const Transformf& key) {
            return length(key.x - Vec3f{1, 0, 0}) + length(key.y - Vec3f{0, 1, 0}) +
                       length(key.z - Vec3f{0, 0, 1}) >
                   1e-9F;
        });
    if (sphere == nullptr || !sphere->is_whole() || shape.sweep < 1 || shape.flipped || !radius ||
        turns) {
        return light;
    }
    return SphereLight{light, cast<float>(shape.object_from_unit.origin),
                       static_cast<float>(*radius)};
}

LocalLight best_form(const AreaLight& light, double area, const Geometry& geometry) {
    if (light.emissive.pattern) return light;
    return match(
        light.shape,
        [&](const Mesh& mesh) -> LocalLight {
            if (light.motion) return light;
            const Triangle corners = triangle_of(geometry.meshes, mesh, light.triangle);
            return TriangleLight{corners, facet_of(corners), static_cast<float>(area),
                                 light.emissive};
        },
        [&](Id<Revolved> id) { return best_form(light, geometry.revolved[id], geometry); });
}

/// The area of each triangle of a mesh, or of a round shape as a whole.
std::vector<double> areas_of(const Shape& shape, const Geometry& geometry) {
    return match(
        shape,
        [&](const Mesh& mesh) {
            std::vector<double> areas(mesh.triangle_count);
            for (std::uint32_t i = 0; i < mesh.triangle_count; ++i) {
                areas[i] =
                    length(cast<double>(area_vector(triangle_of(geometry.meshes, mesh, i)))) / 2;
            }
            return areas;
        },
        [&](Id<Revolved> id) {
            const Revolved& round = geometry.revolved[id];
            const std::optional<double> scale = even_scale(round.object_from_unit);
            const double unit =
                match(round.profile, [](const auto& profile) { return profile.area(); });
            return std::vector{scale ? unit * round.sweep * square(*scale) : area_of(round)};
        });
}

}  // namespace

void LightBuilder::add(const model::Light& light, const Transformd& render_from_world) {
    const Transformd pose = render_from_world * light.world_from_light;
    Framed frame = Framed::about(normalize(pose.z), pose.x);
    if (pose.determinant() < 0) frame.y = -frame.y;
    const Placement place{cast<float>(pose.origin),
                          {cast<float>(frame.x), cast<float>(frame.y), cast<float>(frame.z)},
                          light.where};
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
    for (std::uint32_t i = 0; i < areas.size(); ++i) {
        add_local(best_form({object.shape, i, motion, emissive}, areas[i], geometry),
                  emissive.radiance, spread_per_area * areas[i]);
    }
}

void LightBuilder::lower(const model::PointLight& light, const Placement& place) {
    check_reach({place.position, place.position}, place.where);
    const PointLight point{place.position,
                           spectra_.add_emission(light.emission, 4 * std::numbers::pi)};
    add_local(point, point.intensity, 4 * pi);
}

void LightBuilder::lower(const model::SpotLight& light, const Placement& place) {
    check_reach({place.position, place.position}, place.where);
    SpotLight spot{
        {place.position}, place.frame.z, cap_of(light.inner_degrees), cap_of(light.outer_degrees)};
    spot.point.intensity = spectra_.add_emission(light.emission, spot.solid_angle());
    add_local(spot, spot.point.intensity, spot.solid_angle());
}

void LightBuilder::lower(const model::DistantLight& light, const Placement& place) {
    // A float direction cannot resolve a smaller disc.
    constexpr float smallest_cap = 1e-10F;
    const float cap = cap_of(light.diameter_degrees / 2);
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
    // An equal-area map's edges fold onto themselves, and pbrt shows its texels unblended.
    const Bitmap settings =
        sky.layout == SphereLayout::equal_area
            ? Bitmap{.wrap_x = Wrap::clamp, .wrap_y = Wrap::clamp, .interpolate = false}
            : Bitmap{.wrap_y = Wrap::clamp};
    const Emission white =
        spectra_.add_emission({model::RgbSpectrum{}, sky.unit, sky.amount, place.where}, 0);
    skies_.push_back({arrays_.far_lights.size(), &sky});
    add_far(ImageSky{place.frame, sky.layout, bitmaps_.add(sky.file, {}, settings), white}, white,
            true);
}

void LightBuilder::add_local(const LocalLight& light, const Emission& emission, double spread) {
    arrays_.local_lights.push_back(light);
    local_.push_back({emission, spectra_.photometric(emission) * spread});
}

void LightBuilder::add_far(const FarLight& light, const Emission& emission, bool is_sampled) {
    arrays_.far_lights.push_back(light);
    far_.push_back({emission, is_sampled && emission.tint.scale > 0 ? 1.0 : 0.0});
}

void LightBuilder::finish_sky(const PendingSky& pending) {
    auto& sky = std::get<ImageSky>(arrays_.far_lights[pending.index]);
    const model::ImageFile& file = pending.source->file;
    const Bitmap& bitmap = arrays_.bitmaps[sky.bitmap.index];
    if (sky.layout == SphereLayout::equal_area && bitmap.size.x != bitmap.size.y) {
        throw InputError(file.where, "an equal-area environment map must be square");
    }
    SkySurvey survey = survey_sky(arrays_.texels(), bitmap, sky.layout);
    if (pending.source->unit == model::Unit::lux) {
        if (!(survey.upward_lux > 0)) {
            throw InputError(file.where,
                             "the picture is black above the horizon, so it cannot give any lux");
        }
        sky.white.tint.scale /= static_cast<float>(survey.upward_lux);
    }
    if (!survey.has_highlights) far_[pending.index].weight = 0;
    sky.distribution = {arrays_.sky_shares.emplace_back(std::move(survey.shares)), bitmap.size};
}

void LightBuilder::finish() {
    for (const PendingSky& pending : skies_) finish_sky(pending);

    // The local lights together get as many samples as each far one. A small even share stops a
    // faint lamp from being starved where it is the only one near.
    constexpr double even_share = 0.1;
    double lumens = 0;
    for (const Rating& light : local_) lumens += light.weight;
    std::vector<float>& shares = arrays_.light_shares;
    for (const Rating& light : local_) {
        const double share = light.weight > 0 ? light.weight / lumens : 0;
        shares.push_back(share > 0 ? mix(share, 1.0 / local_.size(), even_share) : 0);
        spectra_.add_importance(light.emission, share);
    }
    for (const Rating& light : far_) {
        shares.push_back(light.weight);
        spectra_.add_importance(light.emission, 1);
    }
    shares.push_back(0);
    if (accumulate_shares(shares) == 0) shares.clear();
}

}  // namespace balmer
