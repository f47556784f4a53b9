#pragma once

#include <memory>
#include <optional>

#include "balmer/model/scene.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

struct SceneArrays;

/// The frame that a scene's camera fills.
struct FrameSettings {
    Vec2i resolution;
    PixelRegion region;
    /// The luminance of a pixel value of 1, if the scene chose it.
    std::optional<double> white_luminance;
};

/// A model lowered to the arrays that tracing reads. It does not refer to the model afterwards.
class PreparedScene {
public:
    /// Reads the scene's pictures too. Throws `InputError`.
    explicit PreparedScene(const model::Scene& model);
    PreparedScene(PreparedScene&&) noexcept;
    ~PreparedScene();

    const Scene& scene() const { return scene_; }
    const FrameSettings& frame() const { return frame_; }
    /// Of all objects over the whole shutter, in render space.
    const Bounds& bounds() const { return bounds_; }
    /// Where render space has its origin.
    Vec3d world_origin() const { return world_origin_; }

private:
    std::unique_ptr<SceneArrays> arrays_;
    Scene scene_;
    FrameSettings frame_;
    Bounds bounds_;
    Vec3d world_origin_;
};

}  // namespace balmer
