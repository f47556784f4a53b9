#pragma once

#include "balmer/image/picture.hpp"

namespace balmer::image {

/// Whether they have the same layers, channels and bands.
bool have_same_layers(const Picture& a, const Picture& b);

/// Adds the samples of another render of the same pixels, with the same layers. Neither may be
/// denoised.
void pool_samples(Picture& picture, const Picture& more);

/// An empty picture of these pixels, with the layers and header of `model`.
Picture blank_like(Picture model, Vec2i origin, Vec2i size);

/// Copies a picture that lies within `whole` and has the same layers.
void paste(const Picture& region, Picture& whole);

}  // namespace balmer::image
