#include <algorithm>
#include <cstdlib>
#include <memory>

#include <fmt/core.h>
#include <stb_image.h>

#include "balmer/support/files.hpp"

#include "readers.hpp"

namespace balmer::image {
namespace {

/// Feeds stb, and notices when it reads past the end: stb itself takes the missing bytes as zeros.
struct Feed {
    std::string_view rest;
    /// stb's look-ahead buffer, which it fills first and need not fill completely.
    const char* look_ahead = nullptr;
    bool ran_out = false;

    static int read(void* user, char* data, int size) {
        Feed& feed = *static_cast<Feed*>(user);
        if (feed.look_ahead == nullptr) feed.look_ahead = data;
        const int count = static_cast<int>(feed.rest.copy(data, size));
        feed.rest.remove_prefix(count);
        if (count < (data == feed.look_ahead ? 1 : size)) feed.ran_out = true;
        return count;
    }

    static void skip(void* user, int count) {
        Feed& feed = *static_cast<Feed*>(user);
        feed.rest.remove_prefix(std::min<std::size_t>(count, feed.rest.size()));
    }

    static int at_end(void* user) { return static_cast<Feed*>(user)->rest.empty() ? 1 : 0; }
};

constexpr stbi_io_callbacks feed_callbacks{Feed::read, Feed::skip, Feed::at_end};

template <class Load>
Image decode(Load load, std::string_view bytes, const std::filesystem::path& file) {
    Feed feed{bytes};
    Image image;
    auto* samples = load(&feed_callbacks, &feed, &image.size.x, &image.size.y, &image.channels, 0);
    const std::unique_ptr<void, void (*)(void*)> owner(samples, stbi_image_free);
    if (feed.ran_out) throw_cut_short(file);
    if (samples == nullptr) {
        const char* reason = stbi_failure_reason();
        throw InputError(whole_file(file), fmt::format("cannot decode the picture: {}",
                                                       reason != nullptr ? reason : "corrupt"));
    }
    const std::size_t count = std::size_t{1} * image.size.x * image.size.y * image.channels;
    image.samples = std::vector(samples, samples + count);
    return image;
}

}  // namespace

Image read_with_stb(const std::filesystem::path& file) {
    return decode_image(read_file(file), file);
}

Image decode_image(std::string_view bytes, const std::filesystem::path& file) {
    const auto* start = reinterpret_cast<const stbi_uc*>(bytes.data());
    // Only headers are read with this length.
    const int length = static_cast<int>(std::min<std::size_t>(bytes.size(), 1U << 30));

    int width = 0, height = 0, channels = 0;
    if (stbi_info_from_memory(start, length, &width, &height, &channels) == 0) {
        throw InputError(whole_file(file),
                         "not a PNG, JPEG, TGA, BMP, binary PPM, HDR, PFM or EXR picture, or one "
                         "with a damaged or oversized header");
    }
    // A BMP stored from the top has a negative height.
    const Vec2i size = checked_size(width, std::abs(std::int64_t{height}), file);
    // The densest of these formats is a 1-bit PNG at deflate's limit of 1032 to 1.
    constexpr std::int64_t most_pixels_per_byte = std::int64_t{8} * 1032;
    if (std::int64_t{size.x} * size.y > most_pixels_per_byte * length) throw_cut_short(file);

    if (stbi_is_16_bit_from_memory(start, length) != 0) {
        return decode(stbi_load_16_from_callbacks, bytes, file);
    }
    return decode(stbi_load_from_callbacks, bytes, file);
}

}  // namespace balmer::image
