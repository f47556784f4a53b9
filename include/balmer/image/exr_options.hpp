#pragma once

#include <string>
#include <vector>

#include "balmer/image/colour_space.hpp"

namespace balmer::image {

struct ExrOptions {
    ColourSpace space = colour_spaces.front();
    /// One of `compression_names`. ZIP and PIZ take many times as long as this one, and save at
    /// most a quarter on noisy floats.
    std::string compression = "rle";
    /// For colour and alpha. Data stays float.
    bool is_half = false;
    /// A part for each layer. A lossy codec implies it if there is data to keep from the codec.
    bool is_multi_part = false;
    /// Writes the spectral bands, and of the layers only their light groups and the denoiser's.
    bool is_spectral = false;
};

std::vector<std::string> compression_names();

}  // namespace balmer::image
