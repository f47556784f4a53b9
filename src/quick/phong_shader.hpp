#pragma once

#include "balmer/model/phong.hpp"
#include "balmer/prepare/prepared_scene.hpp"

#include "shader.hpp"

namespace balmer::quick {

/// For a scene that has Phong terms of its own. The first three lanes of a spectrum are red, green
/// and blue.
class PhongShader final : public Shader {
public:
    explicit PhongShader(const PreparedScene& prepared);

    void add_relief(Spot& /*spot*/) const override {}
    Finish finish_at(const Spot& spot) const override;
    Spectrum emitted(const Spot& /*spot*/) const override { return 0.0F; }
    void add_lights(const Spot& spot, float u, std::vector<Incidence>& lights) const override;
    Spectrum ambient(Vec3f /*normal*/) const override { return ambient_; }
    Spectrum background(Vec3f /*direction*/) const override { return background_; }
    Spectrum past_depth_limit() const override { return background_; }
    bool has_clear_surfaces() const override { return false; }
    Spectrum transmittance(const Spot& /*spot*/, float /*distance*/) const override { return 0.0F; }
    Spectrum kept_on_way(const Spot& /*spot*/, float /*distance*/) const override { return 1.0F; }
    Vec3f pixel_of(const Spectrum& radiance) const override {
        return {radiance[0], radiance[1], radiance[2]};
    }

    /// With no shadows and no further rays.
    Vec3f plain_colour(const Spot& spot) const;

private:
    struct Lamp {
        Spectrum colour;
        /// In render space.
        Maybe<Vec3f> position;
        Vec3f direction;
        /// Cap heights: 1 - cos.
        float inner_cap = 0, outer_cap = 0;

        Maybe<Incidence> at(Vec3f point) const;
    };

    std::span<const model::MaterialId> materials_;
    /// By material, as seen from the front.
    std::vector<Finish> finishes_;
    std::vector<Lamp> lamps_;
    Spectrum ambient_, background_;
};

}  // namespace balmer::quick
