#pragma once

#include <tbb/parallel_for.h>

#include "balmer/image/picture.hpp"

namespace balmer {

/// A layer with a channel for each letter. `values_at(pixel)` gives something to index by channel.
template <class ValuesAt>
image::Layer layer_of(std::string name, image::LayerKind kind, std::string_view letters,
                      std::size_t pixel_count, ValuesAt values_at) {
    image::Layer layer{std::move(name), kind};
    for (const char letter : letters)
        layer.channels.push_back({std::string(1, letter), std::vector<float>(pixel_count)});
    tbb::parallel_for(std::size_t{0}, pixel_count, [&](std::size_t pixel) {
        const auto values = values_at(pixel);
        for (int i = 0; i < std::ssize(letters); ++i)
            layer.channels[i].values[pixel] = static_cast<float>(values[i]);
    });
    return layer;
}

}  // namespace balmer
