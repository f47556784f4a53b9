// Writes the definition of `albedo_tables`, by integrating the renderer's own GGX.

#include <cstdio>
#include <memory>

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/refractive_index.hpp"

namespace {

using namespace balmer;

constexpr int sample_count = 2048;

/// The share of the light that one visible facet sends to `wi` and no other facet stops.
float escaping(const Ggx& ggx, Vec3f wo, Vec3f wi) {
    return ggx.unmasked(wo, wi) / ggx.unmasked(wo);
}

float refracted_share(const Ggx& ggx, Vec3f wo, Vec3f normal, float eta) {
    const std::optional<Vec3f> wi = refract(wo, normal, eta);
    return wi && wi->z < 0 ? escaping(ggx, wo, *wi) : 0;
}

void integrate(AlbedoTables& tables, int roughness, int angle) {
    const float alpha = square(roughness / (AlbedoTables::roughness_nodes - 1.0F));
    const Ggx ggx = Ggx::of({alpha, alpha});
    // Exactly at the horizon, even the smoothest lobe is half masked.
    const float cosine = std::max(square(angle / (AlbedoCurve::node_count - 1.0F)), 5e-4F);
    const Vec3f wo{std::sqrt(1 - square(cosine)), 0, cosine};
    const auto add = [&](AlbedoTables::ByRoughness& table, float share) {
        table[roughness].by_angle[angle] += share / sample_count;
    };
    for (std::uint32_t i = 0; i < sample_count; ++i) {
        const Vec3f normal = roughness == 0
                                 ? Vec3f{0, 0, 1}
                                 : ggx.sample_normal(wo, draw(SampleKey::of(0, i), 0).pair);
        const Vec3f wi = reflect(wo, normal);
        const float mirror = roughness == 0 ? 1 : wi.z > 0 ? escaping(ggx, wo, wi) : 0;
        const float incidence = std::max(dot(wo, normal), 1e-6F);
        add(tables.mirror, mirror);
        for (int index = 0; index < AlbedoTables::index_nodes; ++index) {
            const float contrast =
                AlbedoTables::highest_contrast * square(index / (AlbedoTables::index_nodes - 1.0F));
            const float eta = (1 + contrast) / (1 - contrast);
            const auto scattered = [&](float ratio) {
                if (roughness == 0) return 1.0F;
                return mix(refracted_share(ggx, wo, normal, ratio), mirror,
                           fresnel_dielectric(incidence, ratio));
            };
            add(tables.reflected_outside[index], mirror * fresnel_dielectric(incidence, eta));
            add(tables.scattered_outside[index], scattered(eta));
            add(tables.scattered_inside[index], scattered(1 / eta));
        }
    }
}

/// The mean is that of the curve as it will be read, so that what is put back matches what is lost.
void print(AlbedoTables::ByRoughness& table) {
    constexpr int steps = 1024;
    for (AlbedoCurve& curve : table) {
        for (float& value : curve.by_angle) {
            value = std::min(value, 1.0F);
            std::printf("%.6f,", value);
        }
        double mean = 0;
        for (int i = 0; i < steps; ++i) {
            const float cosine = (i + 0.5F) / steps;
            mean += 2.0 * cosine * curve.at(cosine) / steps;
        }
        std::printf("%.6f,\n", mean);
    }
}

}  // namespace

int main() {
    const auto tables = std::make_unique<AlbedoTables>();
    for (int roughness = 0; roughness < AlbedoTables::roughness_nodes; ++roughness) {
        for (int angle = 0; angle < AlbedoCurve::node_count; ++angle) {
            integrate(*tables, roughness, angle);
        }
    }
    std::puts("#include \"balmer/material/albedo_tables.hpp\"");
    std::puts("const balmer::AlbedoTables balmer::albedo_tables = {");
    print(tables->mirror);
    for (auto* table :
         {&tables->reflected_outside, &tables->scattered_outside, &tables->scattered_inside}) {
        for (AlbedoTables::ByRoughness& by_roughness : *table) print(by_roughness);
    }
    std::puts("};");
}
