// Writes the definition of `albedo_tables`, by integrating the renderer's own GGX.

#include <cstdio>
#include <memory>
#include <vector>

#include "balmer/material/albedo_tables.hpp"
#include "balmer/material/bsdf.hpp"
#include "balmer/material/fresnel.hpp"
#include "balmer/material/refractive_index.hpp"
#include "balmer/material/sheen.hpp"

namespace {

using namespace balmer;
using Curves = AlbedoTables::ByRoughness;

/// For one roughness and one direction: the mirror's, then each dielectric table's by index.
constexpr int table_count = 1 + 4 * AlbedoTables::index_nodes;
using Albedos = std::array<float, table_count>;

std::vector<Curves*> ggx_tables(AlbedoTables& tables) {
    std::vector<Curves*> all{&tables.mirror};
    for (auto* by_index : {&tables.reflected_outside, &tables.scattered_outside,
                           &tables.scattered_inside, &tables.under_coat}) {
        for (Curves& table : *by_index) all.push_back(&table);
    }
    return all;
}

/// Most axes are even in a square root.
float value_of(int node, int node_count) { return square(node / (node_count - 1.0F)); }

Vec3f direction(float cosine, float cos_azimuth) {
    // Exactly at the horizon, even the smoothest lobe is half masked.
    const float z = std::max(cosine, 5e-4F);
    const float sine = std::sqrt(1 - square(z) + 1e-12F);
    return {sine * cos_azimuth, sine * safe_sqrt(1 - square(cos_azimuth)), z};
}

Vec2f point(std::uint32_t index) {
    static const std::vector<Vec2f> points = [] {
        std::vector<Vec2f> all(4096);
        for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = draw(SampleKey::of(0, i), 0).pair;
        return all;
    }();
    return points[index];
}

/// One facet that is visible from `wo`, and the shares of its light that no other facet stops.
struct Facet {
    const Ggx& ggx;
    Vec3f wo, normal, mirrored;
    float reflected;

    Facet(const Ggx& ggx, Vec3f wo, Vec2f u)
        : ggx(ggx),
          wo(wo),
          normal(ggx.is_smooth() ? Vec3f{0, 0, 1} : ggx.sample_normal(wo, u)),
          mirrored(reflect(wo, normal)),
          reflected(mirrored.z > 0 ? escaping(mirrored) : 0) {}

    float escaping(Vec3f wi) const {
        return ggx.is_smooth() ? 1 : ggx.unmasked(wo, wi) / ggx.unmasked(wo);
    }

    float fresnel(float eta) const {
        return fresnel_dielectric(std::max(dot(wo, normal), 1e-6F), eta);
    }

