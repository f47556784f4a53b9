#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "balmer/image/colour_space.hpp"
#include "balmer/image/picture.hpp"

namespace balmer::image {

struct ExrPart {
    struct Channel {
        std::string name;
        /// "half", "float" or "uint".
        std::string type;
    };
    std::string name, compression;
    std::vector<Channel> channels;
};

/// An EXR as it is stored, and the picture in it.
struct ExrFile {
    Picture picture;
    /// Of the file, if it is one that we write. The picture is in Rec.709 all the same.
    std::optional<ColourSpace> space;
    std::vector<ExrPart> parts;
    /// Channels that are deep, subsampled, integer, or in a window of their own.
    std::vector<std::string> left_out;
};

enum class ExrContents { header, colour_and_alpha, everything };

/// Throws `InputError`.
ExrFile read_exr_file(const std::filesystem::path& file, ExrContents contents);

}  // namespace balmer::image
