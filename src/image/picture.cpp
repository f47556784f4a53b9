#include "balmer/image/picture.hpp"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>
#include <png.h>
#include <stb_image_write.h>
#include <zlib.h>

#include "balmer/image/exr_options.hpp"
#include "balmer/image/layers.hpp"
#include "balmer/image/tone_map.hpp"
#include "balmer/support/files.hpp"

#include "writers.hpp"

namespace balmer::image {
namespace {

double exposure_of(const Picture& picture) {
    const bool is_exposed = picture.white_luminance || picture.meaning == PixelMeaning::display;
    return is_exposed ? 1 : automatic_exposure(picture);
}

std::vector<std::uint8_t> display_bytes(const Picture& picture) {
    return tone_map(picture, exposure_of(picture));
}

/// PNG's colours are not multiplied by its alpha.
std::vector<std::uint8_t> display_bytes_with_alpha(Picture picture) {
    const double exposure = exposure_of(picture);
    const std::size_t count = picture.pixels.size();
    for (std::size_t i = 0; i < count; ++i) {
        if (picture.alpha[i] > 0) picture.pixels[i] = picture.pixels[i] / picture.alpha[i];
    }
    const std::vector<std::uint8_t> colour = tone_map(picture, exposure);
    std::vector<std::uint8_t> bytes(4 * count);
    for (std::size_t i = 0; i < count; ++i) {
        std::copy_n(&colour[3 * i], 3, &bytes[4 * i]);
        bytes[4 * i + 3] = std::lround(255 * std::clamp(picture.alpha[i], 0.0F, 1.0F));
    }
    return bytes;
}

/// libpng reports failure by a long jump, so nothing here may need a destructor.
bool encode_png(const std::uint8_t* bytes, Vec2i size, std::size_t channels,
                std::ofstream& stream) {
    png_struct* png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_info* info = png_create_info_struct(png);
    if (info == nullptr || setjmp(png_jmpbuf(png)) != 0) {
        png_destroy_write_struct(&png, &info);
        return false;
    }
    const auto append = [](png_struct* source, png_byte* data, std::size_t count) {
        static_cast<std::ofstream*>(png_get_io_ptr(source))
            ->write(reinterpret_cast<const char*>(data), static_cast<std::streamsize>(count));
    };
    png_set_write_fn(png, &stream, append, [](png_struct*) {});
    png_set_IHDR(png, info, size.x, size.y, 8,
                 channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    // A render has too much noise for a search for repeats to pay.
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_AVG);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    for (int y = 0; y < size.y; ++y) png_write_row(png, bytes + channels * size.x * y);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return true;
}

void write_png(const Picture& picture, std::ofstream& stream) {
    const bool has_holes = std::ranges::any_of(picture.alpha, [](float a) { return a < 0.999F; });
    const auto bytes = has_holes ? display_bytes_with_alpha(picture) : display_bytes(picture);
    if (!encode_png(bytes.data(), picture.size, has_holes ? 4 : 3, stream)) {
        throw std::runtime_error("libpng could not encode the picture");
    }
}

void write_ppm(const Picture& picture, std::ofstream& stream) {
    const std::vector<std::uint8_t> bytes = display_bytes(picture);
    stream << fmt::format("P6\n{} {}\n255\n", picture.size.x, picture.size.y);
    stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
}

void write_bmp(const Picture& picture, std::ofstream& stream) {
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::ofstream*>(target)->write(static_cast<const char*>(data), size);
    };
    if (stbi_write_bmp_to_func(append, &stream, picture.size.x, picture.size.y, 3,
                               display_bytes(picture).data()) == 0) {
        throw std::runtime_error("the picture does not fit a BMP file");
    }
}

using Writer = void (*)(const Picture&, std::ofstream&);

Writer display_writer_for(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (extension == ".png") return write_png;
    if (extension == ".ppm") return write_ppm;
    if (extension == ".bmp") return write_bmp;
    throw UsageError(
        fmt::format("{}: a picture's name must end in .exr, .png, .ppm or .bmp", file.string()));
}

}  // namespace

void check_writable_picture(const std::filesystem::path& file) {
    if (extension_of(file) != ".exr") display_writer_for(file);
    check_writable(file);
}

void write_picture(const Picture& picture, const std::filesystem::path& file) {
    write_picture(picture, file, {});
}

std::size_t write_picture(const Picture& picture, const std::filesystem::path& file,
                          const ExrOptions& options) {
    std::size_t clamped = 0;
    if (extension_of(file) == ".exr") {
        write_atomically(file,
                         [&](std::ofstream& out) { clamped = write_exr(picture, options, out); });
    } else {
        const Writer write = display_writer_for(file);
        write_atomically(file,
                         [&](std::ofstream& stream) { write(within_frame(picture), stream); });
    }
    return clamped;
}

}  // namespace balmer::image
