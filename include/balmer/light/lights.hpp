#pragma once

#include <variant>

#include "balmer/light/area_light.hpp"
#include "balmer/light/far_light.hpp"
#include "balmer/light/light_tree.hpp"
#include "balmer/light/picture_light.hpp"
#include "balmer/light/point_light.hpp"
#include "balmer/sampling/sobol.hpp"

namespace balmer {

using LocalLight =
    std::variant<AreaLight, TriangleLight, SphereLight, PointLight, SpotLight, PictureLight>;
static_assert(is_core_variant<LocalLight>);

/// All of a scene's lights, and the choice among them.
struct Lights {
    Table<LocalLight> local;
    std::span<const FarLight> far;
    /// Over the far lights and then the local ones together. Empty if none is worth sampling.
    Distribution choice;
    LightTree tree;

    /// Its weight and density include the choice of light.
    std::optional<LightSample> sample(const LightQuery& query, const Sample& u) const {
        if (choice.shares.empty()) return std::nullopt;
        const Choice group = far.empty() ? Choice{0, 1, u.third} : choice.sample(u.third);
        if (group.index < far.size()) {
            return chosen(balmer::sample(far[group.index], query, u.pair), 0, group.probability);
        }
        const std::optional<Choice> light = tree.sample({query.from, query.normal}, group.remainder);
        if (!light) return std::nullopt;
        return chosen(match(local[{light->index}], [&](const auto& kind) { return balmer::sample(kind, query, u.pair); }),
                      light->index, group.probability * light->probability);
    }

    /// The density with which `sample` gives a point that a ray has hit.
    float pdf(Id<LocalLight> id, const LightQuery& query, const ShapeLocation& location,
              const SurfacePoint& point) const {
        const float chance = probability(far.size()) * tree.probability({query.from, query.normal}, id.index);
        if (chance == 0) return 0;
        const float density = match(
            local[id],
            [&](const AreaLight& area) { return balmer::pdf(area, query, location, point); },
            [&](const TriangleLight& triangle) {
                return balmer::pdf(triangle, query.from, point.position);
            },
            [&](const SphereLight& sphere) { return balmer::pdf(sphere, query, location, point); },
            [](const PointLight&) { return 0.0F; }, [](const SpotLight&) { return 0.0F; },
            [](const PictureLight&) { return 0.0F; });
        return chance * density;
    }

    std::optional<FarRadiance> seen(std::size_t far_index, const LightQuery& query,
                                    Vec3f direction) const {
        return match(far[far_index],
                     [&](const auto& light) { return balmer::seen(light, query, direction); });
    }

    float far_probability(std::size_t far_index) const {
        return probability(far_index);
    }

private:
    static std::optional<LightSample> chosen(std::optional<LightSample> sample, std::uint32_t light, float probability) {
        if (!sample) return sample;
        sample->weight *= 1 / probability;
        sample->pdf *= probability;
        sample->light = light;
        return sample;
    }

    float probability(std::size_t index) const {
        return choice.shares.empty() ? 0 : choice.probability(index);
    }
};

}  // namespace balmer
