#pragma once

#include <string_view>

#include "balmer/image/picture.hpp"
#include "balmer/math/transform.hpp"

namespace balmer::image {

/// The picture as it was before denoising.
inline constexpr std::string_view noisy_layer = "noisy";

inline constexpr std::string_view light_group_prefix = "light_";

/// What multiplies the photograph behind a shadow catcher, and in a part the light that the ratio
/// is of.
inline constexpr std::string_view shadow_ratio_layer = "shadow_catcher";
inline constexpr std::string_view shadow_weight_layer = "shadow_weight";
/// The alpha without those shadows.
inline constexpr std::string_view foreground_layer = "foreground";

/// Makes the alpha from those layers, for plain "over", if the picture has them.
void darken_alpha_by_shadows(Picture& picture);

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
