#pragma once

#include <memory>
#include <optional>

#include "balmer/accel/accelerator.hpp"
#include "balmer/image/picture.hpp"
#include "balmer/prepare/camera_view.hpp"
#include "balmer/render/checkpoints.hpp"

namespace balmer {

/// A scene that is prepared once, to be traced from any number of views, by any threads.
class StandingScene {
public:
    /// The width and height of a spot, in pixels.
    static constexpr int spot_side = 5;

    /// Throws `InputError`.
    explicit StandingScene(model::Scene model);

    /// Its frame is a spot: each view brings a frame of its own.
    const PreparedScene& prepared() const { return prepared_; }
    const Accelerator& accelerator() const { return accelerator_; }

    /// It refers to the view.
    Scene seen_in(const CameraView& view) const;

    /// The surface that shows at a raster position, in the world.
    std::optional<Vec3d> point_at(const CameraView& view, Vec2f raster) const;

private:
    PreparedScene prepared_;
    Accelerator accelerator_{prepared_.scene()};
    Scene scene_ = prepared_.scene();
    std::vector<LightSurroundings> surroundings_;
};

/// The spot round a pixel, moved to lie within the frame.
PixelRegion spot_round(Vec2i pixel, const FrameSettings& frame);

struct ProgressiveOptions {
    std::uint64_t seed = 0;
    /// Guiding pays only in a picture that gets many paths.
    bool rehearses = true;
    /// The denoiser's layers.
    bool has_albedo_and_normal = false;
    /// Only for a view whose region is a spot.
    std::optional<image::BandLayout> bands;
};

/// A picture that is traced in short rounds, and may be looked at between them. It has all the
/// light that `render` finds, but not the shadows on shadow catchers.
class Progressive {
public:
    /// The scene must outlive it.
    Progressive(const StandingScene& scene, CameraView view, const ProgressiveOptions& options);
    ~Progressive();

    std::uint32_t samples() const;

    /// Traces one round, which ends at `most_samples` or before. Returns false if `call` stopped
    /// it, after which it is of no more use.
    bool refine(std::uint32_t most_samples, const std::atomic<Call>& call);

    image::Picture picture() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace balmer
