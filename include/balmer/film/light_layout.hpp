#pragma once

#include "balmer/film/splat.hpp"

namespace balmer {

/// Deals the lanes of each wavelength set into spectral bands.
struct BandShares {
    struct Share {
        std::uint16_t lane = 0, band = 0;
        float gain = 0;
    };

    std::span<const Share> shares;
    /// Where each set's begin, and where the last end.
    std::span<const std::uint32_t> starts;

    /// Calls `add(band, amount)` with estimates of the bands' means. `value` is over the
    /// probabilities of its wavelengths.
    template <class Add>
    void deal(const Spectrum& value, std::uint16_t set, Add add) const {
        const Spectrum::Lanes lanes = value.lanes();
        for (std::uint32_t i = starts[set]; i < starts[set + 1]; ++i)
            add(shares[i].band, lanes[shares[i].lane] * shares[i].gain);
    }
};

/// Each pixel's run of sums holds its lobes, then its light groups, and then its bands.
struct LightLayout {
    std::size_t first_group = 0, first_band = 0, stride = 0;
    /// From one group's bands to the next's. Zero if they share theirs.
    std::size_t band_stride = 0;
    std::span<const std::uint32_t> layer_of_group;
    BandShares bands;

    bool is_wanted() const { return stride > 0; }
    bool has_lobes() const { return first_group > 0; }

    /// Calls `add(place, amount)` for each of the frame's sums that the splat goes to.
    template <class Add>
    void deal(const SortedSplat& splat, Add add) const {
        const std::size_t start = splat.pixel * stride;
        const auto add_rgb = [&](Vec3f rgb, std::size_t first, std::size_t layer) {
            for (int i = 0; i < 3; ++i) add(start + first + 3 * layer + i, rgb[i]);
        };
        // The lobes' layers follow the routes, and after the first two they repeat for each lobe.
        const auto route = static_cast<std::size_t>(splat.route);
        if (has_lobes() && splat.route < Route::direct) {
            add_rgb(splat.rgb, 0, route);
        } else if (has_lobes()) {
            const auto lobe = static_cast<std::size_t>(std::max(splat.lobe, Lobe::glossy));
            add_rgb(splat.diffuse_rgb, 0, route);
            add_rgb(splat.rgb - splat.diffuse_rgb, 0, route + 2 * (lobe - 1));
        }
        const std::uint32_t layer = layer_of_group[splat.light_group];
        if (first_band > first_group) add_rgb(splat.rgb, first_group, layer);
        if (stride == first_band) return;
        bands.deal(splat.value, splat.wavelength_set, [&](std::size_t band, float amount) {
            add(start + first_band + layer * band_stride + band, amount);
        });
    }
};

}  // namespace balmer
