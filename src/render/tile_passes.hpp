#pragma once

#include "balmer/film/pass_film.hpp"
#include "balmer/transport/integrator.hpp"

#include "path_batch.hpp"

namespace balmer {

/// Watches a tile's camera paths, and adds what they find to the frame's passes. It draws no random
/// numbers and changes no path, so the picture is the same without it.
class TilePasses {
public:
    /// Each path stands for `weight` samples.
    TilePasses(const Scene& scene, PassFilm& film, const PixelRegion& tile, float weight);

    void count_paths(std::uint32_t per_pixel);

    /// To be called in each step, once the materials have been consulted.
    void observe(PathBatch<CameraPath>& batch, const PerPath<Maybe<LightSample>>& lights,
                 const PerPath<Scattering>& scatterings);

    /// `slot` is that of the path in its batch.
    void add(std::size_t slot, const Contribution& light, bool is_by_shadow_ray);

    void see_through(const CameraPath& path) {
        film_.surfaces.holes[frame_pixels_[path.target]] += weight_of(path) * mean(path.throughput);
    }

private:
    struct Notes {
        /// How much of the first scattering is diffuse: towards the lamp that it sampled, and along
        /// the path.
        Spectrum lamp_share = 0.0F, path_share = 0.0F;
    };

    float weight_of(const CameraPath& path) const { return weight_ * path.film_weight; }

    void note_shares(Notes& notes, const CameraPath& path, const Vertex& vertex,
                     const Maybe<LightSample>& light, const Scattering& scattering) const;
    void add_surface(const CameraPath& path, const Hit& hit, const Vertex& vertex, bool scatters);
    void add_albedo(const CameraPath& path, const Spectrum& reflectance);

    const Scene& scene_;
    PassFilm& film_;
    float weight_;
    std::vector<std::uint32_t> frame_pixels_;
    PerPath<Notes> notes_;
    /// Whether a path has met only mirrors and glass so far.
    PerPath<bool> awaits_albedo_{};
};

}  // namespace balmer
