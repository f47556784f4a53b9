#include "balmer/image/develop.hpp"

#include <cmath>

#include <tbb/parallel_for.h>

#include "balmer/image/layers.hpp"
#include "balmer/image/tone_map.hpp"
#include "balmer/spectrum/cie.hpp"

namespace balmer::image {
namespace {

constexpr const char* white_balance_attribute = "balmer/whiteBalance";

void transform_light(Picture& picture, const Transformd& matrix) {
    if (matrix == Transformd{}) return;
    const auto change = [&](Vec3f& rgb) { rgb = cast<float>(matrix.vector(cast<double>(rgb))); };
    tbb::parallel_for(std::size_t{0}, picture.pixels.size(),
                      [&](std::size_t i) { change(picture.pixels[i]); });
    for (Layer& layer : picture.layers) {
        if (layer.kind == LayerKind::light) transform_colours(layer, matrix);
    }
    if (picture.spectra) std::ranges::for_each(picture.spectra->response, change);
}

/// The curve acts on a pixel's own colour, not on the share of it that alpha leaves.
void apply_tone_curve(Picture& picture) {
    tbb::parallel_for(std::size_t{0}, picture.pixels.size(), [&](std::size_t i) {
        const float cover = picture.alpha.empty() || picture.alpha[i] <= 0 ? 1 : picture.alpha[i];
        picture.pixels[i] = tone_curve(picture.pixels[i] / cover) * cover;
    });
    picture.meaning = PixelMeaning::display;
    // They would no longer add up to the picture.
    std::erase_if(picture.layers,
                  [](const Layer& layer) { return layer.kind == LayerKind::light; });
    picture.spectra.reset();
}

}  // namespace

Matrix44 matrix_of(const Transformd& transform) {
    const auto [x, y, z, origin] = cast<float>(transform);
    return {x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, origin.x, origin.y, origin.z, 1};
}

void record_white_balance(Picture& picture, const Transformd& balance) {
    picture.attributes.erase(white_balance_attribute);
    if (balance != Transformd{}) picture.attributes[white_balance_attribute] = matrix_of(balance);
}

void rebalance(Picture& picture, const Transformd& balance) {
    Transformd before;
    const auto found = picture.attributes.find(white_balance_attribute);
    if (found != picture.attributes.end() && holds_alternative<Matrix44>(found->second)) {
        const Matrix44& m = get<Matrix44>(found->second);
        before = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
    }
    if (!std::isnormal(before.determinant())) before = {};
    if (before == balance) return;
    transform_light(picture, rec709_from_xyz * balance * inverse(before) * xyz_from_rec709);
    record_white_balance(picture, balance);
}

Picture develop(Picture picture, const Development& development) {
    const bool tone_maps = development.tone_maps && picture.meaning != PixelMeaning::display;
    const double white = picture.white_luminance.value_or(1);
    double gain = std::exp2(development.stops);
    if (development.white_luminance) {
        gain *= white / *development.white_luminance;
    } else if (tone_maps && !picture.white_luminance) {
        gain *= automatic_exposure(picture);
    }
    transform_light(picture, scaling({gain, gain, gain}));
    picture.white_luminance = white / gain;
    if (tone_maps) apply_tone_curve(picture);
    return picture;
}

}  // namespace balmer::image
