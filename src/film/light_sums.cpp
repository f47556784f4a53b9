#include "balmer/film/light_sums.hpp"

#include <map>

#include <fmt/core.h>
#include <unistd.h>

#include "balmer/film/layers.hpp"
#include "balmer/prepare/scene_traits.hpp"

#include "lamp_spectra.hpp"

namespace balmer {
namespace {

constexpr std::array lobe_layers{"lobe_emission",
                                 "lobe_background",
                                 "lobe_diffuse_direct",
                                 "lobe_diffuse_indirect",
                                 "lobe_glossy_direct",
                                 "lobe_glossy_indirect",
                                 "lobe_transmission_direct",
                                 "lobe_transmission_indirect",
                                 "lobe_volume_direct",
                                 "lobe_volume_indirect"};

/// Compositors take only short names of ASCII letters, digits and underscores.
std::string free_layer_name(const std::string& group, std::span<const std::string> taken) {
    constexpr std::size_t longest = 32;
    std::string plain = "light_" + group.substr(0, longest);
    std::ranges::replace_if(
        plain, [](unsigned char letter) { return std::isalnum(letter) == 0; }, '_');
    std::string name = plain;
    for (int number = 2; std::ranges::contains(taken, name); ++number)
        name = fmt::format("{}_{}", plain, number);
    return name;
}

void check_room_for(std::size_t pixel_count, std::size_t sum_count, const Passes& passes) {
    // Each sum is a double and then a float in the picture. Of the other passes, only mattes are
    // large.
    const std::size_t bytes = 12 * sum_count + (passes.cryptomatte ? 336 : 0);
    const double needed = 1e-9 * static_cast<double>(bytes * pixel_count);
    const double present = 1e-9 * static_cast<double>(sysconf(_SC_PHYS_PAGES) * getpagesize());
    if (needed <= present) return;
    throw UsageError(
        fmt::format("these passes and bands need {:.1f} GB, and the machine has {:.1f}; ask for "
                    "fewer, or for a smaller picture",
                    needed, present));
}

}  // namespace

LightSums::LightSums(const PreparedScene& prepared, const Passes& passes)
    : pixel_count_(prepared.frame().region.pixel_count()), bands_(passes.bands) {
    std::map<std::string, std::uint32_t> layers;
    for (const LightGroup& group : prepared.light_groups()) layers[group.name] = 0;
    for (auto& [name, layer] : layers) {
        layer = group_layers_.size();
        group_layers_.push_back(free_layer_name(name, group_layers_));
    }
    for (const LightGroup& group : prepared.light_groups())
        layer_of_group_.push_back(layers[group.name]);

    const bool has_group_bands = bands_ && bands_->per_light_group;
    layout_.layer_of_group = layer_of_group_;
    layout_.first_group = passes.lobes ? 3 * lobe_layers.size() : 0;
    layout_.stride = layout_.first_band =
        layout_.first_group + (passes.lights || has_group_bands ? 3 * layers.size() : 0);
    if (bands_) {
        layout_.stride += bands_->layout.count * (has_group_bands ? layers.size() : 1);
        layout_.band_stride = has_group_bands ? bands_->layout.count : 0;
        table_ = {bands_->layout, prepared.scene().wavelength_sets};
        layout_.bands = table_.shares();
    }
    check_room_for(pixel_count_, layout_.stride, passes);
    sums_.resize(layout_.stride * pixel_count_);
}

void LightSums::develop(const Scene& scene, image::Picture& picture) const {
    const double scale = 1.0 / std::max(picture.samples_per_pixel, 1);
    for (std::size_t first = 0; first < layout_.first_band; first += 3) {
        picture.layers.push_back(
            layer_of(first < layout_.first_group ? lobe_layers[first / 3]
                                                 : group_layers_[(first - layout_.first_group) / 3],
                     image::LayerKind::light, "RGB", pixel_count_, [&](std::size_t pixel) {
                         const double* sums = &sums_[pixel * layout_.stride + first];
                         return Vec3d{sums[0], sums[1], sums[2]} * scale;
                     }));
    }
    if (bands_) picture.spectra = spectra_of(scene, *bands_, scale);
}

/// The total of some groups' runs of `count` bands.
image::BandPlanes LightSums::planes_of(std::size_t count, std::size_t first_run,
                                       std::size_t run_count, double scale) const {
    image::BandPlanes planes(count, std::vector<float>(pixel_count_));
    tbb::parallel_for(std::size_t{0}, pixel_count_, [&](std::size_t pixel) {
        for (std::size_t run = first_run; run < first_run + run_count; ++run) {
            const double* sums = &sums_[pixel * layout_.stride + layout_.first_band + run * count];
            for (std::size_t band = 0; band < count; ++band)
                planes[band][pixel] += static_cast<float>(sums[band] * scale);
        }
    });
    return planes;
}

image::SpectralBands LightSums::spectra_of(const Scene& scene, const image::BandRequest& request,
                                           double scale) const {
    const std::size_t layer_count = group_layers_.size();
    image::SpectralBands spectra{
        .layout = request.layout,
        .radiance =
            planes_of(request.layout.count, 0, request.per_light_group ? layer_count : 1, scale),
        .fluoresces = fluoresces(scene)};
    if (!request.per_light_group) return spectra;
    const auto lamps = shared_emissions(scene, layer_of_group_, layer_count);
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
        const std::optional<Emission>& lamp = lamps[layer];
        spectra.groups.push_back({group_layers_[layer],
                                  lamp ? bands_per_lumen(*lamp, scene, table_, request.layout.count)
                                       : std::vector<double>{},
                                  planes_of(request.layout.count, layer, 1, scale)});
    }
    return spectra;
}

}  // namespace balmer
