#include "tracing.hpp"

#include <numeric>

#include "balmer/spectrum/cie.hpp"

namespace balmer::preview {
namespace {

/// Lets results through no more often than an eye can use them.
class Pace {
public:
    bool is_due() {
        const auto now = std::chrono::steady_clock::now();
        if (now < due_) return false;
        due_ = now + std::chrono::milliseconds(100);
        return true;
    }

private:
    std::chrono::steady_clock::time_point due_;
};

void converge(Progressive& progressive, std::uint32_t samples, bool is_coarse,
              const Post<Traced>& post) {
    // One sample in each large pixel says less than the sketch before it.
    const std::uint32_t fewest_shown = is_coarse ? 2 : 1;
    Pace pace;
    while (progressive.samples() < samples && progressive.refine(samples, post.call)) {
        const std::uint32_t done = progressive.samples();
        if (done == samples || (done >= fewest_shown && pace.is_due()))
            post.send({progressive.picture(), is_coarse});
    }
}

/// Gauges a running mean by how much its rounds differ.
class Spread {
public:
    void note(double mean, std::uint32_t samples) {
        squares_ += square(mean * samples - mean_ * samples_) / (samples - samples_);
        mean_ = mean;
        samples_ = samples;
        ++rounds_;
    }

    /// One standard error, as a share of the mean.
    double relative_error() const {
        if (!(mean_ > 0) || rounds_ < 2) return 0;
        const double variance = (squares_ - square(mean_) * samples_) / (rounds_ - 1);
        return std::sqrt(std::max(variance, 0.0) / samples_) / mean_;
    }

private:
    double mean_ = 0, squares_ = 0;
    std::uint32_t samples_ = 0, rounds_ = 0;
};

/// Shows the light early, for a quarter of the cost of the whole picture's first sample.
void trace_coarsely(const StandingScene& scene, const CameraView& view, const Post<Traced>& post) {
    constexpr double coarse_pixels = 16'000;
    const PixelRegion& region = view.frame.region;
    const auto step = static_cast<int>(std::sqrt(region.pixel_count() / coarse_pixels));
    if (step < 2) return;
    const Vec2i size{(region.size.x + step - 1) / step, (region.size.y + step - 1) / step};
    Progressive coarse(scene, view.resampled(size), {.rehearses = false});
    converge(coarse, step * step / 4, true, post);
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
    converge(whole, samples_per_pixel, false, post);
}

void measure_spot(const StandingScene& scene, CameraView view, const PixelRegion& spot,
                  const Post<SpotReading>& post) {
    constexpr std::uint32_t fewest_shown = 16, fewest = 8192, most = 65536;
    constexpr double good_enough = 0.005;
    view.frame.region = spot;
    Progressive meter(scene, std::move(view), {.rehearses = false, .bands = SpotReading::bands});
    Spread spread;
    Pace pace;
    while (meter.refine(most, post.call)) {
        const std::uint32_t samples = meter.samples();
        SpotReading reading = reading_of(meter.picture().spectra.value());
        spread.note(reading.xyz.y, samples);
        reading.relative_error = spread.relative_error();
        reading.is_final =
            samples == most || (samples >= fewest && reading.relative_error < good_enough);
        if (reading.is_final) return post.send(std::move(reading));
        if (samples >= fewest_shown && pace.is_due()) post.send(std::move(reading));
    }
}

}  // namespace balmer::preview
