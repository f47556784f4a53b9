#pragma once

#include "mirror.hpp"
#include "photon_shelves.hpp"
#include "wavefront.hpp"

namespace balmer::gpu {

/// A scene on the GPU, and the paths that are traced through it there.
class Tracer {
public:
    /// Throws if there is no GPU, or the scene does not fit on it.
    explicit Tracer(const Scene& scene);

    /// Clears the sums of a round that renders this region.
    void begin_frame(const Round& round, const PixelRegion& region);

    /// Adds to those sums, if there are any. Aimed paths replace the photons, and must come first.
    RenderCounts trace_light_paths(const Round& round, const LightRun& run);
    /// On surfaces, and then in media.
    PhotonShelves& photons(std::size_t place) { return photons_[place]; }

    struct FrameYield {
        RenderCounts counts;
        /// They last until the next round.
        std::span<const PixelYield> pixels;
    };
    /// Traces the camera paths, and hands over all the round's light. Its passes get theirs here.
    FrameYield finish_frame(const Round& round, std::span<const TilePlan> tiles,
                            std::uint64_t path_count);

    RenderCounts trace_meters(const Round& round, const MeterSensor& meters,
                              std::uint64_t path_count);

private:
    Job job_for(const Round& round) const;
    void clear_sums();
    void add_to_passes(PassFilm& passes);

    Mirror scene_mirror_, round_mirror_;
    Buffer<WideNode> nodes_;
    Buffer<BvhPrimitive> primitives_;
    Buffer<std::uint32_t> roots_;
    Scene scene_;
    LightGuide guide_;
    Wavefront wavefront_;
    std::array<PhotonShelves, 2> photons_;
    /// How many each aimed path has left in each place.
    std::array<double, 2> photons_per_path_{};

    PixelSensor pixels_;
    Buffer<TilePlan> tiles_;
    Buffer<LightSum> of_camera_, of_lights_;
    Buffer<std::uint32_t> rays_;
    Buffer<PixelYield> yields_;
    PinnedArray<PixelYield> yields_read_;

    Buffer<double> sorted_light_;
    Buffer<SurfaceSum> surfaces_;
    Buffer<WavelengthSet> daylit_sets_;
    PinnedArray<double> sorted_light_read_;
    PinnedArray<SurfaceSum> surfaces_read_;
};

}  // namespace balmer::gpu
