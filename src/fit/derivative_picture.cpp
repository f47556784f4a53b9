#include "balmer/image/layers.hpp"
#include "balmer/spectrum/cie.hpp"
#include "balmer/support/quantiles.hpp"
#include "balmer/support/seeds.hpp"

#include "picture_model.hpp"

namespace balmer::fit {
namespace {

/// From -1 to 1, but for the largest hundredth.
std::vector<float> signed_brightness(const image::Layer& layer) {
    std::vector<float> values(layer.channels.front().values.size());
    std::vector<float> sizes;
    for (std::size_t i = 0; i < values.size(); ++i) {
        values[i] =
            static_cast<float>(xyz_from_rec709.vector(cast<double>(image::triple_at(layer, i))).y);
        if (values[i] != 0) sizes.push_back(std::abs(values[i]));
    }
    if (sizes.empty()) return values;
    const float large = quantile(std::move(sizes), 0.99);
    for (float& value : values) value /= large;
    return values;
}

}  // namespace

std::string derivative_layer(const Parameter& parameter) {
    std::string name = "d";
    for (const std::string& step : parameter.path) name += "_" + step;
    std::ranges::replace(name, '.', '_');
    return name;
}

image::Picture derivative_picture(const Problem& problem, const Values& values,
                                  std::uint32_t samples_per_pixel, const Control& control) {
    PictureModel model(problem, {}, control);
    const FrameSettings& frame = model.frame();
    const CellSampling sampling{{frame.region}, samples_per_pixel, short_seed(control.seed)};
    image::Picture picture{.frame_size = frame.resolution,
                           .origin = frame.region.origin,
                           .size = frame.region.size,
                           .pixels = model.picture(values, sampling),
                           .white_luminance = frame.white_luminance,
                           .samples_per_pixel = static_cast<int>(samples_per_pixel)};
    for (std::size_t index = 0; const Plane& plane : model.derivatives(values, sampling)) {
        const std::vector<float> blank(plane.size());
        image::Layer layer{derivative_layer(problem[index++]),
                           image::LayerKind::data,
                           {{"R", blank}, {"G", blank}, {"B", blank}}};
        for (std::size_t i = 0; i < plane.size(); ++i) image::set_triple(layer, i, plane[i]);
        picture.layers.push_back(std::move(layer));
    }
    return picture;
}

image::Picture derivative_sheet(const image::Picture& derivatives) {
    constexpr Vec3f white{1, 1, 1}, rising{0.6F, 0.01F, 0.01F}, falling{0.01F, 0.06F, 0.5F};
    constexpr int gap = 2;
    const auto count = static_cast<int>(derivatives.layers.size());
    const auto columns = static_cast<int>(std::ceil(std::sqrt(count)));
    const PixelRegion grid{{}, {columns, (count + columns - 1) / columns}};
    const Vec2i pitch = derivatives.size + Vec2i{gap, gap};
    const PixelRegion whole{{}, grid.size * pitch - Vec2i{gap, gap}};
    image::Picture sheet{.frame_size = whole.size,
                         .size = whole.size,
                         .pixels = Plane(whole.pixel_count()),
                         .meaning = image::PixelMeaning::display};
    for (int index = 0; index < count; ++index) {
        const PixelRegion own{grid.pixel_at(index) * pitch, derivatives.size};
        for (std::size_t i = 0; const float value : signed_brightness(derivatives.layers[index])) {
            sheet.pixels[whole.index_of(own.pixel_at(i++))] = mix(
                white, value > 0 ? rising : falling, std::sqrt(std::min(std::abs(value), 1.0F)));
        }
    }
    return sheet;
}

}  // namespace balmer::fit
