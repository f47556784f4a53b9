#pragma once

#include <cstdint>
#include <vector>

#include "balmer/image/picture.hpp"
#include "balmer/prepare/prepared_scene.hpp"
#include "balmer/transport/path.hpp"

namespace balmer {

/// Sums of light over a region of the frame. Its size does not depend on how much it has gathered.
class Film {
public:
    explicit Film(const PixelRegion& region);

    const PixelRegion& region() const { return region_; }

    /// The contribution's target counts pixels of the region, row by row. Returns false, and adds
    /// nothing, if it is not finite.
    bool add(const Contribution& light, std::span<const WavelengthSet> sets) {
        const Vec3f rgb = sets[light.wavelength_set].response(light.value);
        if (!std::isfinite(rgb.x + rgb.y + rgb.z)) return false;
        pixels_[light.target].sum += cast<double>(rgb);
        return true;
    }

    /// Records that every pixel has had this many more samples.
    void count_samples(std::uint32_t count);

    /// Adds a film that lies within this one. Threads may merge disjoint regions at once.
    void merge(const Film& other);

    image::Picture develop(const FrameSettings& frame) const;

private:
    struct Pixel {
        /// Doubles, since a float stops gaining precision after a few thousand samples.
        Vec3d sum;
        std::uint32_t samples = 0;
    };

    PixelRegion region_;
    std::vector<Pixel> pixels_;
};

}  // namespace balmer
