#include "picture_pieces.hpp"

#include <fmt/core.h>

#include "balmer/image/exr_file.hpp"
#include "balmer/image/layers.hpp"
#include "balmer/image/merge.hpp"

#include "part_option.hpp"
#include "safekeeping.hpp"
#include "tags.hpp"

namespace balmer::cli {
namespace {

[[noreturn]] void refuse_piece(const std::filesystem::path& file, const std::string& cause) {
    throw InputError(whole_file(file), cause);
}

void check_layers(const image::Picture& picture, const image::Picture& others,
                  const std::filesystem::path& file) {
    if (!image::have_same_layers(picture, others))
        refuse_piece(file, "its layers are not those of the other files");
}

}  // namespace

PicturePieces::PicturePieces(Words files)
    : first_file_(files.front()),
      header_(image::read_exr_file(first_file_, image::ExrContents::header).picture) {
    for (const std::string& file : files) add(file);
    check_parts();
    check_cover();
}

void PicturePieces::add(const std::filesystem::path& file) {
    const image::Picture header = image::read_exr_file(file, image::ExrContents::header).picture;
    const auto fingerprint = tags::value_of<std::string>(header, tags::fingerprint);
    const std::optional<Part> part =
        parse_part(tags::value_of<std::string>(header, tags::part, "1/1"));
    if (tags::value_of<int>(header, tags::piece_format) > tags::piece_format_version)
        refuse_piece(
            file, "a later version of Balmer wrote this, in a format that this one cannot merge");
    if (fingerprint.empty() || !part || header.samples_per_pixel <= 0)
        refuse_piece(file, "this is not a part or a region as `balmer render` wrote it");
    if (header.attributes.contains(tags::partial))
        refuse_piece(file, "this render was stopped; finish it with --resume");
    if (fingerprint != tags::value_of<std::string>(header_, tags::fingerprint) ||
        header.frame_size != header_.frame_size) {
        refuse_piece(file, fmt::format("this is of another scene, frame or options than {}",
                                       first_file_.string()));
    }
    const Vec2i end = header.origin + header.size;
    const int total = tags::value_of<int>(header, tags::total_samples);
    Region& region = regions_
                         .try_emplace({header.origin.y, header.origin.x, end.y, end.x},
                                      Region{part->count, total})
                         .first->second;
    if (region.part_count != part->count || region.total_samples != total) {
        refuse_piece(file,
                     fmt::format("its --part or --spp splits the samples otherwise than {} does",
                                 region.first_file().string()));
    }
    const auto [entry, is_new] = region.parts.emplace(part->index, file);
    if (!is_new) refuse_piece(file, fmt::format("this repeats {}", entry->second.string()));
}

void PicturePieces::check_parts() const {
    for (const auto& [edges, region] : regions_) {
        for (Part part{0, region.part_count}; part.index < part.count; ++part.index) {
            if (!region.parts.contains(part.index))
                refuse_piece(region.first_file(),
                             fmt::format("part {} is missing", to_string(part)));
        }
    }
}

PicturePieces::Edges PicturePieces::bounds() const {
    // The parts of one region may be joined before the regions are.
    if (regions_.size() == 1 && header_.attributes.contains(tags::part))
        return regions_.begin()->first;
    Edges bounds{0, 0, header_.frame_size.y, header_.frame_size.x};
    for (const auto& [edges, region] : regions_) {
        bounds = {std::min(bounds[0], edges[0]), std::min(bounds[1], edges[1]),
                  std::max(bounds[2], edges[2]), std::max(bounds[3], edges[3])};
    }
    return bounds;
}

/// Regions come from the top, so each must start where those before it have filled its columns to.
void PicturePieces::check_cover() const {
    const Edges whole = bounds();
    if (whole[3] - std::int64_t{whole[1]} > model::longest_frame_side)
        refuse_piece(first_file_, "the regions are wider than any frame");
    std::vector<int> filled(whole[3] - whole[1], whole[0]);
    const auto refuse_gap = [&](int column) {
        refuse_piece(first_file_, fmt::format("no region has the pixel at {}, {}",
                                              whole[1] + column, filled[column]));
    };
    for (const auto& [edges, region] : regions_) {
        for (int column = edges[1] - whole[1]; column < edges[3] - whole[1]; ++column) {
            if (filled[column] < edges[0]) refuse_gap(column);
            if (filled[column] > edges[0])
                refuse_piece(region.first_file(), "this overlaps another region");
            filled[column] = edges[2];
        }
    }
    for (int column = 0; column < std::ssize(filled); ++column) {
        if (filled[column] < whole[2]) refuse_gap(column);
    }
}

image::Picture PicturePieces::join() const {
    std::optional<image::Picture> whole;
    for (const auto& [edges, region] : regions_) {
        image::Picture pooled = image::read_picture(region.first_file());
        for (std::uint32_t index = 1; index < region.part_count; ++index) {
            const image::Picture part = image::read_picture(region.parts.at(index));
            check_layers(part, pooled, region.parts.at(index));
            image::pool_samples(pooled, part);
        }
        std::erase_if(pooled.layers, [](const image::Layer& layer) {
            return layer.name == image::shadow_weight_layer;
        });
        if (regions_.size() == 1) {
            whole = std::move(pooled);
            break;
        }
        const auto [top, left, bottom, right] = bounds();
        if (!whole) whole = image::blank_like(pooled, {left, top}, {right - left, bottom - top});
        check_layers(pooled, *whole, region.first_file());
        image::paste(pooled, *whole);
    }
    for (const char* tag : {tags::part, tags::total_samples, tags::noise})
        whole->attributes.erase(tag);
    return std::move(*whole);
}

}  // namespace balmer::cli
