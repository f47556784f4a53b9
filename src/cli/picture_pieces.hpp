#pragma once

#include <array>

#include "balmer/image/picture.hpp"

#include "arguments.hpp"

namespace balmer::cli {

/// The parts and regions of one frame, as files.
class PicturePieces {
public:
    /// Reads only their headers. Throws an `InputError` for a gap, a repeat or a stranger.
    explicit PicturePieces(Words files);

    /// The first file, without its pixels.
    const image::Picture& header() const { return header_; }

    /// The result does not depend on the order of the files, and memory not on their number.
    image::Picture join() const;

private:
    struct Region {
        std::uint32_t part_count = 0;
        int total_samples = 0;
        std::map<std::uint32_t, std::filesystem::path> parts;

        const std::filesystem::path& first_file() const { return parts.begin()->second; }
    };
    /// Top, left, bottom and right.
    using Edges = std::array<int, 4>;

    void add(const std::filesystem::path& file);
    void check_parts() const;
    void check_cover() const;
    Edges bounds() const;

    std::filesystem::path first_file_;
    image::Picture header_;
    std::map<Edges, Region> regions_;
};

}  // namespace balmer::cli
