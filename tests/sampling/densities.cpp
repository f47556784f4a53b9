#include <numeric>

#include <doctest/doctest.h>

#include "balmer/light/dome.hpp"
#include "balmer/light/sphere_maps.hpp"
#include "balmer/sampling/distribution.hpp"
#include "balmer/sampling/warps.hpp"

#include "chi_square.hpp"

namespace balmer::test {
namespace {

/// The corners, edges and middle of the unit square, then random points.
std::vector<Vec2f> awkward_points() {
    std::vector<Vec2f> points;
    for (const float x : {0.0F, 0.5F, just_below_one}) {
        for (const float y : {0.0F, 0.5F, just_below_one}) points.push_back({x, y});
    }
    Random random;
    while (points.size() < 1000) points.push_back(random.sample().pair);
    return points;
}

double direction_excess(const std::function<Vec3f(Vec2f)>& warp,
                        const std::function<double(Vec3f)>& density) {
    return chi_square_excess(
        Sampler<Vec3f>{[&](const Sample& u) { return warp(u.pair); }, density});
}

/// `place` maps the warp's results to the unit square, keeping areas in proportion.
double uniform_excess(const std::function<Vec2f(Vec2f)>& place) {
    return chi_square_excess(Sampler<Vec2d>{
        [&](const Sample& u) { return cast<double>(place(u.pair)); }, [](Vec2d) { return 1; }});
}

std::vector<float> shares_of(std::vector<float> weights) {
    weights.push_back(0);
    accumulate_shares(weights);
    return weights;
}

constexpr std::array layouts{SphereLayout::latitude_longitude, SphereLayout::equal_area};

}  // namespace

TEST_CASE("the series for small angles is as good as the library's") {
    for (int i = -100; i <= 100; ++i) {
        const float angle = pi / 400 * static_cast<float>(i);
        CHECK(std::abs(small_angle(angle).x - std::cos(double{angle})) < 2e-7);
        CHECK(std::abs(small_angle(angle).y - std::sin(double{angle})) < 2e-7);
    }
}

TEST_CASE("points are uniform in the disc and the triangle") {
    CHECK(uniform_excess([](Vec2f u) {
              const Vec2f p = sample_disc(u);
              return Vec2f{square(p.x) + square(p.y), std::atan2(p.y, p.x) / (2 * pi) + 0.5F};
          }) < chance_excess);
    CHECK(uniform_excess([](Vec2f u) {
              const Vec2f p = sample_triangle(u);
              return Vec2f{square(p.x + p.y), p.x / (p.x + p.y)};
          }) < chance_excess);
}

TEST_CASE("directions follow the cosine, or fill a cap evenly") {
    CHECK(direction_excess(sample_cosine_hemisphere,
                           [](Vec3f w) { return std::max(w.z, 0.0F) / pi; }) < chance_excess);
    for (const float half_angle : {pi / 32, pi / 4, pi * 3 / 4, pi}) {
        const float height = 1 - std::cos(half_angle);
        CHECK(direction_excess([&](Vec2f u) { return sample_cap(u, height); },
                               [&](Vec3f w) { return w.z > 1 - height ? cap_pdf(height) : 0; }) <
              chance_excess);
    }
}

TEST_CASE("warps stay in their domains") {
    for (const Vec2f u : awkward_points()) {
        const Vec2f disc = sample_disc(u);
        REQUIRE(std::hypot(disc.x, disc.y) < 1 + 2e-7);
        const Vec2f weights = sample_triangle(u);
        REQUIRE((weights.x >= 0 && weights.y >= 0 && weights.x + weights.y <= 1));
        REQUIRE(sample_cosine_hemisphere(u).z > 0);
        REQUIRE(std::abs(length(sample_cosine_hemisphere(u)) - 1) < 1e-6);
        for (const float height : {1e-10F, 0.3F, 2.0F}) {
            REQUIRE(std::abs(length(sample_cap(u, height)) - 1) < 1e-6);
        }
    }
}

TEST_CASE("a narrow cap keeps its precision") {
    for (const double angle : {1e-5, 1e-3, 0.5}) {
        const float height = cap_height(static_cast<float>(square(std::sin(angle))));
        CHECK(std::abs(height / (2 * square(std::sin(angle / 2))) - 1) < 1e-6);
        CHECK(std::abs(sample_cap({0, 0.5F}, height).x / -std::sin(angle) - 1) < 1e-6);
    }
}

TEST_CASE("a distribution of any length chooses by weight, and never a weight of zero") {
    for (std::size_t count = 1; count <= 13; ++count) {
        std::vector<float> weights(count);
        float total = 0;
        for (std::size_t i = 0; i < count; ++i) {
            total += weights[i] = count > 1 && i % 3 == 0 ? 0 : static_cast<float>(i + 1);
        }
        const std::vector<float> shares = shares_of(weights);
        const Distribution distribution{shares};
        for (const Vec2f u : awkward_points()) {
            const Choice choice = distribution.sample(u.x);
            const float weight = weights.at(choice.index);
            const float before = std::accumulate(&weights[0], &weights[choice.index], 0.0F);
            REQUIRE((weight > 0 && choice.remainder >= 0 && choice.remainder < 1));
            REQUIRE(std::abs(choice.probability - weight / total) < 2e-7);
            REQUIRE(std::abs((before + choice.remainder * weight) / total - u.x) < 3e-7);
        }
    }
}

TEST_CASE("weights that are all zero count as equal") {
    std::vector<float> entries(5);
    CHECK(accumulate_shares(entries) == 0);
    CHECK(entries == std::vector<float>{0, 0.25F, 0.5F, 0.75F, 1});
}

TEST_CASE("a grid's points have the density of its weights") {
    constexpr Vec2i size{8, 4};
    const auto weight_at = [](int x, int y) { return static_cast<float>(x * y % 5); };
    std::vector<float> shares(GridDistribution::share_count(size));
    const std::span<float> rows = std::span(shares).last(size.y + 1);
    for (int y = 0; y < size.y; ++y) {
        const std::span row = std::span(shares).subspan(y * std::size_t{size.x + 1}, size.x + 1);
        for (int x = 0; x < size.x; ++x) row[x] = weight_at(x, y);
        rows[y] = static_cast<float>(accumulate_shares(row));
    }
    const double mean_weight = accumulate_shares(rows) / (size.x * size.y);
    const auto density = [&](Vec2d p) {
        return weight_at(static_cast<int>(p.x * size.x), static_cast<int>(p.y * size.y)) /
               mean_weight;
    };
    const GridDistribution grid{shares, size};
    CHECK(chi_square_excess(Sampler<Vec2d>{
              [&](const Sample& u) { return cast<double>(grid.sample(u.pair).position); },
              density}) < chance_excess);
    Random random;
    for (int i = 0; i < 1000; ++i) {
        const GridDistribution::Point point = grid.sample(random.sample().pair);
        REQUIRE(point.pdf == doctest::Approx(density(cast<double>(point.position))));
        REQUIRE(point.pdf == doctest::Approx(grid.pdf(point.position)));
    }
}

TEST_CASE("the power heuristic's weights sum to 1, even for extreme densities") {
    CHECK(mis_weight(3, 4) == doctest::Approx(9 / 25.0));
    for (const float a : {0.0F, 1e-30F, 2.0F, 1e30F, infinity}) {
        for (const float b : {1e-25F, 0.5F, 1e25F}) {
            CHECK(mis_weight(a, b) + mis_weight(b, a) == doctest::Approx(1));
        }
    }
}

TEST_CASE("both maps of the sphere give a direction back") {
    for (const SphereLayout layout : layouts) {
        std::vector<Vec3f> directions{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1e-4F, 0, 1}};
        for (const Vec2f u : awkward_points()) directions.push_back(direction_at(layout, u));
        for (const Vec3f direction : directions) {
            for (const Vec3f w : {direction, -direction}) {
                const Vec2f p = position_of(layout, w);
                REQUIRE(std::abs(length(w) - 1) < 1e-6);
                REQUIRE((std::min(p.x, p.y) >= 0 && std::max(p.x, p.y) <= 1));
                REQUIRE(length(direction_at(layout, p) - w) < 2e-6);
            }
        }
    }
}

