#include "rehearsal.hpp"

#include "balmer/film/noise.hpp"
#include "balmer/support/quantiles.hpp"
#include "balmer/transport/roulette.hpp"

namespace balmer {
namespace {

/// How many of the frame's pixels lie along one of the rehearsal's.
int coarseness_for(const PixelRegion& region) {
    const double wanted = std::clamp(static_cast<double>(region.pixel_count()) / 16, 256.0, 4096.0);
    const auto ratio = std::sqrt(static_cast<double>(region.pixel_count()) / wanted);
    return std::clamp(static_cast<int>(std::lround(ratio)), 1,
                      std::min(region.size.x, region.size.y));
}

PixelRegion coarsened(const PixelRegion& region) {
    const int by = coarseness_for(region);
    return {{region.origin.x / by, region.origin.y / by}, {region.size.x / by, region.size.y / by}};
}

/// Of one sample, from two films of `samples` each. A few fireflies would swamp it.
double variance_between(const std::array<Film, 2>& halves, std::span<const float> brightness,
                        std::uint32_t samples) {
    std::vector<double> errors(brightness.size());
    for (std::size_t i = 0; i < errors.size(); ++i)
        errors[i] =
            length_squared((halves[0].value(i) - halves[1].value(i)) / double{brightness[i]}) / 6;
    return trimmed_sum(errors, errors.size() / 200) * samples / static_cast<double>(errors.size());
}

/// What the led light of two halves shows, for one camera path and relative to its pixel.
struct Findings {
    std::vector<Evidence> evidence;
    /// Had camera paths alone to find that light.
    double camera_variance = 0, camera_moment = 0;

    Findings(const std::array<std::vector<LedSplat>, 2>& halves, const LightPaths& light_paths,
             std::span<const float> brightness, float path_count) {
        const auto pixel_count = static_cast<float>(brightness.size());
        std::vector<Vec3f> differences(brightness.size());
        for (int half = 0; half < 2; ++half) {
            for (const auto& [lead, splat, is_guided] : halves[half]) {
                const float odds = 1 + light_paths.guided_odds(lead);
                const Vec3f relative = splat.rgb / brightness[splat.pixel];
                const float moment = length_squared(relative) * odds / (3 * path_count);
                if (!std::isnormal(moment)) continue;
                evidence.push_back({{lead.outlet, lead.place, lead.gain * pixel_count},
                                    is_guided ? moment / light_paths.guide.worth : moment});
                if (is_guided) continue;
                camera_moment += moment * odds;
                differences[splat.pixel] += relative * (half == 0 ? odds : -odds);
            }
        }
        for (const Vec3f difference : differences)
            camera_variance += length_squared(difference) / (3 * path_count);
    }
};

}  // namespace

Rehearsal::Rehearsal(const Scene& scene, const Accelerator& accelerator, const PixelRegion& region,
                     std::uint32_t seed)
    : scene_(scene),
      accelerator_(accelerator),
      seed_(seed),
      pixel_extent_(1.0F / coarseness_for(region)),
      film_(coarsened(region)),
      tracer_(film_.region()),
      fitter_(scene) {
    scene_.camera.pixel_step = scene.camera.pixel_step * static_cast<float>(coarseness_for(region));
    scene_.camera.filter = {};
}

void Rehearsal::keep_up_with(std::uint64_t frame_paths) {
    constexpr std::uint32_t first_rounds = 3;
    constexpr double share = 0.03;
    constexpr std::uint64_t most_paths = 1 << 19;
    const double allowed = std::min<double>(share * frame_paths, most_paths);
    while (rounds_ < first_rounds || samples_ * film_.region().pixel_count() < allowed) rehearse();
}

float Rehearsal::patience() const { return roulette_patience(std::sqrt(variance_)); }

void Rehearsal::rehearse() {
    constexpr std::size_t longest_half = 1 << 15;
    const std::size_t pixel_count = film_.region().pixel_count();
    const auto samples = static_cast<std::uint32_t>(
        std::max<std::size_t>(std::min<std::size_t>(samples_ / 2, longest_half / pixel_count), 1));
    LightPaths light_paths{.guided_per_sample = guide().paths_per_pixel * pixel_count,
                           .guide = guide(),
                           .wants_leads = true};

    // Two halves tell the noise of the light that has no lead, with credit for stratification.
    std::array<Film, 2> halves{Film(film_.region()), Film(film_.region())};
    std::array<std::vector<LedSplat>, 2> leads;
    RenderCounts camera;
    RenderCounts guided;
    for (std::uint32_t half = 0; half < 2; ++half) {
        FrameTracer::Yield yield =
            tracer_.trace({scene_, accelerator_, hash(seed_, 2 * rounds_ + half), 0, samples,
                           patience(), light_paths, pixel_extent_},
                          halves[half], [](std::uint64_t) {});
        film_.merge(halves[half]);
        for (const LedSplat& led : yield.leads) halves[half].add({-led.splat.rgb, led.splat.pixel});
        leads[half] = std::move(yield.leads);
        camera += yield.camera;
        guided += yield.guided;
    }
    const std::vector<float> brightness = brightness_round_pixels(film_);
    const auto paths = static_cast<float>(camera.paths);
    const Findings findings(leads, light_paths, brightness, paths);

    // The frame has more samples in a pixel, so it gains more from their stratification.
    constexpr double stratified = 0.65;
    // And it has rare paths that a rehearsal is too short to see.
    constexpr double unseen = 0.04;
    // Early rounds were poorly guided, so they count for less than their size.
    const float weight = 2.0F * samples / (2.0F * samples + 0.6F * samples_);
    budget_.other_variance =
        mix(budget_.other_variance,
            variance_between(halves, brightness, samples) * stratified + unseen, weight);
    led_variance_ = mix(led_variance_, findings.camera_variance, weight);
    led_moment_ = mix(led_moment_, findings.camera_moment, weight);
    // Light that camera paths find smoothly gains most from more samples; the curve is fitted.
    if (led_moment_ > 0)
        budget_.worth = 0.8 * std::pow(std::clamp(led_variance_ / led_moment_, 0.3, 1.0), 3);
    // Starting a path costs about as much as a ray.
    budget_.camera_path_cost = 1 + camera.rays / paths;
    if (guided.rays > 0)
        budget_.guided_path_cost = 1 + guided.rays / (fitter_.accepted_per_pixel() * paths);
    variance_ = fitter_.fit(findings.evidence, weight, budget_);
    samples_ += 2 * samples;
    ++rounds_;
}

}  // namespace balmer
