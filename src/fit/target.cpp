#include "target.hpp"

#include <limits>

#include "balmer/image/exr_file.hpp"
#include "balmer/image/image.hpp"
#include "balmer/image/srgb.hpp"
#include "balmer/image/tone_map.hpp"
#include "balmer/math/match.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/quantiles.hpp"

namespace balmer::fit {
namespace {

image::Picture picture_of(const image::Image& image) {
    image::Picture picture{.frame_size = image.size, .size = image.size};
    match(image.samples, [&]<class Code>(const std::vector<Code>& samples) {
        constexpr bool is_linear = std::is_floating_point_v<Code>;
        picture.meaning = is_linear ? image::PixelMeaning::relative : image::PixelMeaning::display;
        const auto decoded = [&](std::size_t i) {
            const double code = samples[i];
            return is_linear ? code
                             : image::linear_from_srgb(code / std::numeric_limits<Code>::max());
        };
        const std::size_t next = image.channels >= 3 ? 1 : 0;
        for (std::size_t i = 0; i < samples.size(); i += image.channels) {
            Vec3d colour{decoded(i), decoded(i + next), decoded(i + 2 * next)};
            if (!is_linear && image.channels % 2 == 0)
                colour = colour * (samples[i + image.channels - 1] /
                                   static_cast<double>(std::numeric_limits<Code>::max()));
            picture.pixels.push_back(cast<float>(colour));
        }
    });
    return picture;
}

}  // namespace

Target::Target(std::filesystem::path name)
    : file(std::move(name)),
      picture(extension_of(file) == ".exr"
                  ? image::read_exr_file(file, image::ExrContents::colour_and_alpha).picture
                  : picture_of(image::read_image(file))) {
    const auto unit = static_cast<float>(is_luminance() ? picture.white_luminance.value_or(1) : 1);
    for (Vec3f& pixel : picture.pixels) pixel = pixel * unit;
}

PixelRegion Target::overlap_with(const PixelRegion& region) const {
    const Vec2i own_end = picture.origin + picture.size;
    const Vec2i end = region.origin + region.size;
    const Vec2i first{std::max(picture.origin.x, region.origin.x),
                      std::max(picture.origin.y, region.origin.y)};
    const Vec2i size = Vec2i{std::min(own_end.x, end.x), std::min(own_end.y, end.y)} - first;
    if (size.x > 0 && size.y > 0) return {first, size};
    throw InputError(whole_file(file), "the picture lies wholly outside the film's crop");
}

Comparison::Comparison(const Target& target, const Cells& cells)
    : cells_(cells), is_left_out_(cells.count()) {
    const PixelRegion window{target.picture.origin, target.picture.size};
    const Plane means = cells.means_of(target.picture);
    Values levels;
    for (std::size_t cell = 0; cell < cells.count(); ++cell) {
        const PixelRegion own = cells.pixels_of(cell);
        bool is_unknown = !is_finite(means[cell]);
        for (std::size_t i = 0; target.is_for_display() && i < own.pixel_count(); ++i) {
            const Vec3f pixel = target.picture.pixels[window.index_of(own.pixel_at(i))];
            is_unknown |= max_component(image::tone_curve(pixel)) < max_component(pixel) * 0.999F;
        }
        is_left_out_[cell] = is_unknown;
        if (!is_unknown && max_component(means[cell]) > 0)
            levels.push_back(max_component(means[cell]));
    }
    if (levels.empty()) {
        throw InputError(whole_file(target.file),
                         "the picture is all black or too bright, so there is nothing to match");
    }
    knee_ = quantile(std::move(levels), 0.5) / 5;
    target_ = softened(means);
}

void Comparison::weigh_by(const Plane& picture) {
    weights_ = softened(picture);
    for (double& weight : weights_) weight = 1 / std::hypot(weight, 1.0);
}

/// In units of the knee.
Values Comparison::softened(Plane plane) const {
    for (std::size_t cell = 0; cell < plane.size(); ++cell) {
        if (is_left_out_[cell]) plane[cell] = {};
    }
    Values values;
    values.reserve(3 * plane.size());
    for (const Vec3f colour : cells_.blurred(plane))
        values.append_range(std::array{colour.x / knee_, colour.y / knee_, colour.z / knee_});
    return values;
}

Comparison::Mismatch Comparison::mismatch_of(const Plane& picture) const {
    Mismatch mismatch;
    for (std::size_t i = 0; const double value : softened(picture)) {
        if (weights_.empty()) {
            mismatch.residuals.push_back(std::asinh(value) - std::asinh(target_[i]));
            mismatch.gains.push_back(1 / std::hypot(value, 1.0));
        } else {
            const double relative = (value - target_[i]) * weights_[i];
            mismatch.residuals.push_back(std::asinh(relative));
            mismatch.gains.push_back(weights_[i] / std::hypot(relative, 1.0));
        }
        ++i;
        mismatch.loss += square(mismatch.residuals.back()) / static_cast<double>(target_.size());
    }
    return mismatch;
}

std::vector<float> Comparison::derivative_of(const Mismatch& mismatch, const Plane& slope) const {
    std::vector<float> column;
    for (const double value : softened(slope))
        column.push_back(static_cast<float>(value * mismatch.gains[column.size()]));
    return column;
}

}  // namespace balmer::fit
