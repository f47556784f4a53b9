#pragma once

#include <variant>

#include "balmer/light/area_light.hpp"
#include "balmer/light/indoor_sky.hpp"
#include "balmer/light/light_tree.hpp"
#include "balmer/light/picture_light.hpp"
#include "balmer/light/point_light.hpp"
#include "balmer/sampling/sobol.hpp"

namespace balmer {

using LocalLight = std::variant<AreaLight, TriangleLight, SphereLight, PointLight, SpotLight,
                                PictureLight, PointLuminaire>;
static_assert(is_core_variant<LocalLight>);

/// None has a probability of zero.
struct LightChoice {
    std::uint32_t index = 0;
    float probability = 0;
    bool is_far = false;
};

/// All of a scene's lights, and the choice among them.
struct Lights {
    Table<LocalLight> local;
    std::span<const FarLight> far;
    /// Over the far lights and then the local ones together. Empty if none is worth sampling.
    Distribution choice;
    LightTree tree;
    /// The windows of the room that is lit, if they are known.
    std::span<const Opening> openings;

    /// The light that a triangle belongs to, given that of its mesh's first.
    Id<LocalLight> of(Id<LocalLight> first, std::uint32_t triangle) const {
        const Id<LocalLight> own{first.index + triangle};
        const auto* plain = std::get_if<TriangleLight>(&local[own]);
        return {own.index -
                (plain != nullptr && plain->part == TriangleLight::Part::second_half ? 1 : 0)};
    }

    LightChoice choose(const Receiver& receiver, float u) const {
        if (choice.shares.empty()) return {};
        const Choice group = far.empty() ? Choice{0, 1, u} : choice.sample(u);
        if (group.index < far.size()) return {group.index, group.probability, true};
        const Maybe<Choice> light = tree.sample(receiver, group.remainder);
        return light ? LightChoice{light->index, group.probability * light->probability}
                     : LightChoice{};
    }

    /// Its weight and density include the choice of light.
    Maybe<LightSample> sample(LightChoice chosen, const LightQuery& query, Vec2f u) const {
        if (!(chosen.probability > 0)) return std::nullopt;
        const auto with_choice = [&](const Maybe<LightSample>& own) -> Maybe<LightSample> {
            if (!own) return std::nullopt;
            return LightSample{own->direction,
                               own->end,
                               own->weight / chosen.probability,
                               own->pdf * chosen.probability,
                               own->light_group,
                               own->cosine,
                               chosen.index,
                               chosen.probability};
        };
        if (chosen.is_far) return with_choice(sample_far(far[chosen.index], query, u));
        return match(local[{chosen.index}], [&](const auto& light) {
            return with_choice(balmer::sample(light, query, u));
        });
    }

    /// That with which `choose` gives this light.
    float chance_of(Id<LocalLight> id, const Receiver& receiver) const {
        return probability(far.size()) * tree.probability(receiver, id.index);
    }

    /// The density with which the light, once chosen, gives a point that a ray has hit.
    float pdf(Id<LocalLight> id, const LightQuery& query, const ShapeLocation& location,
              const SurfacePoint& point) const {
        return match(
            local[id],
            [&](const AreaLight& area) { return balmer::pdf(area, query, location, point); },
            [&](const TriangleLight& triangle) {
                return balmer::pdf(triangle, query.from, point.position);
            },
            [&](const SphereLight& sphere) { return balmer::pdf(sphere, query, location, point); },
            [](const PointLight&) { return 0.0F; }, [](const SpotLight&) { return 0.0F; },
            [](const PictureLight&) { return 0.0F; }, [](const PointLuminaire&) { return 0.0F; });
    }

    Maybe<FarRadiance> seen(std::size_t far_index, const LightQuery& query, Vec3f direction) const {
        return match(far[far_index],
                     [&](const auto& light) { return balmer::seen(light, query, direction); });
    }

    float far_probability(std::size_t far_index) const { return probability(far_index); }

    /// The density with which a far light, once chosen, gives the ray. `own_pdf` is from `seen`.
    float far_pdf(std::size_t far_index, const Segment& ray, float own_pdf) const {
        return openings.empty() ? own_pdf : indoor_pdf(far[far_index], openings, ray, own_pdf);
    }

private:
    Maybe<LightSample> sample_far(const FarLight& light, const LightQuery& query, Vec2f u) const {
        return openings.empty() ? balmer::sample(light, query, u)
                                : sample_indoors(light, openings, query, u);
    }

    float probability(std::size_t index) const {
        return choice.shares.empty() ? 0 : choice.probability(index);
    }
};

}  // namespace balmer
