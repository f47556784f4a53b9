#pragma once

#include <vector>

#include "balmer/model/light.hpp"

#include "bitmap_store.hpp"
#include "scene_arrays.hpp"
#include "spectrum_store.hpp"

namespace balmer {

/// Lowers lights and emissive objects, and works out how often to sample each.
class LightBuilder {
public:
    LightBuilder(SceneArrays& arrays, SpectrumStore& spectra, BitmapStore& bitmaps)
        : arrays_(arrays), spectra_(spectra), bitmaps_(bitmaps) {}

    void add(const model::Light& light, const Transformd& render_from_light, Vec3d up);

    /// Sets the radiance of an emissive object in render space, and adds its lights.
    void add(Object& object, const model::Emission& emission, Motion motion);

    struct PlacedFace {
        Object object;
        Bounds bounds;
    };

    /// Adds the lights of a row of luminaires, and gives the objects that they glow from.
    std::vector<PlacedFace> add(const model::Luminaire& luminaire,
                                const Transformd& render_from_world, Id<Reflective> surface);

    /// To be called once the bitmaps are read and the targets chosen.
    void finish();

private:
    struct Placement {
        Vec3f position;
        Framef frame;
        const SourceLocation& where;
        Enclosure enclosure;
        bool is_ground = false;
    };

    /// A sky whose picture is not read yet.
    struct PendingSky {
        std::size_t index;
        const model::ImageEnvironment* source;
    };

    /// Likewise a point light.
    struct PendingPicture {
        std::size_t index;
        const model::Emission* emission;
        /// A projector's, in degrees.
        std::optional<double> fov_degrees;
    };

    void lower(const model::PointLight& light, const Placement& place);
    void lower(const model::SpotLight& light, const Placement& place);
    void lower(const model::GoniometricLight& light, const Placement& place);
    void lower(const model::ProjectorLight& light, const Placement& place);
    void lower(const model::DistantLight& light, const Placement& place);
    void lower(const model::UniformEnvironment& sky, const Placement& place);
    void lower(const model::GradientEnvironment& sky, const Placement& place);
    void lower(const model::ImageEnvironment& sky, const Placement& place);
    void lower(const model::Sky& sky, const Placement& place);

    Object add_face(const Shape& shape, const Emissive& emissive, double flux_share);
    void add_local(const LocalLight& light, const Emission& emission, double spread,
                   const LightSurroundings& surroundings);
    void add_far(const FarLight& light, const Emission& emission, bool is_sampled);
    void finish_sky(const PendingSky& pending);
    void finish_picture(const PendingPicture& pending);
    void share_shadow_rays();
    void share_aimed_paths();
    void share_by_power();

    struct Rating {
        Emission emission;
        /// Lumens for a local light, and lux for a far one. Zero if it is not worth sampling.
        double weight = 0;
    };

    SceneArrays& arrays_;
    SpectrumStore& spectra_;
    BitmapStore& bitmaps_;
    std::vector<Rating> local_, far_;
    std::vector<PendingSky> skies_;
    std::vector<PendingPicture> pictures_;
};

}  // namespace balmer