TEST_CASE("both maps of the sphere have the density that they report") {
    for (const SphereLayout layout : layouts) {
        CHECK(direction_excess([&](Vec2f u) { return direction_at(layout, u); },
                               [&](Vec3f w) { return 1 / solid_angle_density(layout, w); }) <
              chance_excess);
    }
}

TEST_CASE("both maps of the sphere put the axes where their files do") {
    const auto shows = [](SphereLayout layout, Vec2f position, Vec3f direction) {
        return length(direction_at(layout, position) - direction) < 1e-6;
    };
    CHECK(shows(SphereLayout::latitude_longitude, {0.3F, 0}, {0, 0, 1}));
    CHECK(shows(SphereLayout::latitude_longitude, {0.5F, 0.5F}, {1, 0, 0}));
    CHECK(shows(SphereLayout::latitude_longitude, {0.25F, 0.5F}, {0, 1, 0}));
    CHECK(shows(SphereLayout::equal_area, {0.5F, 0.5F}, {0, 0, 1}));
    CHECK(shows(SphereLayout::equal_area, {1, 0.5F}, {1, 0, 0}));
    CHECK(shows(SphereLayout::equal_area, {0.5F, 1}, {0, 1, 0}));
    CHECK(shows(SphereLayout::equal_area, {0, 0}, {0, 0, -1}));
}

TEST_CASE("a dome's square covers the upper hemisphere with the density that it states") {
    const auto warp = [](Vec2f u) { return HemispherePoint::at(u).direction; };
    CHECK(direction_excess(warp, [](Vec3f direction) {
              return direction.z > 0 ? 1 / HemispherePoint::towards(direction).solid_angle : 0;
          }) < chance_excess);
    for (const Vec2f u : awkward_points()) {
        const auto point = HemispherePoint::at(u);
        const auto found = HemispherePoint::towards(point.direction);
        CHECK(length(warp(found.position) - point.direction) < 1e-5);
        CHECK(found.solid_angle == doctest::Approx(point.solid_angle));
    }
}

}  // namespace balmer::test
