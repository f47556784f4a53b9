#include <doctest/doctest.h>

#include "chi_square.hpp"

namespace balmer::test {
namespace {

using Point4 = std::array<float, 4>;

Point4 sobol_point(std::uint32_t stream, std::uint32_t index, std::uint32_t block) {
    const Sample u = draw(SampleKey::of(stream, index), block);
    return {u.pair.x, u.pair.y, u.third, u.fourth};
}

std::vector<Point4> sobol_run(std::uint32_t stream, std::uint32_t block, int bits,
                              std::uint32_t run = 0) {
    std::vector<Point4> points(1U << bits);
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        points[i] = sobol_point(stream, (run << bits) + i, block);
    }
    return points;
}

/// Whether the points fall equally into the boxes that halve each axis so many times.
bool is_stratified(const std::vector<Point4>& points, const std::array<int, 4>& bits) {
    std::vector<std::size_t> counts(1U << (bits[0] + bits[1] + bits[2] + bits[3]));
    for (const Point4& point : points) {
        std::size_t box = 0;
        for (int axis = 0; axis < 4; ++axis) {
            box = box << bits[axis] | static_cast<std::size_t>(std::ldexp(point[axis], bits[axis]));
        }
        ++counts.at(box);
    }
    return std::ranges::count(counts, points.size() / counts.size()) == std::ssize(counts);
}

/// Of pairs that should be uniform and independent.
double pair_excess(const std::function<Vec2f(std::uint32_t)>& pair_at) {
    constexpr int side = 16;
    constexpr std::uint32_t count = 1 << 14;
    std::array<std::array<int, side>, side> counts{};
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2i cell = cast<int>(pair_at(i) * side);
        ++counts.at(cell.x).at(cell.y);
    }
    ChiSquare test;
    for (const auto& column : counts) {
        for (const int observed : column) test.add(observed, double{count} / square(side));
    }
    return test.excess();
}

}  // namespace

TEST_CASE("every aligned run of 2^m points is stratified, in any stream and block") {
    for (const int m : {1, 2, 5, 8, 11, 16}) {
        for (const std::uint32_t run : {0, 1, 37}) {
            INFO("run ", run, " of 2^", m);
            const std::vector<Point4> points = sobol_run(run + m, 3 * run, m, run);
            for (int k = 0; k <= m; ++k) CHECK(is_stratified(points, {k, m - k, 0, 0}));
            CHECK(is_stratified(points, {0, 0, m, 0}));
            CHECK(is_stratified(points, {0, 0, 0, m}));
        }
    }
}

TEST_CASE("the four dimensions together are a net of quality 3") {
    constexpr int bits = 7;
    const std::vector<Point4> points = sobol_run(5, 2, bits + 3);
    for (int a = 0; a <= bits; ++a) {
        for (int b = 0; a + b <= bits; ++b) {
            for (int c = 0; a + b + c <= bits; ++c) {
                CHECK(is_stratified(points, {a, b, c, bits - a - b - c}));
            }
        }
    }
    CHECK(!is_stratified(points, {0, 0, 5, 5}));
}

TEST_CASE("over streams, any one point is uniform down to its last bits") {
    for (const std::uint32_t index : {0, 1, 1000}) {
        for (int axis = 0; axis < 4; ++axis) {
            for (const int skipped_bits : {0, 8, 14, 20}) {
                INFO("point ", index, ", axis ", axis, ", after bit ", skipped_bits);
                CHECK(pair_excess([&](std::uint32_t stream) {
                          const Point4 p = sobol_point(stream, index, 1);
                          return Vec2f{std::fmod(std::ldexp(p[axis], skipped_bits), 1.0F),
                                       p[(axis + 1) % 4]};
                      }) < chance_excess);
            }
        }
    }
}

TEST_CASE("blocks, streams and scrambles after 2^16 points do not follow each other") {
    for (int axis = 0; axis < 4; ++axis) {
        // Owen's shuffle leaves each stream a pattern of its own, so this takes many short ones.
        const auto excess = [&](std::uint32_t stream, std::uint32_t index, std::uint32_t block) {
            return pair_excess([&](std::uint32_t i) {
                return Vec2f{sobol_point(i / 4 * 2, i % 4, 0)[axis],
                             sobol_point(i / 4 * 2 + stream, i % 4 + index, block)[axis]};
            });
        };
        for (const std::uint32_t block : {1, 2, 3, 1000})
            CHECK(excess(0, 0, block) < chance_excess);
        CHECK(excess(1, 0, 0) < chance_excess);
        CHECK(excess(0, 1 << 16, 0) < chance_excess);
        CHECK(excess(0, 0, 0) > chance_excess);
    }
}

TEST_CASE("within each stream, an integral over two blocks converges") {
    constexpr int bits = 12;
    constexpr int streams = 256;
    for (int axis = 0; axis < 4; ++axis) {
        double squared_error = 0;
        for (int stream = 0; stream < streams; ++stream) {
            const std::vector<Point4> a = sobol_run(stream, 2, bits);
            const std::vector<Point4> b = sobol_run(stream, 3, bits);
            double total = 0;
            for (std::size_t i = 0; i < a.size(); ++i) {
                total += (a[i][axis] - 0.5) * (b[i][axis] - 0.5) * 12;
            }
            squared_error += square(total) / (streams << bits);
        }
        // Independent random numbers give 1, and blocks that follow each other give 2^bits.
        CHECK(squared_error < 2);
    }
}

TEST_CASE("a smooth integral converges at the rate of Owen's scramble") {
    const auto error_with = [](int bits) {
        constexpr int streams = 128;
        double squared = 0;
        for (int stream = 0; stream < streams; ++stream) {
            double total = 0;
            for (const Point4& p : sobol_run(stream, 0, bits))
                total += std::exp(double{p[0]} + p[1]);
            squared += square(std::ldexp(total, -bits) - square(std::numbers::e - 1));
        }
        return std::sqrt(squared / streams);
    };
    // The power is 1.5 less a logarithm. A mere shift of the points gives 1, and chance 0.5.
    CHECK(std::log2(error_with(4) / error_with(12)) / 8 > 1.3);
}

TEST_CASE("random numbers stay below 1") {
    CHECK(unit_float(0) == 0);
    CHECK(unit_float(~0U) == just_below_one);
}

}  // namespace balmer::test
