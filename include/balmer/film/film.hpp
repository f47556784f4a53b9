#pragma once

#include <cstdint>
#include <vector>

#include "balmer/image/picture.hpp"
#include "balmer/prepare/prepared_scene.hpp"
#include "balmer/transport/path.hpp"

namespace balmer {

/// A contribution in the film's own channels.
struct Splat {
    Vec3f rgb;
    /// Counts the pixels of the film's region, row by row.
    std::uint32_t pixel = 0;
    bool is_caustic = false;
};

/// Nothing if the contribution is not finite.
inline std::optional<Splat> splat_of(const Contribution& light,
                                     std::span<const WavelengthSet> sets) {
    const Vec3f rgb = sets[light.wavelength_set].response(light.value);
    if (!std::isfinite(rgb.x + rgb.y + rgb.z)) return std::nullopt;
    return Splat{rgb, light.target, light.is_caustic};
}

/// Sums of light over a region of the frame. Its size does not depend on how much it has gathered.
/// Pixels may have different numbers of camera paths, but light paths serve them all alike, so the
/// two are summed apart.
class Film {
public:
    struct Sum {
        /// Doubles, since a float stops gaining precision after a few thousand samples.
        Vec3d rgb;
        /// The part, over all channels, that aimed light paths found.
        float caustic = 0;
        std::uint32_t samples = 0;

        void add(const Splat& splat) {
            rgb += cast<double>(splat.rgb);
            if (splat.is_caustic) caustic += splat.rgb.x + splat.rgb.y + splat.rgb.z;
        }
    };

    explicit Film(const PixelRegion& region);

    const PixelRegion& region() const { return region_; }

    Sum& from_camera(std::size_t pixel) { return from_camera_[pixel]; }
    const Sum& from_camera(std::size_t pixel) const { return from_camera_[pixel]; }

    /// Records that light paths worth this many samples in every pixel are to be added.
    void count_light_samples(std::uint32_t count);
    void add_from_light(const Splat& splat) { from_lights_[splat.pixel].add(splat); }

    /// Adds a film that lies within this one. Threads may merge disjoint regions at once, if those
    /// hold no light paths.
    void merge(const Film& other);

    Vec3d value(std::size_t pixel) const;

    /// How much of a pixel aimed light paths have found, on average.
    double caustic_share() const;

    image::Picture develop(const FrameSettings& frame, std::uint32_t samples_per_pixel) const;

private:
    PixelRegion region_;
    std::vector<Sum> from_camera_;
    /// Empty until there are light paths.
    std::vector<Sum> from_lights_;
};

}  // namespace balmer
