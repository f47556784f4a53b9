#pragma once

#include <string_view>

#include "balmer/image/picture.hpp"
#include "balmer/math/transform.hpp"

namespace balmer::image {

/// The picture as it was before denoising.
inline constexpr std::string_view noisy_layer = "noisy";

inline constexpr std::string_view light_group_prefix = "light_";

/// Null unless the picture has it, with three channels.
const Layer* find_triple(const Picture& picture, std::string_view name);

/// The first three channels.
inline Vec3f triple_at(const Layer& layer, std::size_t pixel) {
    const std::vector<Channel>& channels = layer.channels;
    return {channels[0].values[pixel], channels[1].values[pixel], channels[2].values[pixel]};
}

inline void set_triple(Layer& layer, std::size_t pixel, Vec3f triple) {
    for (int axis = 0; axis < 3; ++axis) layer.channels[axis].values[pixel] = triple[axis];
}

void transform_colours(Layer& layer, const Transformd& matrix);

/// The colour and alpha that lie within the frame, which leaves out overscan.
Picture within_frame(const Picture& picture);

}  // namespace balmer::image
