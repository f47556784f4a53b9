#include "balmer/image/relight.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "balmer/image/layers.hpp"
#include "balmer/spectrum/visible_table.hpp"
#include "balmer/support/words.hpp"

namespace balmer::image {
namespace {

bool is_light_group(const Layer& layer) {
    return layer.kind == LayerKind::light && layer.name.starts_with(light_group_prefix);
}

Layer& group_named(Picture& picture, const std::string& name) {
    std::vector<std::string> names;
    Layer* by_layer_name = nullptr;
    for (Layer& layer : picture.layers) {
        if (!is_light_group(layer)) continue;
        names.push_back(layer.name.substr(light_group_prefix.size()));
        if (names.back() == name) return layer;
        if (layer.name == name) by_layer_name = &layer;
    }
    if (by_layer_name != nullptr) return *by_layer_name;
    throw CannotRelight(names.empty() ? "the file has no light groups; render with --passes lights"
                                      : unknown_word("light group", name, names));
}

std::vector<Vec3f> sum_of_groups(const Picture& picture) {
    std::vector<Vec3f> sums(picture.pixels.size());
    for (const Layer& layer : picture.layers) {
        if (!is_light_group(layer)) continue;
        tbb::parallel_for(std::size_t{0}, sums.size(),
                          [&](std::size_t i) { sums[i] += triple_at(layer, i); });
    }
    return sums;
}

/// Leaves room for halves and lossy codecs.
void check_groups_are_whole(const Picture& picture) {
    const std::vector<Vec3f> sums = sum_of_groups(picture);
    Vec3d missing, total;
    for (std::size_t i = 0; i < sums.size(); ++i) {
        missing += cast<double>(picture.pixels[i] - sums[i]);
        total += cast<double>(abs(picture.pixels[i]));
    }
    if (!(length(missing) <= 0.01 * length(total)))
        throw CannotRelight("the light groups do not add up to the picture; has one been removed?");
}

/// A band's radiance over the first lamp's power there is what the scene makes of light of that
/// wavelength. This gives the weights on those bands that stand for another lamp.
class LampSwap {
public:
    LampSwap(const SpectralBands& spectra, const LightGroupBands& group, const Lamp& lamp)
        : spectra_(spectra),
          first_(group.lamp),
          // Far down a curve's tail the render has sampled too little to divide by.
          faintest_(1e-6 * std::ranges::max(first_)),
          power_(first_.size()),
          colour_(first_.size()) {
        const BandLayout& layout = spectra.layout;
        // Slices that end where bands do.
        const double slice_nm = layout.width_nm / std::ceil(layout.width_nm / 0.25);
        const double edge_nm = layout.centre_nm(0) - layout.width_nm / 2;
        const double end_nm = std::max(visible_to_nm, edge_nm + layout.count * layout.width_nm);
        const int first = std::min(0, static_cast<int>((visible_from_nm - edge_nm) / slice_nm));
        for (int slice = first; edge_nm + slice * slice_nm < end_nm; ++slice) {
            const double from_nm = edge_nm + slice * slice_nm;
            add_slice(from_nm + slice_nm / 2,
                      lamp.continuum(from_nm, from_nm + slice_nm) * slice_nm);
        }
        for (const Lamp::Line& line : lamp.lines) add_line(line.wavelength_nm, line.watts);
        if (lost_ > 1e-3 * seen_) {
            throw CannotRelight(
                fmt::format("the bands of {} hold no light at {:.0f} nm, where the new lamp has "
                            "some ({:.2g}% of "
                            "its colour would be lost); render with a lamp that has power wherever "
                            "this one does",
                            group.layer, most_lost_.wavelength_nm, 100 * lost_ / seen_));
        }
    }

    void apply(LightGroupBands& group, Layer& layer) const {
        tbb::parallel_for(
            tbb::blocked_range<std::size_t>(0, layer.channels[0].values.size(), 4096),
            [&](const auto& pixels) { apply(group, layer, pixels.begin(), pixels.size()); });
        group.lamp = power_;
    }

private:
    void apply(LightGroupBands& group, Layer& layer, std::size_t first, std::size_t count) const {
        std::vector<Vec3d> colours(count);
        for (int band = 0; band < spectra_.layout.count; ++band) {
            const double per_power = is_lit(band) ? 1 / first_[band] : 0;
            float* radiance = &group.radiance[band][first];
            for (std::size_t i = 0; i < count; ++i) {
                colours[i] += colour_[band] * (radiance[i] * per_power);
                radiance[i] = static_cast<float>(radiance[i] * per_power * power_[band]);
            }
        }
        for (std::size_t i = 0; i < count; ++i)
            set_triple(layer, first + i, cast<float>(colours[i]));
    }

    bool is_lit(int band) const {
        return band >= 0 && band < spectra_.layout.count && first_[band] > faintest_;
    }

    double position_of(double nm) const {
        return (nm - spectra_.layout.centre_nm(0)) / spectra_.layout.width_nm;
    }

