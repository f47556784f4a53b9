#include "spectral_shader.hpp"

#include "balmer/material/relief.hpp"

namespace balmer::quick {
namespace {

constexpr std::size_t most_lamp_points = 64;
/// At each hit, in a scene with more than that.
constexpr int sampled_lamps = 16;

bool may_pass_light(const Scene& scene, const Object& object) {
    const Reflective* material = scene.surface_of(object);
    return object.is_see_through || object.boundary.solid ||
           object.visibility.hides_from(rays::shadow) ||
           (material != nullptr && transmits(*material));
}

/// Rays that leave the surfaces in view, as diffuse light would. They cover the whole frame, so
/// that a region is lit as the frame is.
std::vector<Segment> probes_of(const PreparedScene& prepared, const Accelerator& accelerator) {
    constexpr int count = 1024;
    const Viewpoint viewpoint = Viewpoint::of(prepared);
    std::vector<Segment> sight;
    for (int i = 0; i < count; ++i) {
        const Vec2f place = lattice_point(i, count) * cast<float>(prepared.frame().resolution);
        if (const Maybe<Segment> ray = viewpoint.ray(place)) sight.push_back(*ray);
    }
    std::vector<Hit> hits(sight.size());
    accelerator.intersect(sight, hits);
    std::vector<Segment> probes;
    for (std::uint32_t i = 0; i < hits.size(); ++i) {
        if (!hits[i].object) continue;
        const SurfacePoint point = prepared.scene().point_at(hits[i], still_time);
        const Vec3f direction =
            Framef::about(facing(point.normal, -sight[i].direction))
                .from_local(sample_cosine_hemisphere(draw(SampleKey::of(0, i), 0).pair));
        probes.push_back({point.lifted(direction), direction, still_time});
    }
    return probes;
}

}  // namespace

SpectralShader::SpectralShader(const PreparedScene& prepared, std::uint32_t number,
                               WhittedTracer& tracer, const Accelerator& accelerator)
    : scene_(prepared.scene()),
      sample_(scene_, number),
      has_clear_surfaces_(std::ranges::any_of(
          scene_.objects, [&](const Object& object) { return may_pass_light(scene_, object); })) {
    for (std::size_t i = 0; i < scene_.lights.far.size(); ++i) {
        if (const auto* sun = std::get_if<DistantLight>(&scene_.lights.far[i])) {
            suns_.push_back({sun->direction, std::nullopt,
                             sun->irradiance.at(scene_.palette.rows, sample_.wavelengths())});
        } else {
            add_to_sky(i);
        }
    }
    choose_lamp_points();
    measure_ambient(prepared, tracer, accelerator);
}

void SpectralShader::choose_lamp_points() {
    for (std::uint32_t i = 0; i < scene_.lights.local.size(); ++i) {
        const LocalLight& light = scene_.lights.local[{i}];
        const auto* triangle = std::get_if<TriangleLight>(&light);
        if (triangle != nullptr && triangle->part == TriangleLight::Part::second_half) continue;
        const auto* area = std::get_if<AreaLight>(&light);
        // One point of a tube would shine to one side only.
        const int count = area != nullptr && !std::holds_alternative<Mesh>(area->shape) ? 4 : 1;
        for (int point = 0; point < count; ++point)
            lamp_points_.push_back(
                {{i, static_cast<float>(count)}, {(point + 0.5F) / count, 0.5F}});
        if (lamp_points_.size() > most_lamp_points) return lamp_points_.clear();
    }
}

/// Even directions find the sky, and the light's own find a sun within a picture. The balance
/// heuristic joins the two.
void SpectralShader::add_to_sky(std::size_t far_index) {
    constexpr int count = 512;
    constexpr float even_pdf = 1 / (4 * pi);
    const LightQuery query = sample_.query({});
    const auto add = [&](Vec3f direction) {
        const Maybe<FarRadiance> seen = scene_.lights.seen(far_index, query, direction);
        if (!seen) return;
        const Spectrum share = seen->radiance / (pi * count * (even_pdf + seen->pdf));
        for (int axis = 0; axis < 3; ++axis)
            sky_[2 * axis + int{direction[axis] < 0}] += share * std::abs(direction[axis]);
    };
    for (int i = 0; i < count; ++i) {
        const Vec2f u = lattice_point(i, count);
        add(sample_cap(u, 2));
        if (const auto own = sample_direction(scene_.lights.far[far_index], query, u))
            add(own->direction);
    }
}

/// Each pass lights the probes' ends with the last one's result, and so adds a bounce.
void SpectralShader::measure_ambient(const PreparedScene& prepared, WhittedTracer& tracer,
                                     const Accelerator& accelerator) {
    constexpr int passes = 4;
    const std::vector<Segment> probes = probes_of(prepared, accelerator);
    if (probes.empty()) return;
    openness_ = 0;
    for (int pass = 0; pass < passes; ++pass) {
        for (std::uint32_t i = 0; i < probes.size(); ++i)
            tracer.add(probes[i], unit_float(hash(i)));
        Gathered total;
        for (const Gathered& found : tracer.trace(*this, WhittedTracer::Start::probe)) {
            if (std::isfinite(sum(found.light))) total.light += found.light;
            total.missing += found.missing;
        }
        bounced_ = total.light / static_cast<float>(probes.size());
        openness_ = total.missing / static_cast<float>(probes.size());
    }
}

void SpectralShader::add_relief(Spot& spot) const {
    if (const Id<Relief> relief = scene_.objects[spot.object].relief) {
        spot.point.shading_normal =
            tilted_normal(scene_.palette.reliefs[relief], sample_.textures(spot.point), spot.point);
    }
}

Finish SpectralShader::finish_at(const Spot& spot) const {
    const Object& object = scene_.objects[spot.object];
    const TextureReader textures = sample_.textures(spot.point);
    const Reflective* material = scene_.surface_of(object);
    const float cosine = std::clamp(std::abs(dot(spot.wo, spot.normal())), 1e-6F, 1.0F);
    const Shading shading{textures, {safe_sqrt(1 - square(cosine)), 0, cosine}, spot.is_front()};
    const Finish whole = material != nullptr ? finish_of(scene_, *material, shading) : Finish{};
    return object.opacity ? with_holes(whole, textures.reflectance(object.opacity)[0]) : whole;
}

Spectrum SpectralShader::emitted(const Spot& spot) const {
    const auto* lamp = std::get_if<Emissive>(&scene_.objects[spot.object].material);
    if (lamp == nullptr || !lamp->shines_towards(spot.point, spot.wo)) return 0.0F;
    return lamp->radiance_at(scene_.palette, sample_.wavelengths(), spot.point, spot.wo);
}

void SpectralShader::add_lights(const Spot& spot, float u, std::vector<Incidence>& lights) const {
    lights.append_range(suns_);
    const LightQuery query = sample_.query(spot.point.position);
    const auto add = [&](const LampPoint& point) {
        if ((scene_.hidden_lights[point.choice.index] & rays::diffuse) != 0) return;
        if (const Maybe<LightSample> found = scene_.lights.sample(point.choice, query, point.u))
            lights.push_back({found->direction, found->end, found->weight});
    };
    std::ranges::for_each(lamp_points_, add);
    if (!lamp_points_.empty() || scene_.lights.local.empty()) return;
    const bool takes_both_sides = may_pass_light(scene_, scene_.objects[spot.object]);
    const Receiver receiver{query.from,
                            takes_both_sides ? Vec3f{} : facing(spot.point.normal, spot.wo)};
    for (int i = 0; i < sampled_lamps; ++i) {
        const float stratum = std::min((i + u) / sampled_lamps, just_below_one);
        if (const Maybe<Choice> lamp = scene_.lights.tree.sample(receiver, stratum))
            add({{lamp->index, lamp->probability * sampled_lamps}, {lamp->remainder, 0.5F}});
    }
}

Spectrum SpectralShader::ambient(Vec3f normal) const {
    Spectrum sky = 0.0F;
    for (int axis = 0; axis < 3; ++axis)
        sky += sky_[2 * axis + int{normal[axis] < 0}] * square(normal[axis]);
    return sky * openness_ + bounced_;
}

Spectrum SpectralShader::transmittance(const Spot& spot, float distance) const {
    const Object& object = scene_.objects[spot.object];
    if (object.visibility.hides_from(rays::shadow)) return 1.0F;
    if (!may_pass_light(scene_, object)) return 0.0F;
    // An unbent ray must not be trapped by the critical angle, so it meets each face from outside.
    Spot outside = spot;
    if (!spot.is_front()) outside.wo = -spot.wo;
    const Finish finish = finish_at(outside);
    return (finish.straight + finish.refracted) * kept_on_way(spot, distance);
}

/// A ray that meets glass from behind has come through it.
Spectrum SpectralShader::kept_on_way(const Spot& spot, float distance) const {
    const Boundary& boundary = scene_.objects[spot.object].boundary;
    if (!boundary.refracts || spot.is_front()) return 1.0F;
    const Id<Medium> filling = scene_.solids[boundary.solid].medium;
    if (!filling) return 1.0F;
    const Medium& medium = scene_.media[filling];
    return exp(sample_.textures(spot.point)(medium.absorption) * (-medium.scale * distance));
}

}  // namespace balmer::quick
