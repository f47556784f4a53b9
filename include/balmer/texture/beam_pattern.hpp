#pragma once

#include "balmer/math/frame.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/texture/intensity_table.hpp"

namespace balmer {

/// The area that flat faces, tubes and ellipsoids along the axes show towards a direction.
struct Silhouette {
    /// The areas of the flat faces that look along each axis, and against it.
    Vec3f along, against;
    /// What the curved surface shows along each axis.
    Vec3f curved;

    float area_towards(Vec3f direction) const {
        return dot(along, max(direction, Vec3f{})) - dot(against, min(direction, Vec3f{})) +
               length(curved * direction);
    }
};

/// A narrow beam about an axis, over a diffuse spill. It is only a guide to choosing lights.
template <class Number>
struct BeamCore {
    /// How far the beam reaches, as 1 - cos.
    Number cap = 1;
    /// Its share of the flux.
    Number share = 0;

    /// The intensity over that of a diffuse surface with the same flux.
    Number gain(const Number& cosine) const {
        const Number reach = square(cap) + square(1 - cosine);
        return 1 - share + share * (2 * inv_pi) * cap * square(cap / reach);
    }
};

/// How one face of a luminaire shines. In a given direction every point of the luminaire has the
/// same radiance, the intensity over the area shown, so from afar it gives the table's intensity.
struct BeamPattern {
    /// The luminaire's space.
    Framef frame;
    IntensityTable table;
    float flux = 1;
    /// Of all the faces together. A point shows an area of 1.
    Silhouette silhouette;
    /// Keeps the radiance finite where a flat luminaire is seen edge on.
    float least_area = 0;
    /// The directions of this face's light paths, over C and gamma.
    GridDistribution directions;
    /// That of an even beam which is as concentrated as they are.
    float solid_angle = 0;
    /// About the luminaire's axis. It has a share only if this face looks that way.
    BeamCore<float> core;
    bool shines_upwards = false;

    /// For a unit of flux.
    [[gnu::noinline]] float radiance_towards(Vec3f direction) const {
        const Vec3f local = frame.to_local(direction);
        return table.at(photometric_angles(local)) /
               (flux * std::max(silhouette.area_towards(local), least_area));
    }

    [[gnu::noinline]] Vec3f sample(Vec2f u) const {
        const Vec2f place = directions.sample(u).position;
        return frame.from_local(cast<float>(photometric_direction(place.x * 360, place.y * 180)));
    }

    [[gnu::noinline]] float pdf(Vec3f direction) const {
        const Vec3f local = frame.to_local(direction);
        const float sine = std::sqrt(square(local.x) + square(local.y));
        return directions.pdf(photometric_angles(local) * Vec2f{1.0F / 360, 1.0F / 180}) /
               (2 * pi * pi * std::max(sine, 1e-6F));
    }
};

}  // namespace balmer
