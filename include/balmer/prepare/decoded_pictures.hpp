#pragma once

#include <filesystem>
#include <map>

#include "balmer/image/image.hpp"

namespace balmer {

/// One model's pictures, kept from frame to frame.
struct DecodedPictures {
    /// A file, and the model's bytes of it if it is embedded.
    using Source = std::pair<std::filesystem::path, const std::string*>;

    std::map<Source, image::Image> images;
};

}  // namespace balmer
