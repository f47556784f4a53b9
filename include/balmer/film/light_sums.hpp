#pragma once

#include "balmer/film/band_table.hpp"
#include "balmer/film/film.hpp"
#include "balmer/film/passes.hpp"

namespace balmer {

/// A splat with all that passes sort it by.
struct SortedSplat {
    Spectrum value;
    /// The whole, and the part of it that was first scattered diffusely.
    Vec3f rgb, diffuse_rgb;
    std::uint32_t pixel = 0;
    std::uint16_t wavelength_set = 0, light_group = 0;
    Lobe lobe = Lobe::none;
    Route route = Route::indirect;

    SortedSplat() = default;
    SortedSplat(const Contribution& light, const Spectrum& diffuse_share, float weight,
                const WavelengthSet& set)
        : value(light.value * weight),
          rgb(set.response(value)),
          diffuse_rgb(set.response(value * diffuse_share)),
          pixel(light.target),
          wavelength_set(light.wavelength_set),
          light_group(light.light_group),
          lobe(light.lobe),
          route(light.route) {}
};

/// The frame's light again, summed by lobe, by light group and by band, as far as those are wanted.
class LightSums {
public:
    /// Throws `UsageError` if the sums would not fit in the machine's memory.
    LightSums(const PreparedScene& prepared, const Passes& passes);

    bool is_wanted() const { return stride_ > 0; }
    bool has_lobes() const { return first_group_ > 0; }

    /// Threads may add to different pixels at once.
    void add(const SortedSplat& splat) {
        double* sums = &sums_[splat.pixel * stride_];
        const std::uint32_t layer = layer_of_group_[splat.light_group];
        if (has_lobes()) add_to_lobes(splat, sums);
        if (first_band_ > first_group_) add_rgb(splat.rgb, sums + first_group_, layer);
        if (!bands_) return;
        const std::size_t run = bands_->per_light_group ? layer : 0;
        table_.add(splat.value, splat.wavelength_set,
                   sums + first_band_ + run * bands_->layout.count);
    }

    /// Adds the layers and the spectra to the picture of the same light.
    void develop(const Scene& scene, image::Picture& picture) const;

    void transfer(Archive& archive) { archive(sums_); }

private:
    static void add_rgb(Vec3f rgb, double* sums, std::size_t layer) {
        for (int i = 0; i < 3; ++i) sums[3 * layer + i] += rgb[i];
    }

    /// The layers follow the routes, and after the first two they repeat for each lobe.
    static void add_to_lobes(const SortedSplat& splat, double* sums) {
        const auto route = static_cast<std::size_t>(splat.route);
        if (splat.route < Route::direct) return add_rgb(splat.rgb, sums, route);
        const auto lobe = static_cast<std::size_t>(std::max(splat.lobe, Lobe::glossy));
        add_rgb(splat.diffuse_rgb, sums, route);
        add_rgb(splat.rgb - splat.diffuse_rgb, sums, route + 2 * (lobe - 1));
    }

    image::BandPlanes planes_of(std::size_t count, std::size_t first_run, std::size_t run_count,
                                double scale) const;
    image::SpectralBands spectra_of(const Scene& scene, const image::BandRequest& request,
                                    double scale) const;

    std::size_t pixel_count_;
    std::optional<image::BandRequest> bands_;
    BandTable table_;
    std::vector<std::string> group_layers_;
    std::vector<std::uint32_t> layer_of_group_;
    /// Each pixel's run of sums holds its lobes, then its groups, and then its bands.
    std::size_t first_group_ = 0, first_band_ = 0, stride_ = 0;
    std::vector<double> sums_;
};

}  // namespace balmer
