#include <string>

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfThreading.h>
#include <openexr.h>
#include <tbb/global_control.h>

#include "balmer/support/error.hpp"

#include "exr_layout.hpp"
#include "readers.hpp"

namespace balmer::image {
namespace {

using ChannelNames = std::vector<const char*>;

Imf::FrameBuffer interleaved(const ChannelNames& names, const float* samples,
                             const Imath::Box2i& window) {
    Imf::FrameBuffer buffer;
    for (const char* name : names) {
        buffer.insert(
            name, Imf::Slice::Make(Imf::FLOAT, samples++, window, names.size() * sizeof(float)));
    }
    return buffer;
}

ChannelNames channels_to_read(const Imf::ChannelList& channels, const std::filesystem::path& file) {
    const auto has = [&](const char* name) { return channels.findChannel(name) != nullptr; };
    ChannelNames names;
    if (has("R") && has("G") && has("B")) {
        names = {"R", "G", "B"};
    } else if (has("Y") && !has("RY")) {
        names = {"Y"};
    } else {
        std::string message = "an EXR needs channels R, G and B, or Y alone; this one has";
        for (auto channel = channels.begin(); channel != channels.end(); ++channel) {
            message.append(" ").append(channel.name());
        }
        throw InputError(whole_file(file), message);
    }
    if (has("A")) names.push_back("A");
    return names;
}

/// Keeps each colour's XYZ; white points are not adapted.
void convert_to_rec709(std::vector<float>& samples, int channels, const Imf::Chromaticities& from) {
    const Imf::Chromaticities rec709;
    if (channels < 3 || from == rec709) return;
    // Imath's matrices act on row vectors.
    const Imath::M44f matrix = Imf::RGBtoXYZ(from, 1) * Imf::XYZtoRGB(rec709, 1);
    for (std::size_t i = 0; i < samples.size(); i += channels) {
        Imath::V3f colour;
        matrix.multDirMatrix(Imath::V3f(samples[i], samples[i + 1], samples[i + 2]), colour);
        std::copy_n(colour.getValue(), 3, &samples[i]);
    }
}

/// The C++ library allocates whatever length a damaged attribute claims. The C library compares it
/// with the size of the file.
void check_header(const std::filesystem::path& file) {
    exr_context_initializer_t settings = EXR_DEFAULT_CONTEXT_INITIALIZER;
    settings.flags = EXR_CONTEXT_FLAG_STRICT_HEADER;
    settings.error_handler_fn = [](exr_const_context_t, exr_result_t, const char*) {};
    exr_context_t context = nullptr;
    const exr_result_t result = exr_start_read(&context, file.c_str(), &settings);
    exr_finish(&context);
    if (result != EXR_ERR_SUCCESS) {
        throw InputError(whole_file(file), std::string("the EXR header is damaged: ") +
                                               exr_get_default_error_message(result));
    }
}

Image read_pixels(Imf::InputFile& input, const std::filesystem::path& file, bool converts) {
    const Imf::Header& header = input.header();
    const Imath::Box2i window = header.dataWindow();
    const Vec2i size = checked_size(window.size().x + 1L, window.size().y + 1L, file);
    const ChannelNames names = channels_to_read(header.channels(), file);
    if (!input.isComplete()) throw_cut_short(file);

    // Reading the first and last rows finds a file that is cut short before we allocate for it.
    std::vector<float> samples(names.size() * size.x);
    for (const int y : {window.min.y, window.max.y}) {
        input.setFrameBuffer(
            interleaved(names, samples.data(), {{window.min.x, y}, {window.max.x, y}}));
        input.readPixels(y);
    }
    samples.resize(samples.size() * size.y);
    input.setFrameBuffer(interleaved(names, samples.data(), window));
    input.readPixels(window.min.y, window.max.y);

    const int channels = static_cast<int>(names.size());
    if (converts && Imf::hasChromaticities(header)) {
        convert_to_rec709(samples, channels, Imf::chromaticities(header));
    }
    return {size, channels, std::move(samples)};
}

Image read_first_part(const std::filesystem::path& file, bool converts) {
    configure_exr_library();
    check_header(file);
    try {
        Imf::InputFile input(file.c_str());
        return read_pixels(input, file, converts);
    } catch (const InputError&) {
        throw;
    } catch (const std::exception& error) {
        throw InputError(whole_file(file), error.what());
    }
}

}  // namespace

void configure_exr_library() {
    [[maybe_unused]] static const bool once = [] {
        const auto threads =
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
        Imf::setGlobalThreadCount(threads > 1 ? static_cast<int>(threads) : 0);
        // Checked before the library allocates for a file.
        Imf::Header::setMaxImageSize(longest_image_side, longest_image_side);
        Imf::Header::setMaxTileSize(longest_image_side, longest_image_side);
        return true;
    }();
}

Image read_exr(const std::filesystem::path& file) { return read_first_part(file, true); }

Image read_exr_as_stored(const std::filesystem::path& file) { return read_first_part(file, false); }

}  // namespace balmer::image
