#pragma once

#include "frame_tracer.hpp"
#include "guide_fitter.hpp"

namespace balmer {

/// A render of a few thousand large pixels that is thrown away. It learns where guided light paths
/// pay and how noisy samples are, which serves a frame of any size from its first sample.
class Rehearsal {
public:
    Rehearsal(const Scene& scene, const Accelerator& accelerator, const PixelRegion& region,
              std::uint32_t seed);

    /// Goes on for as long as a frame that has had this many paths can afford.
    void keep_up_with(std::uint64_t frame_paths);

    /// Lasts until it goes on.
    const LightGuide& guide() const { return fitter_.guide(); }

    /// See roulette.hpp.
    float patience() const;

private:
    void rehearse();

    Scene scene_;
    const Accelerator& accelerator_;
    std::uint32_t seed_;
    /// Camera paths keep to one of the frame's pixels, so that edges add no more noise than there.
    float pixel_extent_;
    /// All of its light so far, which gives each pixel's brightness.
    Film film_;
    FrameTracer tracer_;
    GuideFitter fitter_;
    GuideBudget budget_;
    /// Of one sample, relative to its pixel.
    double variance_ = 1;
    /// Of the light that guided paths can find, were it left to camera paths.
    double led_variance_ = 0, led_moment_ = 0;
    std::uint32_t rounds_ = 0, samples_ = 0;
};

}  // namespace balmer
