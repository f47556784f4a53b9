#pragma once

#include <cstdint>
#include <vector>

#include "balmer/film/splat.hpp"
#include "balmer/image/picture.hpp"
#include "balmer/prepare/prepared_scene.hpp"
#include "balmer/support/archive.hpp"

namespace balmer {

/// Sums of light over a region of the frame. Its size does not depend on how much it has gathered.
class Film {
public:
    explicit Film(const PixelRegion& region);

    const PixelRegion& region() const { return region_; }

    void add(const Splat& splat) {
        Pixel& pixel = pixels_[splat.pixel];
        pixel.sum += cast<double>(splat.rgb);
        if (splat.is_caustic) pixel.caustic += splat.rgb.x + splat.rgb.y + splat.rgb.z;
    }

    Vec3d value(std::size_t pixel) const {
        return pixels_[pixel].sum / std::max(pixels_[pixel].samples, 1U);
    }

    /// How much of a pixel aimed light paths have found, on average.
    double caustic_share() const;

    /// Records that every pixel has had this many more samples.
    void count_samples(std::uint32_t count);

    /// Adds a film that lies within this one. Threads may merge disjoint regions at once.
    void merge(const Film& other);

    image::Picture develop(const FrameSettings& frame) const;

    void transfer(Archive& archive) { archive(pixels_); }

private:
    struct Pixel {
        /// Doubles, since a float stops gaining precision after a few thousand samples.
        Vec3d sum;
        std::uint32_t samples = 0;
        /// The part of the sum, over all channels, that aimed light paths found.
        float caustic = 0;
    };

    PixelRegion region_;
    std::vector<Pixel> pixels_;
};

}  // namespace balmer
