#include "headlight.hpp"

#include "balmer/spectrum/cie.hpp"

namespace balmer::quick {
namespace {

/// Takes a reflectance as linear between the lanes, which rise in wavelength, and level past them.
WavelengthSet daylight_response(const Spectrum& lanes_nm) {
    const Spectrum::Lanes nm = lanes_nm.lanes();
    Vec3<Spectrum> xyz{0.0F, 0.0F, 0.0F};
    for (int at = static_cast<int>(visible_from_nm); at <= visible_to_nm; ++at) {
        const auto next = static_cast<int>(std::ranges::upper_bound(nm, at) - nm.begin());
        const int below = std::max(next - 1, 0);
        const int above = std::min(next, wavelength_count - 1);
        const float t = below == above ? 0 : (at - nm[below]) / (nm[above] - nm[below]);
        const Spectrum shares = Spectrum::only(below, 1 - t) + Spectrum::only(above, t);
        const Vec3f light = cast<float>(cie_xyz(at) * cie_d65(at));
        xyz += {shares * light.x, shares * light.y, shares * light.z};
    }
    const auto channel = [&](int axis) {
        const Transformf matrix = cast<float>(rec709_from_xyz);
        const Spectrum weights =
            xyz.x * matrix.x[axis] + xyz.y * matrix.y[axis] + xyz.z * matrix.z[axis];
        return weights / sum(weights);
    };
    return {.red = channel(0), .green = channel(1), .blue = channel(2)};
}

/// The texture that gives a material nearly all of its colour, if one does.
TextureId main_texture(const Reflective& material) {
    if (const auto* kind = std::get_if<Diffuse>(&material)) return kind->reflectance;
    if (const auto* kind = std::get_if<CoatedDiffuse>(&material)) return kind->reflectance;
    if (const auto* kind = std::get_if<Principled>(&material)) return kind->base_colour;
    return {};
}

}  // namespace

Headlight::Headlight(const Scene& scene)
    : scene_(scene), sample_(scene, 0), daylight_(daylight_response(sample_.wavelengths().nm)) {
    paints_.reserve(scene.objects.size());
    for (const Object& object : scene.objects) paints_.push_back(paint_of(object));

    // The upper quartile is clear of both a black ground and the sun.
    std::array<float, 128> levels{};
    for (int i = 0; i < std::ssize(levels); ++i) {
        const Vec3f direction = sample_cap(lattice_point(i, levels.size()), 2);
        levels[i] = max_component(sample_.pixel_of(sample_.far_radiance(direction)));
    }
    std::ranges::sort(levels);
    const float typical = levels[levels.size() * 3 / 4];
    if (std::isnormal(typical)) sky_exposure_ = 0.6F / typical;
}

Headlight::Paint Headlight::paint_of(const Object& object) const {
    Paint paint;
    if (!object.needs_coordinates) paint.colour = albedo_at(object, {});
    if (const Reflective* material = scene_.surface_of(object)) {
        if (const TextureId id = main_texture(*material))
            paint.picture = std::get_if<ImageTexture>(&scene_.palette.textures[id].kind);
        if (paint.picture != nullptr && paint.picture->invert) paint.picture = nullptr;
    }
    if (const auto* lamp = std::get_if<Emissive>(&object.material)) {
        const Vec3f glow =
            sample_.pixel_of(lamp->radiance.at(scene_.palette.rows, sample_.wavelengths()));
        if (std::isnormal(max_component(glow))) paint.glow = max(glow / max_component(glow), {});
    }
    return paint;
}

[[gnu::noinline]] Vec3f Headlight::albedo_at(const Object& object,
                                             const SurfacePoint& point) const {
    const Reflective* material = scene_.surface_of(object);
    if (material == nullptr) return {};
    const Finish finish = finish_of(scene_, *material, {sample_.textures(point), {0, 0, 1}});
    constexpr float glass_shade = 0.6F;
    return daylight_.response(finish.ambient + finish.mirrored +
                              (finish.refracted + finish.straight) * glass_shade);
}

Vec3f Headlight::colour_at(const Spot& spot, Vec3f key) const {
    const Object& object = scene_.objects[spot.object];
    const Paint& paint = paints_[spot.object.index];
    Vec3f albedo = paint.colour;
    if (paint.picture != nullptr) {
        albedo = sample_.textures(spot.point).texel_of(*paint.picture) * paint.picture->scale;
    } else if (object.needs_coordinates) {
        albedo = albedo_at(object, spot.point);
    }
    // Even black things must show their shape.
    constexpr float darkest = 0.02F;
    const Vec3f normal = spot.normal();
    const float light =
        0.15F + 0.35F * std::abs(dot(normal, spot.wo)) + 0.5F * std::max(dot(normal, key), 0.0F);
    const Vec3f lit = max({darkest, darkest, darkest}, albedo) * light;
    if (!paint.glow) return lit;
    const auto& lamp = std::get<Emissive>(object.material);
    if (!lamp.shines_towards(spot.point, spot.wo)) return lit;
    if (!lamp.pattern) return *paint.glow;
    return max(lit, *paint.glow * pattern_at(lamp.pattern, spot.point));
}

[[gnu::noinline]] Vec3f Headlight::pattern_at(TextureId pattern, const SurfacePoint& point) const {
    return daylight_.response(sample_.textures(point)(pattern));
}

[[gnu::noinline]] Vec3f Headlight::background(Vec3f direction) const {
    if (sky_exposure_ == 0) return {};
    return min(sample_.pixel_of(sample_.far_radiance(direction)) * sky_exposure_, {1, 1, 1});
}

bool Headlight::is_hole(const Object& object, const SurfacePoint& point) const {
    return object.opacity && sample_.textures(point).number(object.opacity) < 0.5F;
}

}  // namespace balmer::quick
