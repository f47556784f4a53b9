#include "sky_survey.hpp"

#include <numeric>
#include <span>

#include <tbb/parallel_for.h>

#include "balmer/sampling/distribution.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer {
namespace {

/// The mean over a texel of what look-ups give, which takes in its neighbours if they blend.
Vec3f mean_over_texel(const TexelArrays& texels, const Bitmap& bitmap, Vec2f centre) {
    if (!bitmap.interpolate) return look_up(texels, bitmap, centre);
    const float dx = 0.25F / bitmap.size.x;
    const float dy = 0.25F / bitmap.size.y;
    Vec3f total;
    for (const Vec2f offset : {Vec2f{-dx, -dy}, Vec2f{dx, -dy}, Vec2f{-dx, dy}, Vec2f{dx, dy}}) {
        total += look_up(texels, bitmap, centre + offset);
    }
    return total / 4;
}

}  // namespace

SkySurvey survey_sky(const TexelArrays& texels, const Bitmap& bitmap, SphereLayout layout) {
    const Vec2i size = bitmap.size;
    SkySurvey survey{std::vector<float>(GridDistribution::share_count(size))};
    const auto row_of = [&](std::size_t y) {
        return std::span(survey.shares).subspan(y * (size.x + 1), size.x + 1);
    };
    const auto centre_of = [&](int x, int y) {
        return Vec2f{(x + 0.5F) / size.x, (y + 0.5F) / size.y};
    };
    const auto solid_angle_in = [&](int y) {
        return solid_angle_density(layout, direction_at(layout, centre_of(0, y))) / size.x / size.y;
    };

    std::vector<double> sums(size.y);
    tbb::parallel_for(0, size.y, [&](int y) {
        const float solid_angle = solid_angle_in(y);
        for (int x = 0; x < size.x; ++x) {
            const Vec3f rgb = max(mean_over_texel(texels, bitmap, centre_of(x, y)), Vec3f{});
            row_of(y)[x] = (rgb.x + rgb.y + rgb.z) / 3;
            sums[y] += row_of(y)[x] * solid_angle;
        }
    });
    const double total = std::accumulate(sums.begin(), sums.end(), 0.0);

    const auto mean = static_cast<float>(total / (4 * pi));
    const std::span<float> rows = std::span(survey.shares).last(size.y + 1);
    tbb::parallel_for(0, size.y, [&](int y) {
        for (float& weight : row_of(y)) weight = std::max(weight - mean, 0.0F);
        rows[y] = static_cast<float>(accumulate_shares(row_of(y)) * solid_angle_in(y));
    });
    const double highlights = accumulate_shares(rows);
    survey.highlight_lux = highlights > 0.02 * total ? highlights : 0;

    const GridDistribution grid{survey.shares, size};
    survey.guides.resize(survey.shares.size());
    tbb::parallel_for(0, size.y + 1, [&](std::size_t y) {
        const Distribution part = y < static_cast<std::size_t>(size.y) ? grid.row(y) : grid.rows();
        part.make_guides(std::span(survey.guides).subspan(y * (size.x + 1)));
    });
    return survey;
}

double lux_from_sky(const TexelArrays& texels, const Bitmap& bitmap, SphereLayout layout,
                    Vec3f normal) {
    // Whole steps to each texel, and enough in all to follow the cosine.
    const auto steps_for = [](int texel_count) { return texel_count * (1 + 511 / texel_count); };
    const Vec2i steps{steps_for(bitmap.size.x), steps_for(bitmap.size.y)};
    std::vector<double> sums(steps.y);
    tbb::parallel_for(0, steps.y, [&](int y) {
        for (int x = 0; x < steps.x; ++x) {
            const Vec2f position{(x + 0.5F) / steps.x, (y + 0.5F) / steps.y};
            const Vec3f direction = direction_at(layout, position);
            const Vec3f rgb = max(look_up(texels, bitmap, position), Vec3f{});
            sums[y] += xyz_from_rec709.vector(cast<double>(rgb)).y *
                       std::max(dot(direction, normal), 0.0F) *
                       solid_angle_density(layout, direction);
        }
    });
    return std::accumulate(sums.begin(), sums.end(), 0.0) / steps.x / steps.y;
}

}  // namespace balmer
