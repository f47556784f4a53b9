#include "bitmap_store.hpp"

#include <cmath>
#include <limits>

#include <tbb/parallel_for.h>

#include "balmer/image/image.hpp"
#include "balmer/image/srgb.hpp"

namespace balmer {
namespace {

/// The linear value of every code of an integer type.
template <class Code>
std::vector<float> decoding_table(const model::Encoding& encoding) {
    constexpr std::size_t highest = std::numeric_limits<Code>::max();
    std::vector<float> table(highest + 1);
    for (std::size_t code = 0; code <= highest; ++code) {
        const double x = static_cast<double>(code) / highest;
        table[code] = static_cast<float>(encoding.gamma ? std::pow(x, *encoding.gamma)
                                                        : image::linear_from_srgb(x));
    }
    return table;
}

/// A run of a picture's channels.
struct ChannelRun {
    int first = 0, count = 1;
};

bool has_alpha(const image::Image& image) { return image.channels % 2 == 0; }

bool has_holes(const image::Image& image) {
    return has_alpha(image) &&
           match(image.samples, [&]<class Code>(const std::vector<Code>& samples) {
               const Code full = std::is_integral_v<Code> ? std::numeric_limits<Code>::max() : 1;
               for (std::size_t i = image.channels - 1; i < samples.size(); i += image.channels) {
                   if (samples[i] < full) return true;
               }
               return false;
           });
}

/// Returns where they begin.
template <class From, class To, class Convert>
std::size_t append_texels(const std::vector<From>& samples, int channels, ChannelRun kept,
                          std::vector<To>& texels, Convert convert) {
    const std::size_t first = texels.size();
    texels.resize(first + samples.size() / channels * kept.count);
    To* out = &texels[first];
    for (std::size_t i = kept.first; i < samples.size(); i += channels) {
        for (int channel = 0; channel < kept.count; ++channel)
            *out++ = convert(samples[i + channel]);
    }
    return first;
}

Bitmap store(const image::Image& image, ChannelRun kept, const model::Encoding& encoding,
             SceneArrays& arrays) {
    Bitmap bitmap{.size = image.size, .channels = static_cast<std::uint8_t>(kept.count)};
    std::vector<float>& floats = arrays.texel_floats;
    bitmap.first = match(
        image.samples,
        [&](const std::vector<std::uint8_t>& codes) {
            const std::vector<float> table = decoding_table<std::uint8_t>(encoding);
            bitmap.decoding = append_texels(table, 1, {}, floats, std::identity{});
            return append_texels(codes, image.channels, kept, arrays.texel_bytes, std::identity{});
        },
        [&](const std::vector<std::uint16_t>& codes) {
            const std::vector<float> table = decoding_table<std::uint16_t>(encoding);
            return append_texels(codes, image.channels, kept, floats,
                                 [&](std::uint16_t code) { return table[code]; });
        },
        [&](const std::vector<float>& values) {
            return append_texels(values, image.channels, kept, floats, std::identity{});
        });
    return bitmap;
}

Bitmap store(const image::Image& image, model::Channel channel, const model::Encoding& encoding,
             SceneArrays& arrays) {
    using model::Channel;
    if (channel == Channel::coverage) channel = has_holes(image) ? Channel::alpha : Channel::colour;
    if (channel == Channel::alpha) {
        return has_alpha(image) ? store(image, ChannelRun{image.channels - 1}, {1.0}, arrays)
                                : store({{1, 1}, 1, std::vector{1.0F}}, ChannelRun{}, {}, arrays);
    }
    if (image.channels < 3) return store(image, ChannelRun{}, encoding, arrays);
    const int offset = static_cast<int>(channel) - static_cast<int>(Channel::red);
    return store(image, channel == Channel::colour ? ChannelRun{0, 3} : ChannelRun{offset},
                 encoding, arrays);
}

}  // namespace

Id<Bitmap> BitmapStore::add(const model::ImageFile& file, const model::Encoding& usual_encoding,
                            const Bitmap& settings) {
    const model::Encoding encoding = file.encoding.value_or(usual_encoding);
    const auto [place, is_new] =
        known_.try_emplace({file.path, file.embedded.get()}, requests_.size());
    if (is_new) requests_.push_back({file});
    return requests_[place->second].users[{file.channel, encoding.gamma}].emplace_back(
        append(arrays_.bitmaps, settings));
}

void BitmapStore::read_files(DecodedPictures* kept) {
    DecodedPictures own;
    std::vector<image::Image*> images(requests_.size());
    for (const auto& [source, i] : known_)
        images[i] = &(kept != nullptr ? *kept : own).images[source];
    tbb::parallel_for(std::size_t{0}, images.size(), [&](std::size_t i) {
        const model::ImageFile& file = requests_[i].file;
        if (images[i]->size.x > 0) return;
        try {
            *images[i] = file.embedded ? image::decode_image(*file.embedded, file.path)
                                       : image::read_image(file.path);
        } catch (const InputError& error) {
            throw InputError(file.where, error.what());
        }
    });
    for (std::size_t i = 0; i < images.size(); ++i) {
        for (const auto& [reading, users] : requests_[i].users) {
            const Bitmap stored = store(*images[i], reading.first, {reading.second}, arrays_);
            for (const Id<Bitmap> user : users) {
                Bitmap& bitmap = arrays_.bitmaps[user.index];
                bitmap.first = stored.first;
                bitmap.decoding = stored.decoding;
                bitmap.size = stored.size;
                bitmap.channels = stored.channels;
            }
        }
        if (kept == nullptr) *images[i] = {};
    }
}

}  // namespace balmer
