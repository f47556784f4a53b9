#include "materials.hpp"

#include <cmath>
#include <utility>

#include <fmt/core.h>

#include "balmer/import/text.hpp"

#include "colour.hpp"

namespace balmer::import::radiance {
namespace {

using MaterialKind = decltype(model::Material::kind);

constexpr Vec3d white{1, 1, 1};

/// Radiance's smooth surfaces follow Fresnel's curve from this specularity up.
constexpr double least_fresnel_specularity = 0.017999;
/// The mean over a hemisphere of its estimate, exp(-5.85 cos) - exp(-5.85).
constexpr double mean_fresnel_estimate = 0.0544;
/// A pane of this index reflects as much, and next to nothing square on.
constexpr double index_of_fresnel_estimate = 1.13;

double share_at(const Primitive& primitive, std::size_t index) {
    const double value = primitive.reals()[index];
    if (value < 0 || value > 1)
        primitive.fail(fmt::format("has {} as real {}, which must be 0 to 1", value, index + 1));
    return value;
}

Vec3d colour_of(const Finish& finish, double highest) {
    const Vec3d colour = finish.body().triple(0) * finish.tint;
    if (!is_finite(colour) || max_component(-colour) > 0 || max_component(colour) > highest)
        finish.body().fail(fmt::format("needs a colour from 0 to {:g}", highest));
    return colour;
}

/// The shares of light that plastic, metal and trans send each way, square on.
struct Lobes {
    Vec3d matte, matte_through, straight_through, gloss;
    double roughness = 0;
    bool has_fresnel = false;
};

Lobes lobes_of(const Finish& finish, model::Scene& scene) {
    const Primitive& body = finish.body();
    const bool has_grain = body.type.ends_with('2');
    const bool transmits = body.type.starts_with("trans");
    const std::size_t shared = has_grain ? 6 : 5;
    const std::span<const double> reals = body.reals(shared + (transmits ? 2 : 0));
    const Vec3d colour = colour_of(finish, 1);
    const double specularity = share_at(body, 3);
    const double through = transmits ? share_at(body, shared) : 0;
    const double straight = transmits ? share_at(body, shared + 1) : 0;
    const Vec3d rest = colour * (1 - specularity);
    Lobes lobes{rest * (1 - through), rest * through * (1 - straight), rest * through * straight,
                (body.type.starts_with("metal") ? colour : white) * specularity,
                std::sqrt(share_at(body, 4) * share_at(body, shared - 1))};
    lobes.has_fresnel =
        !has_grain && lobes.roughness <= 1e-3 && specularity >= least_fresnel_specularity;
    if (lobes.straight_through != Vec3d{} && lobes.roughness > 0.02)
        body.fail("blurs what is seen through it, which no sheet in Balmer does");
    if (reals[4] != reals[shared - 1] && specularity > 0) {
        scene.warnings.push_back(fmt::format("{}: the highlight of {} is round, without its grain",
                                             to_string(body.where()), quoted_word(body.name)));
    }
    return lobes;
}

/// A clear coat with the same reflectance square on.
MaterialKind varnished(const Lobes& lobes) {
    const double root = std::sqrt(lobes.gloss.x);
    return model::CoatedDiffuse{.reflectance = reflectance_of(lobes.matte / (1 - lobes.gloss.x)),
                                .coat = {model::ConstantSpectrum{(1 + root) / (1 - root)}},
                                .keeps_colour = true};
}

model::Conductor gloss_of(const Lobes& lobes, double share) {
    const model::Input alpha = model::constant_input(lobes.roughness);
    const model::Input colour = reflectance_of(lobes.gloss / share);
    if (lobes.has_fresnel) return {model::NormalReflectance{colour}};
    return {.optics = model::NormalReflectance{model::constant_input(1)},
            .roughness = {alpha, alpha, 1},
            .tint = colour};
}

/// Of index 1, it reflects nothing.
model::Pane clear_sheet(Vec3d colour, double ior = 1) {
    model::Pane sheet{model::ConstantSpectrum{ior}};
    if (colour != white) sheet.transmittance = reflectance_of(colour);
    return sheet;
}

/// Builds a mix from parts, each with its share of the whole.
class Blend {
public:
    Blend(model::Scene& scene, SourceLocation where) : scene_(scene), where_(std::move(where)) {}

