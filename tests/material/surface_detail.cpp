// Noise, and the normals that relief gives.

#include "balmer/material/relief.hpp"

#include "probe.hpp"

namespace balmer::test {

TEST_CASE("noise is smooth, fills its range, and closes round a tube and over a sphere's poles") {
    for (const NoiseLayout layout : {NoiseLayout::tube, NoiseLayout::sphere}) {
        constexpr int count = 4096;
        std::vector<float> values;
        double total = 0, step = 0, seam = 0, pole = 0;
        for (std::uint32_t i = 0; i < count; ++i) {
            const NoiseTexture noise{
                {.tiles = {30.5F, 30}, .warp = 0.5F, .seed = i, .layout = layout}};
            const Vec2f uv = draw(SampleKey::of(2, i), 0).pair;
            total += values.emplace_back(noise.at(uv));
            step = worse(step, std::abs(noise.at(uv + Vec2f{1e-5F, 1e-5F}) - values.back()));
            seam = worse(seam, std::abs(noise.at({0, uv.y}) - noise.at({1, uv.y})));
            pole = worse(pole, std::abs(noise.at({uv.x, 1}) - noise.at({0, 1})));
        }
        const auto [least, most] = std::ranges::minmax(values);
        CHECK((least > 0 && least < 0.1 && most > 0.9 && most < 1));
        CHECK(std::abs(total / count - 0.5) < 0.02);
        CHECK(step < 0.02);
        CHECK(seam < 1e-4);
        CHECK((pole < 1e-4) == (layout == NoiseLayout::sphere));
    }
}

TEST_CASE(
    "however steep a relief is, it is seen from the front and reflects clear of the surface") {
    for (std::uint32_t i = 0; i < 4096; ++i) {
        const SampleKey key = SampleKey::of(3, i);
        const SurfacePoint point{{}, {0, 0, 1}, sample_cap(draw(key, 0).pair, 1)};
        const Vec3f wo = sample_cap(draw(key, 1).pair, 2);
        const Vec3f normal = visible_normal(point, wo);
        REQUIRE(dot(wo, normal) * wo.z > 0);
        REQUIRE(reflect(wo, normal).z * wo.z > 0);
        const float lift = reflect(wo, point.shading_normal).z * std::copysign(1.0F, wo.z);
        if (lift > 0.05F) REQUIRE(normal == point.shading_normal);
    }
}

}  // namespace balmer::test
