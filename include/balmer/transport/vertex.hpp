#pragma once

#include "balmer/material/relief.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/medium/phase.hpp"
#include "balmer/transport/path.hpp"

namespace balmer {

/// Where a path's ray ends: on a surface, or in a medium, where the point has no normal.
struct Vertex {
    SurfacePoint point;
    /// Back along the path.
    Vec3f wo;
    /// The one that BSDFs work in.
    Framef frame;
    bool from_front = true;
    bool has_relief = false;
    /// Whether it is a surface that light can go through.
    bool transmits = false;
    /// In a medium there is neither.
    const Object* object = nullptr;
    const Reflective* material = nullptr;
    const RefractiveIndex* outer_ior = nullptr;
    float anisotropy = 0;
    /// In a medium, the highest coefficient of any lane.
    float scattering = 0;

    bool is_in_medium() const { return object == nullptr; }
    bool is_wholly_sharp() const {
        return object != nullptr && object->sharpness == Sharpness::whole;
    }

    /// Sets the frame for a path that came from `direction`.
    void face(Vec3f direction) {
        wo = direction;
        if (is_in_medium()) {
            frame = Framef::about(wo);
            return;
        }
        const Vec3f normal = has_relief ? visible_normal(point, wo) : point.shading_normal;
        const float cosine = dot(wo, normal);
        from_front = !std::signbit(cosine);
        const Vec3f up = normal * std::copysign(1.0F, cosine);
        frame = object->needs_coordinates ? Framef::about(up, point.along_u) : Framef::about(up);
    }

    /// The side from which it takes light, or zero for both.
    Vec3f lit_side() const {
        if (is_in_medium() || transmits) return {};
        return point.normal * std::copysign(1.0F, dot(wo, point.normal));
    }

    /// Whether leaving by `wi` goes through the true surface.
    bool crosses(Vec3f wi) const { return dot(wo, point.normal) * dot(wi, point.normal) < 0; }

    /// How much a beam along `direction` is spread over the true surface.
    float cosine(Vec3f direction) const {
        return is_in_medium() ? 1 : std::abs(dot(direction, point.normal));
    }

    /// A density of `wi` per projected solid angle, which is nearly the same in both directions.
    float projected(float pdf, Vec3f wi) const {
        return is_in_medium() ? pdf : pdf / std::max(std::abs(dot(wi, frame.z)), 1e-6F);
    }

    Enclosure enclosure_towards(Enclosure enclosure, Vec3f wi) const {
        if (object != nullptr)
            enclosure.move_to(object->boundary, dot(wi, point.normal) > 0, crosses(wi));
        return enclosure;
    }

    Shading shading(const Palette& palette, const Wavelengths& wavelengths,
                    Transport transport) const {
        Vec3f local = frame.to_local(wo);
        local.z = std::max(local.z, 1e-6F);
        return {TextureReader::at(palette, wavelengths, point), local, from_front, transport,
                outer_ior};
    }
};

/// A vertex's BSDF, with directions in render space. A tilted shading normal can reflect a path
/// through the true surface, so what is opaque refuses those directions rather than leak light.
template <Bsdf Local>
struct Scatterer {
    const Vertex& vertex;
    const Local& bsdf;

    BsdfValue evaluate(Vec3f wi) const {
        if (!bsdf.transmits && vertex.crosses(wi)) return {};
        return bsdf.evaluate(vertex.frame.to_local(wi));
    }

    /// How much of a value for `wi` is diffuse, where the rest belongs to `lobe` or is glossy.
    Spectrum diffuse_share(Vec3f wi, const Spectrum& value, Lobe lobe) const {
        if constexpr (requires { bsdf.diffuse_part(wi); }) {
            if (lobe == Lobe::transmission) return 0.0F;
            const Spectrum part = bsdf.diffuse_part(vertex.frame.to_local(wi));
            return if_positive(value, clamp_to_unit(part / value), 0.0F);
        } else {
            return lobe == Lobe::diffuse ? 1.0F : 0.0F;
        }
    }

    Maybe<BsdfSample> sample(const Sample& u) const {
        const Maybe<BsdfSample> local = bsdf.sample(u);
        if (!local) return std::nullopt;
        const Vec3f wi =
            local->is_undeflected ? -vertex.wo : renormalize(vertex.frame.from_local(local->wi));
        if (!bsdf.transmits && vertex.crosses(wi)) return std::nullopt;
        return BsdfSample{wi,         local->weight,        local->pdf,           local->lobe,
                          local->eta, local->hero_evidence, local->is_undeflected};
    }
};

/// Calls `use` with the vertex's `Scatterer`.
template <class Use>
decltype(auto) with_scatterer(const Scene& scene, const Vertex& vertex,
                              const Wavelengths& wavelengths, Transport transport, Use&& use) {
    const auto wrap = [&]<Bsdf Local>(const Local& bsdf) {
        return use(Scatterer<Local>{vertex, bsdf});
    };
    if (vertex.is_in_medium()) return wrap(PhaseBsdf{vertex.anisotropy});
    return with_bsdf(*vertex.material, vertex.shading(scene.palette, wavelengths, transport), wrap);
}

}  // namespace balmer