    float scattered(float eta) const {
        const std::optional<Vec3f> wi = refract(wo, normal, eta);
        return mix(wi && wi->z < 0 ? escaping(*wi) : 0, reflected, fresnel(eta));
    }
};

/// The lobe of `CoatedConductorBsdf`, for a white metal.
float under_coat(const Ggx& ggx, Vec3f wo, Vec2f u, float eta) {
    const Facet facet(ggx, under_surface(wo, eta), u);
    const float turned_back =
        std::max(fresnel_dielectric(wo.z, eta),
                 fresnel_dielectric(std::max(facet.mirrored.z, 1e-6F), 1 / eta));
    return facet.reflected * (1 - turned_back);
}

Albedos integrate(const Ggx& ggx, Vec3f wo, std::uint32_t sample_count) {
    constexpr int nodes = AlbedoTables::index_nodes;
    Albedos sums{};
    for (std::uint32_t i = 0; i < sample_count; ++i) {
        const Facet facet(ggx, wo, point(i));
        sums[0] += facet.reflected;
        for (int index = 0; index < nodes; ++index) {
            const float contrast = AlbedoTables::highest_contrast * value_of(index, nodes);
            const float eta = (1 + contrast) / (1 - contrast);
            sums[1 + index] += facet.reflected * facet.fresnel(eta);
            sums[1 + nodes + index] += facet.scattered(eta);
            sums[1 + 2 * nodes + index] += facet.scattered(1 / eta);
            sums[1 + 3 * nodes + index] += under_coat(ggx, wo, point(i), eta);
        }
    }
    for (float& sum : sums) sum = std::min(sum / sample_count, 1.0F);
    return sums;
}

float sheen_albedo(float alpha, Vec3f wo) {
    constexpr std::uint32_t sample_count = 4096;
    float sum = 0;
    for (std::uint32_t i = 0; i < sample_count; ++i) {
        const Vec3f wi = sample_cap(point(i), 1);
        sum += sheen_lobe(std::max(alpha, 1e-2F), wo, wi) * wi.z;
    }
    return sum * 2 * pi / sample_count;
}

/// The mean is that of the table as it will be read, so that what is put back matches what is lost.
float mean_of(const RoughAlbedo& albedo) {
    const int turns = albedo.roughness.has_grain() ? 16 : 1;
    const int steps = 1024 / turns;
    double mean = 0;
    for (int i = 0; i < steps; ++i) {
        const float cosine = (i + 0.5F) / steps;
        for (int j = 0; j < turns; ++j) {
            mean += cosine * albedo.at(direction(cosine, std::cos(pi / 2 * (j + 0.5F) / turns)));
        }
    }
    return static_cast<float>(2 * mean / (steps * turns));
}

void fill_isotropic(AlbedoTables& tables, int roughness) {
    const float alpha = value_of(roughness, AlbedoTables::roughness_nodes);
    const Ggx ggx = Ggx::of({alpha, alpha});
    const std::vector<Curves*> all = ggx_tables(tables);
    for (int angle = 0; angle < AlbedoCurve::node_count; ++angle) {
        const Vec3f wo = direction(value_of(angle, AlbedoCurve::node_count), 1);
        const Albedos albedos = integrate(ggx, wo, 2048);
        for (int i = 0; i < table_count; ++i)
            all[i]->isotropic[roughness].by_angle[angle] = albedos[i];
        const float sheen = sheen_albedo(alpha, wo);
        tables.sheen.isotropic[roughness].by_angle[angle] = sheen / (1 + sheen);
    }
    for (Curves* table : all)
        table->isotropic[roughness].mean = mean_of({*table, RoughnessPosition(ggx)});
}

void fill_grain(AlbedoTables& tables, int roughness, int ratio) {
    using Grain = GrainCorrection;
    const float alpha = value_of(roughness, Grain::roughness_nodes);
    const Ggx ggx = Ggx::of({alpha, alpha * value_of(ratio, Grain::ratio_nodes)});
    const RoughnessPosition position(ggx);
    const std::vector<Curves*> all = ggx_tables(tables);
    const auto code = [](float error) {
        return static_cast<std::int16_t>(std::lround(error / Grain::unit));
    };
    // Kept aside until they are whole, so that the tables give the bare estimate meanwhile.
    std::vector<Grain::Slice> slices(table_count);
    for (int angle = 0; angle < Grain::angle_nodes; ++angle) {
        for (int azimuth = 0; azimuth < Grain::azimuth_nodes; ++azimuth) {
            const Vec3f wo = direction(value_of(angle, Grain::angle_nodes),
                                       value_of(azimuth, Grain::azimuth_nodes));
            const Albedos albedos = integrate(ggx, wo, 512);
            for (int i = 0; i < table_count; ++i) {
                slices[i].by_direction[angle][azimuth] =
                    code(albedos[i] - RoughAlbedo{*all[i], position}.at(wo));
            }
        }
    }
    for (int i = 0; i < table_count; ++i) {
        Grain::Slice& slice = all[i]->grain.slices[roughness][ratio] = slices[i];
        const RoughAlbedo albedo{*all[i], position};
        slice.mean = code(mean_of(albedo) - albedo.mean());
    }
}

void print(const Curves& table) {
    for (const AlbedoCurve& curve : table.isotropic) {
        for (const float value : curve.by_angle) std::printf("%.6f,", value);
        std::printf("%.6f,\n", curve.mean);
    }
    for (const auto& by_ratio : table.grain.slices) {
        for (const GrainCorrection::Slice& slice : by_ratio) {
            for (const auto& by_azimuth : slice.by_direction) {
                for (const int code : by_azimuth) std::printf("%d,", code);
            }
            std::printf("%d,\n", slice.mean);
        }
    }
}

}  // namespace

int main() {
    const auto tables = std::make_unique<AlbedoTables>();
    for (int roughness = 0; roughness < AlbedoTables::roughness_nodes; ++roughness) {
        fill_isotropic(*tables, roughness);
    }
    // A smooth surface needs no correction, and nor does one without a grain.
    for (int roughness = 1; roughness < GrainCorrection::roughness_nodes; ++roughness) {
        for (int ratio = 0; ratio + 1 < GrainCorrection::ratio_nodes; ++ratio) {
            fill_grain(*tables, roughness, ratio);
        }
    }
    std::puts("#include \"balmer/material/albedo_tables.hpp\"");
    std::puts("const balmer::AlbedoTables balmer::albedo_tables = {");
    for (const Curves* table : ggx_tables(*tables)) print(*table);
    print(tables->sheen);
    std::puts("};");
}