    void add(MaterialKind part, double share) {
        if (total_ == 0) {
            whole = std::move(part);
        } else {
            const model::MaterialId first = append(scene_.materials, {{}, whole, where_});
            const model::MaterialId second =
                append(scene_.materials, {{}, std::move(part), where_});
            whole = model::mix_of(scene_.materials, first, second,
                                  model::constant_input(share / (total_ + share)), where_);
        }
        total_ += share;
    }

    MaterialKind whole = model::Diffuse{model::constant_input(0)};

private:
    model::Scene& scene_;
    SourceLocation where_;
    double total_ = 0;
};

MaterialKind blended(Lobes lobes, model::Scene& scene, const SourceLocation& where) {
    if (lobes.has_fresnel) lobes.matte_through = lobes.matte_through * (1 - mean_fresnel_estimate);
    // A conductor whitens towards grazing by what it absorbs. With the largest share that it can
    // have, that comes to Radiance's Fresnel term.
    const double straight = max_component(lobes.straight_through);
    const double most_gloss = 1 - straight - max_component(lobes.matte + lobes.matte_through);
    const double gloss = std::max(max_component(lobes.gloss), lobes.has_fresnel ? most_gloss : 0);
    const double matte = 1 - straight - gloss;

    Blend blend(scene, where);
    if (matte > 1e-9 && lobes.matte_through == Vec3d{}) {
        blend.add(model::Diffuse{reflectance_of(lobes.matte / matte)}, matte);
    } else if (matte > 1e-9) {
        blend.add(model::Translucent{reflectance_of(lobes.matte / matte),
                                     reflectance_of(lobes.matte_through / matte)},
                  matte);
    }
    if (gloss > 0) blend.add(gloss_of(lobes, gloss), gloss);
    const double ior = lobes.has_fresnel ? index_of_fresnel_estimate : 1;
    if (straight > 0) blend.add(clear_sheet(lobes.straight_through / straight, ior), straight);
    return blend.whole;
}

MaterialKind scattering_of(const Finish& finish, model::Scene& scene) {
    const Lobes lobes = lobes_of(finish, scene);
    // That of a coat of index 4.
    constexpr double most_varnish = 0.36;
    if (finish.body().type == "plastic" && lobes.has_fresnel && lobes.gloss.x <= most_varnish)
        return varnished(lobes);
    return blended(lobes, scene, finish.body().where());
}

double index_at(const Primitive& primitive, std::size_t index) {
    const double ior = primitive.reals()[index];
    if (ior < 1 || ior > 10) primitive.fail("needs a refractive index from 1 to 10");
    return ior;
}

/// Radiance gives the share that survives one crossing, and a pane has that of the whole.
MaterialKind pane_of(const Finish& finish) {
    const Primitive& body = finish.body();
    const bool has_index = body.real_count == 4;
    body.reals(has_index ? 4 : 3);
    double ior = has_index ? index_at(body, 3) : 1.52;
    const double face = square((ior - 1) / (ior + 1));
    const Vec3d inner = colour_of({.material = finish.material}, 1.1);
    Vec3d whole = finish.tint;
    for (int i = 0; i < 3; ++i)
        whole[i] *= square(1 - face) * inner[i] / (1 - square(face * inner[i]));
    whole = min(max(whole, Vec3d{}), white);
    // A transmissivity above 1 is how coated glass is given, and that reflects less.
    if (const double most = max_component(whole); most > 0)
        ior = std::min(ior, (1 + std::sqrt(1 - square(most))) / most);
    return model::Pane{model::ConstantSpectrum{ior}, reflectance_of(whole)};
}

model::Material dielectric_of(const Finish& finish, model::Scene& scene) {
    const Primitive& body = finish.body();
    const double hartmann_nm = body.reals(5)[4];
    const double ior = index_at(body, 3);
    if (std::abs(hartmann_nm) > 100) body.fail("needs a Hartmann constant from -100 to 100");
    model::TableSpectrum dispersion;
    for (int nm = 360; nm <= 830; nm += 10)
        dispersion.points.push_back({static_cast<double>(nm), ior + hartmann_nm / nm});
    model::Material material{
        .kind = model::Glass{hartmann_nm == 0 ? model::Spectrum(model::ConstantSpectrum{ior})
                                              : dispersion}};
    Vec3d depth = colour_of(finish, 1);
    if (depth == white) return material;
    for (int i = 0; i < 3; ++i) depth[i] = -std::log(std::max(depth[i], 1e-30));
    material.interior =
        append(scene.media,
               {.absorption = is_grey(depth) ? model::Spectrum(model::ConstantSpectrum{depth.x})
                                             : model::rgb_unbounded(depth),
                .scale = 1 / length(finish.material->world_from_script.x),
                .where = body.where()});
    return material;
}

}  // namespace

bool is_emitter(const Primitive& material) {
    return is_among(material.type, {"light", "glow", "illum", "spotlight"});
}

Vec3d radiance_of(const Finish& finish) {
    const Primitive& body = finish.body();
    const bool is_glow = body.type == "glow";
    const std::span<const double> reals = body.reals(is_glow                    ? 4
                                                     : body.type == "spotlight" ? 7
                                                                                : 3);
    if (is_glow && reals[3] < 0)
        body.fail("is to be seen but to light nothing, which Balmer cannot do; give a radius of 0");
    return colour_of(finish, 1e15);
}

Finish Materials::alternate_of(Finish finish) {
    for (int depth = 1; finish.material != nullptr; ++depth) {
        const Primitive& body = finish.body();
        if (!is_among(body.type, {"mirror", "illum"}) || body.string_count == 0) break;
        const std::string_view alternate = body.strings()[0];
        if (body.type == "illum" && alternate == "void") break;
        if (body.type == "illum" && !std::exchange(has_warned_of_illum_, true)) {
            scene_.warnings.push_back(
                to_string(body.where()) +
                ": an illum becomes the material that it names, so what lights it must be there");
        }
        model::check_mix_depth(depth, body.where());
        finish = modifiers_.finish_of(alternate, body, finish.material->place);
    }
    return finish;
}

model::MaterialId Materials::material_of(const Finish& finish, int depth) {
    const Primitive& body = finish.body();
    if (finish.pattern != nullptr)
        finish.pattern->primitive->fail("cannot modify " + quoted_word(finish.name) + " here");
    // A dielectric's colour is per unit of length, and a mix's parts depend on its place.
    const double variant = body.type == "dielectric" ? length(finish.material->world_from_script.x)
                           : body.type == "mixfunc"  ? static_cast<double>(finish.material->place)
                                                     : 0;
    const std::tuple key{&body, finish.name,
                         std::array{finish.tint.x, finish.tint.y, finish.tint.z, variant}};
    if (const auto found = known_.find(key); found != known_.end()) return found->second;
    model::Material material = lower(finish, depth);
    material.name = finish.name;
    material.where = body.where();
    return known_[key] = append(scene_.materials, std::move(material));
}

model::Material Materials::lower(const Finish& finish, int depth) {
    const Primitive& body = finish.body();
    if (body.type == "mixfunc") return lower_mix(finish, depth + 1);
    if (body.type == "glass") return {.kind = pane_of(finish)};
    if (body.type == "dielectric") return dielectric_of(finish, scene_);
    if (body.type == "mirror") {
        body.reals(3);
        return {.kind = model::Mirror{reflectance_of(colour_of(finish, 1))}};
    }
    if (!is_emitter(body)) return {.kind = scattering_of(finish, scene_)};
    const Vec3d radiance = radiance_of(finish);
    if (radiance == Vec3d{}) return {.kind = model::Diffuse{model::constant_input(0)}};
    return {.kind = model::Emissive{emission_of(radiance, model::Unit::luminance, body.where())}};
}

model::Material Materials::lower_mix(const Finish& finish, int depth) {
    const Primitive& body = finish.body();
    model::check_mix_depth(depth, body.where());
    const std::optional<double> amount =
        body.string_count >= 4 ? constant_of(body.strings()[2], body) : std::nullopt;
    if (!amount) body.fail("needs two modifiers, a constant share and a file as its strings");
    const auto part_of = [&](std::string_view name) {
        Finish part = alternate_of(modifiers_.finish_of(name, body, finish.material->place));
        if (part.material == nullptr)
            return append(scene_.materials, {{}, clear_sheet(white), body.where()});
        part.tint = part.tint * finish.tint;
        return material_of(part, depth);
    };
    const model::MaterialId foreground = part_of(body.strings()[0]);
    const model::MaterialId background = part_of(body.strings()[1]);
    return {.kind =
                model::mix_of(scene_.materials, background, foreground,
                              model::constant_input(std::clamp(*amount, 0.0, 1.0)), body.where())};
}

}  // namespace balmer::import::radiance
