#pragma once

#include "balmer/film/pass_film.hpp"
#include "balmer/transport/watching.hpp"

#include "path_batch.hpp"

namespace balmer {

/// Watches a tile's camera paths, and adds what they find to the frame's passes.
class TilePasses {
public:
    /// Each path stands for `weight` samples.
    TilePasses(const Scene& scene, PassFilm& film, const PixelRegion& tile, float weight);

    /// To be called in each step, once the materials have been consulted.
    void observe(PathBatch<CameraPath>& batch, const PerPath<Maybe<LightSample>>& lights,
                 const PerPath<Scattering>& scatterings);

    /// `slot` is that of the path in its batch.
    void add(std::size_t slot, const Contribution& light, bool is_by_shadow_ray);

    void see_through(const CameraPath& path) {
        sums_.holes[pixel_of(path)] += weight_of(path) * mean(path.throughput);
    }

    // For `watch_surfaces`.
    void add_path(const CameraPath& path) { sums_.weights[pixel_of(path)] += weight_of(path); }
    void add_surface(const CameraPath& path, const Hit& hit);
    void add_normal(const CameraPath& path, Vec3f normal);
    void add_albedo(const CameraPath& path, const Spectrum& reflectance);

private:
    float weight_of(const CameraPath& path) const { return weight_ * path.film_weight; }
    std::uint32_t pixel_of(const CameraPath& path) const { return frame_pixels_[path.target]; }

    const Scene& scene_;
    LightSums& light_;
    SurfaceSums& sums_;
    float weight_;
    std::vector<std::uint32_t> frame_pixels_;
    PerPath<DiffuseShares> shares_;
    PerPath<bool> awaits_albedo_{};
};

}  // namespace balmer