    /// Also counts how much of the new lamp's colour the bands cannot give.
    Vec3d colour_of(double nm, double watts, bool is_lost) {
        const Vec3d colour = between_visible_nm(spectra_.response, nm) * watts;
        const double size = length(colour);
        seen_ += size;
        if (is_lost) lost_ += size;
        if (is_lost && size > most_lost_.watts) most_lost_ = {nm, size};
        return colour;
    }

    /// The scene's response is taken to slope across a band as it does between the neighbours.
    void add_slice(double nm, double watts) {
        const int band = static_cast<int>(std::lround(position_of(nm)));
        const Vec3d colour = colour_of(nm, watts, !is_lit(band));
        if (!is_lit(band)) return;
        power_[band] += watts / spectra_.layout.width_nm;
        colour_[band] += colour;
        if (!is_lit(band - 1) || !is_lit(band + 1)) return;
        const double lean = (position_of(nm) - band) / 2;
        colour_[band + 1] += colour * lean;
        colour_[band - 1] += colour * -lean;
    }

    void add_line(double nm, double watts) {
        const double position = position_of(nm);
        const int below = static_cast<int>(std::floor(position));
        const bool is_lost = !is_lit(static_cast<int>(std::lround(position)));
        const Vec3d colour = colour_of(nm, watts, is_lost);
        if (is_lost) return;
        const double upper = !is_lit(below) ? 1 : !is_lit(below + 1) ? 0 : position - below;
        for (const auto& [band, share] :
             {std::pair(below, 1 - upper), std::pair(below + 1, upper)}) {
            if (share == 0) continue;
            power_[band] += share * watts / spectra_.layout.width_nm;
            colour_[band] += colour * share;
        }
    }

    const SpectralBands& spectra_;
    std::vector<double> first_;
    double faintest_;
    /// Of the new lamp, in each band: its W/nm, and the pixel value if the scene's response is 1.
    std::vector<double> power_;
    std::vector<Vec3d> colour_;
    double seen_ = 0, lost_ = 0;
    Lamp::Line most_lost_;
};

LightGroupBands* bands_of(Picture& picture, const Layer& layer) {
    if (!picture.spectra) return nullptr;
    std::vector<LightGroupBands>& groups = picture.spectra->groups;
    const auto found = std::ranges::find(groups, layer.name, &LightGroupBands::layer);
    return found != groups.end() ? &*found : nullptr;
}

void swap_lamp(Picture& picture, Layer& layer, const Lamp& lamp) {
    LightGroupBands* group = bands_of(picture, layer);
    if (group == nullptr || !picture.spectra || picture.spectra->response.empty()) {
        throw CannotRelight(
            "a lamp can be swapped only in the file of `render --spectral FILE --spectral-lights`");
    }
    if (picture.spectra->fluoresces) {
        throw CannotRelight(
            "the scene fluoresces, so light does not stay in its band; render it "
            "again with the new lamp");
    }
    if (group->lamp.empty()) {
        throw CannotRelight(fmt::format(
            "{} has no one spectrum to replace; give each kind of lamp a group of its own",
            layer.name));
    }
    LampSwap(*picture.spectra, *group, lamp).apply(*group, layer);
}

void dim(Picture& picture, Layer& layer, double gain) {
    transform_colours(layer, scaling({gain, gain, gain}));
    LightGroupBands* group = bands_of(picture, layer);
    if (group == nullptr) return;
    tbb::parallel_for(std::size_t{0}, group->radiance.size(), [&](std::size_t band) {
        for (float& value : group->radiance[band]) value = static_cast<float>(value * gain);
    });
}

void add_up_bands(SpectralBands& spectra) {
    tbb::parallel_for(0, spectra.layout.count, [&](int band) {
        std::vector<float>& total = spectra.radiance[band];
        std::ranges::fill(total, 0.0F);
        for (const LightGroupBands& group : spectra.groups)
            std::ranges::transform(total, group.radiance[band], total.begin(), std::plus{});
    });
}

}  // namespace

void relight(Picture& picture, const std::vector<LightChange>& changes) {
    for (const LightChange& change : changes) group_named(picture, change.group);
    check_groups_are_whole(picture);
    for (const LightChange& change : changes) {
        Layer& layer = group_named(picture, change.group);
        if (change.lamp) swap_lamp(picture, layer, *change.lamp);
        if (change.gain != 1) dim(picture, layer, change.gain);
    }
    // Taking the sun away from the picture instead would leave its rounding errors among the lamps.
    picture.pixels = sum_of_groups(picture);
    if (picture.spectra && picture.spectra->groups.empty()) picture.spectra.reset();
    if (picture.spectra) add_up_bands(*picture.spectra);
    std::erase_if(picture.layers, [](const Layer& layer) {
        return layer.name == "variance" ||
               (layer.kind == LayerKind::light && !is_light_group(layer));
    });
}

}  // namespace balmer::image
