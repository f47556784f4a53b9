#pragma once

#include "colour_sample.hpp"
#include "whitted.hpp"

namespace balmer::quick {

/// For a physical scene, in its own units. A lamp shines from its middle, and the sky is ambient.
class SpectralShader final : public Shader {
public:
    /// The tracer is borrowed to measure the ambient light. `number` is that of a `ColourSample`.
    SpectralShader(const PreparedScene& prepared, std::uint32_t number, WhittedTracer& tracer,
                   const Accelerator& accelerator);

    void add_relief(Spot& spot) const override;
    Finish finish_at(const Spot& spot) const override;
    Spectrum emitted(const Spot& spot) const override;
    void add_lights(const Spot& spot, float u, std::vector<Incidence>& lights) const override;
    Spectrum ambient(Vec3f normal) const override;
    Spectrum background(Vec3f direction) const override { return sample_.far_radiance(direction); }
    Spectrum past_depth_limit() const override { return 0.0F; }
    bool has_clear_surfaces() const override { return has_clear_surfaces_; }
    Spectrum transmittance(const Spot& spot, float distance) const override;
    Spectrum kept_on_way(const Spot& spot, float distance) const override;
    Vec3f pixel_of(const Spectrum& radiance) const override { return sample_.pixel_of(radiance); }

private:
    /// A point of a local light, and the reciprocal of the share that it stands for.
    struct LampPoint {
        LightChoice choice;
        Vec2f u;
    };

    void choose_lamp_points();
    void add_to_sky(std::size_t far_index);
    void measure_ambient(const PreparedScene& prepared, WhittedTracer& tracer,
                         const Accelerator& accelerator);

    const Scene& scene_;
    ColourSample sample_;
    bool has_clear_surfaces_;
    std::vector<Incidence> suns_;
    /// Empty if there are too many.
    std::vector<LampPoint> lamp_points_;
    /// The sky's mean radiance on a face that looks along +x, -x, +y and so on.
    std::array<Spectrum, 6> sky_{0.0F, 0.0F, 0.0F, 0.0F, 0.0F, 0.0F};
    /// For the surfaces in view, on average: how much of the sky they see, and the radiance that
    /// comes from other surfaces.
    float openness_ = 1;
    Spectrum bounced_ = 0.0F;
};

}  // namespace balmer::quick
