#include "tracing.hpp"

#include <numeric>

#include "balmer/spectrum/cie.hpp"

namespace balmer::preview {
namespace {

/// Calls `send` at `samples`, and from `fewest_shown` on as often as an eye can use.
void converge(Progressive& progressive, std::uint32_t fewest_shown, std::uint32_t samples,
              const std::atomic<Call>& call, const std::function<void()>& send) {
    using std::chrono::steady_clock;
    constexpr std::chrono::milliseconds interval{100};
    steady_clock::time_point due;
    while (progressive.samples() < samples && progressive.refine(samples, call)) {
        const bool is_due = progressive.samples() >= fewest_shown && steady_clock::now() >= due;
        if (!is_due && progressive.samples() < samples) continue;
        send();
        due = steady_clock::now() + interval;
    }
}

/// Shows the light early, for a quarter of the cost of the whole picture's first sample.
void trace_coarsely(const StandingScene& scene, const CameraView& view, const Post<Traced>& post) {
    constexpr double coarse_pixels = 16'000;
    const PixelRegion& region = view.frame.region;
    const auto step = static_cast<int>(std::sqrt(region.pixel_count() / coarse_pixels));
    if (step < 2) return;
    const Vec2i size{(region.size.x + step - 1) / step, (region.size.y + step - 1) / step};
    Progressive coarse(scene, view.resampled(size), {.rehearses = false});
    converge(coarse, 2, step * step / 4, post.call, [&] { post.send({coarse.picture(), true}); });
}

SpotReading reading_of(const image::SpectralBands& spectra) {
    SpotReading reading;
    for (const std::vector<float>& pixels : spectra.radiance) {
        const double mean = std::reduce(pixels.begin(), pixels.end(), 0.0) / pixels.size();
        reading.xyz += cie_xyz(spectra.layout.centre_nm(std::ssize(reading.radiance))) *
                       (mean * spectra.layout.width_nm * lumens_per_watt);
        reading.radiance.push_back(mean);
    }
    return reading;
}

}  // namespace

void trace_picture(const StandingScene& scene, const CameraView& view,
                   const ProgressiveOptions& options, std::uint32_t samples_per_pixel,
                   const Post<Traced>& post) {
    trace_coarsely(scene, view, post);
    if (post.is_stopped()) return;
    Progressive whole(scene, view, options);
    converge(whole, 1, samples_per_pixel, post.call, [&] { post.send({whole.picture()}); });
}

void measure_spot(const StandingScene& scene, CameraView view, const PixelRegion& spot,
                  const Post<SpotReading>& post) {
    constexpr std::uint32_t fewest_shown = 16;
    constexpr std::uint32_t samples = 8192;
    view.frame.region = spot;
    Progressive meter(scene, std::move(view), {.rehearses = false, .bands = SpotReading::bands});
    converge(meter, fewest_shown, samples, post.call, [&] {
        SpotReading reading = reading_of(meter.picture().spectra.value());
        reading.is_final = meter.samples() == samples;
        post.send(std::move(reading));
    });
}

}  // namespace balmer::preview
