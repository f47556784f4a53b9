#pragma once

#include <variant>

#include "balmer/light/area_light.hpp"
#include "balmer/light/far_light.hpp"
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
    /// Over the local lights and then the far ones. Empty if none is worth sampling.
    Distribution choice;

    /// Its weight and density include the choice of light.
    std::optional<LightSample> sample(const LightQuery& query, const Sample& u) const {
        if (choice.shares.empty()) return std::nullopt;
        const Choice chosen = choice.sample(u.third);
        const auto sample_light = [&](const auto& light) {
            return balmer::sample(light, query, u.pair);
        };
        std::optional<LightSample> result = chosen.index < local.size()
                                                ? match(local[{chosen.index}], sample_light)
                                                : sample_light(far[chosen.index - local.size()]);
        if (result) {
            result->weight *= 1 / chosen.probability;
            result->light = chosen.index;
            result->pdf *= chosen.probability;
        }
        return result;
    }

    /// The density with which `sample` gives a point that a ray has hit.
    float pdf(Id<LocalLight> id, const LightQuery& query, const ShapeLocation& location,
              const SurfacePoint& point) const {
        const float chance = probability(id.index);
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
        return probability(local.size() + far_index);
    }

private:
    float probability(std::size_t index) const {
        return choice.shares.empty() ? 0 : choice.probability(index);
    }
};

}  // namespace balmer
