#pragma once

#include <memory>
#include <optional>

#include "balmer/model/scene.hpp"
#include "balmer/prepare/scene_labels.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

struct DecodedPictures;
struct SceneArrays;

/// The frame that a scene's camera fills.
struct FrameSettings {
    Vec2i resolution;
    PixelRegion region;
    /// The luminance of a pixel value of 1, if the scene chose it.
    std::optional<double> white_luminance;
};

/// A picture takes visible light, round its camera. A study takes all light, round its sensors.
enum class Purpose : std::uint8_t { picture, study };

/// What an `Emission::light_group` stands for. Two may share a name if only one is a sky.
struct LightGroup {
    std::string name;
    bool is_sky = false;

    friend bool operator<(const LightGroup& a, const LightGroup& b) {
        return std::tie(a.name, a.is_sky) < std::tie(b.name, b.is_sky);
    }
};

/// A model lowered to the arrays that tracing reads. It does not refer to the model afterwards.
class PreparedScene {
public:
    /// Reads the scene's pictures too, unless they are in `kept`, to which it adds them. Throws
    /// `InputError`.
    explicit PreparedScene(const model::Scene& model, Purpose purpose = Purpose::picture,
                           DecodedPictures* kept = nullptr);
    PreparedScene(PreparedScene&&) noexcept;
    ~PreparedScene();

    const Scene& scene() const { return scene_; }
    const FrameSettings& frame() const { return frame_; }
    /// Of all objects over the whole shutter, in render space.
    const Bounds& bounds() const { return bounds_; }
    /// Where render space has its origin.
    Vec3d world_origin() const { return world_origin_; }
    std::span<const LightGroup> light_groups() const { return light_groups_; }
    /// Blank unless the model wanted them.
    const SceneLabels& labels() const;
    /// For each object, the model's material. A luminaire's faces have none.
    std::span<const model::MaterialId> authored_materials() const;
    /// Null unless the model has it.
    const model::PhongScene* phong() const { return phong_.get(); }

private:
    std::unique_ptr<SceneArrays> arrays_;
    Scene scene_;
    FrameSettings frame_;
    Bounds bounds_;
    Vec3d world_origin_;
    std::vector<LightGroup> light_groups_;
    std::shared_ptr<const model::PhongScene> phong_;
};

}  // namespace balmer
