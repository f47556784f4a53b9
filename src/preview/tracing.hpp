#pragma once

#include "balmer/render/progressive.hpp"

#include "worker.hpp"

// The jobs that trace: the picture, and the spot under the pointer.

namespace balmer::preview {

struct Traced {
    image::Picture picture;
    /// If so it has fewer pixels than the view, and stands in until the first sample is done.
    bool is_coarse = false;
};

void trace_picture(const StandingScene& scene, const CameraView& view,
                   const ProgressiveOptions& options, std::uint32_t samples_per_pixel,
                   const Post<Traced>& post);

/// The light that reaches the camera in a spot, with no exposure, white balance or other observer.
struct SpotReading {
    static constexpr image::BandLayout bands{360, 5, 95};

    /// In W/(m² sr nm).
    std::vector<double> radiance;
    /// CIE 1931, with Y in cd/m².
    Vec3d xyz;
    /// One standard error of Y, as a share of it.
    double relative_error = 0;
    bool is_final = false;
};

void measure_spot(const StandingScene& scene, CameraView view, const PixelRegion& spot,
                  const Post<SpotReading>& post);

}  // namespace balmer::preview
