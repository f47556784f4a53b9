#include "balmer/image/layers.hpp"

#include <algorithm>

#include <tbb/parallel_for.h>

namespace balmer::image {

const Layer* find_triple(const Picture& picture, std::string_view name) {
    const auto found = std::ranges::find(picture.layers, name, &Layer::name);
    return found != picture.layers.end() && found->channels.size() == 3 ? &*found : nullptr;
}

void darken_alpha_by_shadows(Picture& picture) {
    const Layer* ratio = find_triple(picture, shadow_ratio_layer);
    const auto foreground = std::ranges::find(picture.layers, foreground_layer, &Layer::name);
    if (ratio == nullptr || foreground == picture.layers.end()) return;
    for (std::size_t i = 0; i < picture.alpha.size(); ++i) {
        const float passed = std::min(dot(triple_at(*ratio, i), {1, 1, 1}) / 3, 1.0F);
        picture.alpha[i] = 1 - (1 - foreground->channels.front().values[i]) * passed;
    }
}

void transform_colours(Layer& layer, const Transformd& matrix) {
    if (matrix == Transformd{}) return;
    tbb::parallel_for(std::size_t{0}, layer.channels.front().values.size(), [&](std::size_t i) {
        set_triple(layer, i, cast<float>(matrix.vector(cast<double>(triple_at(layer, i)))));
    });
}

Picture within_frame(const Picture& picture) {
    Vec2i first{std::max(picture.origin.x, 0), std::max(picture.origin.y, 0)};
    Vec2i end = picture.origin + picture.size;
    const Vec2i inner_end{std::min(end.x, picture.frame_size.x),
                          std::min(end.y, picture.frame_size.y)};
    // With nothing in the frame, the rest is better than no picture.
    if (first.x < inner_end.x && first.y < inner_end.y) {
        end = inner_end;
    } else {
        first = picture.origin;
    }
    const auto cut = [&]<class Value>(const std::vector<Value>& values) {
        std::vector<Value> kept;
        if (values.empty()) return kept;
        kept.reserve(static_cast<std::size_t>(end.x - first.x) * (end.y - first.y));
        for (std::ptrdiff_t y = first.y; y < end.y; ++y) {
            const auto row = values.begin() + ((y - picture.origin.y) * picture.size.x +
                                               (first.x - picture.origin.x));
            kept.insert(kept.end(), row, row + (end.x - first.x));
        }
        return kept;
    };
    return {picture.frame_size,
            first,
            end - first,
            cut(picture.pixels),
            picture.white_luminance,
            picture.samples_per_pixel,
            picture.meaning,
            cut(picture.alpha),
            {},
            picture.attributes};
}

}  // namespace balmer::image
