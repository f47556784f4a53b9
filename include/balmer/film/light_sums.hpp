#pragma once

#include "balmer/film/band_table.hpp"
#include "balmer/film/film.hpp"
#include "balmer/film/passes.hpp"

namespace balmer {

/// The frame's light again, summed by lobe, by light group and by band, as far as those are wanted.
class LightSums {
public:
    /// Throws `UsageError` if the sums would not fit in the machine's memory.
    LightSums(const PreparedScene& prepared, const Passes& passes);

    /// It cannot be copied, since the layout points into it.
    LightSums(LightSums&&) = default;

    const LightLayout& layout() const { return layout_; }
    bool is_wanted() const { return layout_.is_wanted(); }

    /// Threads may add to different pixels at once.
    void add(const SortedSplat& splat) {
        layout_.deal(splat, [&](std::size_t place, float amount) { sums_[place] += amount; });
    }

    /// Adds the layers and the spectra to the picture of the same light.
    void develop(const Scene& scene, image::Picture& picture) const;

    void transfer(Archive& archive) { archive(sums_); }

private:
    image::BandPlanes planes_of(std::size_t count, std::size_t first_run, std::size_t run_count,
                                double scale) const;
    image::SpectralBands spectra_of(const Scene& scene, const image::BandRequest& request,
                                    double scale) const;

    std::size_t pixel_count_;
    std::optional<image::BandRequest> bands_;
    BandTable table_;
    std::vector<std::string> group_layers_;
    std::vector<std::uint32_t> layer_of_group_;
    LightLayout layout_;
    std::vector<double> sums_;
};

}  // namespace balmer
