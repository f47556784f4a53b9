#include "estimate.hpp"

#include <tbb/task_arena.h>

#include "balmer/import/import.hpp"
#include "balmer/render/render.hpp"

namespace balmer::test {
namespace {

constexpr int trial_count = 16;

double quarter_luminance(const image::Picture& picture, int quarter) {
    const Vec2i size{picture.size.x / 2, picture.size.y / 2};
    double total = 0;
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            total += luminance_at(picture, x + quarter % 2 * size.x, y + quarter / 2 * size.y);
        }
    }
    return total / (size.x * size.y);
}

}  // namespace

Trials::Trials(const Text& scene, std::uint32_t samples, Paths paths) {
    tbb::task_arena(1).execute([&] {
        const PreparedScene prepared(import::read_scene(scene_folder().write("scene.toml", scene)));
        std::uint64_t discarded = 0;
        for (std::uint64_t seed = 0; seed < trial_count; ++seed) {
            const RenderResult result =
                render(prepared, {.samples_per_pixel = samples,
                                  .seed = seed,
                                  .traces_light_paths = paths == Paths::all});
            pictures_.push_back(result.picture);
            rays_ += result.counts.rays;
            discarded += result.counts.discarded;
        }
        CHECK(discarded == 0);
    });
}

Estimate Trials::of(const std::function<double(const image::Picture&)>& measure) const {
    std::vector<double> values;
    double mean = 0;
    for (const image::Picture& picture : pictures_) {
        mean += values.emplace_back(measure(picture)) / trial_count;
    }
    double squares = 0;
    for (const double value : values) squares += square(value - mean);
    return {mean, std::sqrt(squares / (trial_count * (trial_count - 1)))};
}

void check_agreement(Estimate found, Estimate expected, double precision) {
    // With 16 trials, chance exceeds this once in 6000 checks.
    constexpr double most_errors = 5;
    // What floats, binned spectra and the swelling of solids leave where there is no noise.
    constexpr double rounding = 2e-4;
    const double difference = found.mean / expected.mean - 1;
    const double error = std::hypot(found.error, expected.error) / std::abs(expected.mean);
    INFO(fmt::format("found {:.6g} ± {:.2g}, expected {:.6g} ± {:.2g}: {:+.3f}% ± {:.3f}%",
                     found.mean, found.error, expected.mean, expected.error, 100 * difference,
                     100 * error));
    CHECK(std::abs(difference) < most_errors * error + rounding);
    CHECK(error < precision);
}

void check_same_picture(const Trials& found, const Trials& expected, double precision) {
    for (const int channel : {0, 2}) {
        CAPTURE(channel);
        const auto measure = [&](const image::Picture& p) { return mean_rgb(p)[channel]; };
        check_agreement(found.of(measure), expected.of(measure), precision);
    }
    for (int quarter = 0; quarter < 4; ++quarter) {
        CAPTURE(quarter);
        const auto measure = [&](const image::Picture& p) { return quarter_luminance(p, quarter); };
        check_agreement(found.of(measure), expected.of(measure), 3 * precision);
    }
}

double fresnel_reflectance(double cosine, double eta) {
    const double beyond_squared = 1 - (1 - square(cosine)) / square(eta);
    if (beyond_squared <= 0) return 1;
    const double beyond = std::sqrt(beyond_squared);
    return (square((cosine - eta * beyond) / (cosine + eta * beyond)) +
            square((eta * cosine - beyond) / (eta * cosine + beyond))) /
           2;
}

double integral_of(const std::function<double(double)>& f, double from, double to) {
    constexpr int steps = 20000;
    double total = 0;
    for (int i = 0; i < steps; ++i) total += f(mix(from, to, (i + 0.5) / steps));
    return total * (to - from) / steps;
}

}  // namespace balmer::test
