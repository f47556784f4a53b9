#include "balmer/image/picture.hpp"

#include <fstream>
#include <stdexcept>

#include <fmt/core.h>
#include <png.h>
#include <stb_image_write.h>

#include "balmer/image/tone_map.hpp"
#include "balmer/support/files.hpp"

#include "writers.hpp"

namespace balmer::image {
namespace {

std::vector<std::uint8_t> display_bytes(const Picture& picture) {
    return tone_map(picture, picture.white_luminance ? 1 : automatic_exposure(picture));
}

void write_png(const Picture& picture, std::ofstream& stream) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(picture.size.x),
                  .height = static_cast<png_uint_32>(picture.size.y),
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
    std::vector<char> encoded(length);
    if (png_image_write_to_memory(&png, encoded.data(), &length, 0, display_bytes(picture).data(),
                                  0, nullptr) == 0) {
        throw std::runtime_error(png.message);
    }
    stream.write(encoded.data(), static_cast<std::streamsize>(length));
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

Writer writer_for(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (extension == ".exr") return write_exr;
    if (extension == ".png") return write_png;
    if (extension == ".ppm") return write_ppm;
    if (extension == ".bmp") return write_bmp;
    throw UsageError(
        fmt::format("{}: a picture's name must end in .exr, .png, .ppm or .bmp", file.string()));
}

}  // namespace

void check_writable_picture(const std::filesystem::path& file) {
    writer_for(file);
    check_writable(file);
}

void write_picture(const Picture& picture, const std::filesystem::path& file) {
    const Writer write = writer_for(file);
    write_atomically(file, [&](std::ofstream& stream) { write(picture, stream); });
}

}  // namespace balmer::image
