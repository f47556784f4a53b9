#include "balmer/film/film.hpp"

namespace balmer {

Film::Film(const PixelRegion& region) : region_(region), pixels_(region.pixel_count()) {}

void Film::count_samples(std::uint32_t count) {
    for (Pixel& pixel : pixels_) pixel.samples += count;
}

void Film::merge(const Film& other) {
    const Pixel* source = other.pixels_.data();
    for (int y = 0; y < other.region_.size.y; ++y) {
        Pixel* row = &pixels_[region_.index_of(other.region_.origin + Vec2i{0, y})];
        for (int x = 0; x < other.region_.size.x; ++x, ++source) {
            row[x].sum += source->sum;
            row[x].samples += source->samples;
            row[x].caustic += source->caustic;
        }
    }
}

double Film::caustic_share() const {
    // An odd stride keeps the cost bounded, and does not fall in step with the rows.
    const std::size_t stride = pixels_.size() / 65536 * 2 + 1;
    double shares = 0;
    std::size_t lit = 0;
    for (std::size_t i = 0; i < pixels_.size(); i += stride) {
        const Vec3d& sum = pixels_[i].sum;
        const double total = sum.x + sum.y + sum.z;
        if (!(total > 0)) continue;
        shares += std::clamp(pixels_[i].caustic / total, 0.0, 1.0);
        ++lit;
    }
    return lit > 0 ? shares / static_cast<double>(lit) : 1;
}

image::Picture Film::develop(const FrameSettings& frame) const {
    image::Picture picture{.frame_size = frame.resolution,
                           .origin = region_.origin,
                           .size = region_.size,
                           .white_luminance = frame.white_luminance,
                           .samples_per_pixel = static_cast<int>(pixels_.front().samples)};
    picture.pixels.resize(pixels_.size());
    for (std::size_t i = 0; i < pixels_.size(); ++i) picture.pixels[i] = cast<float>(value(i));
    return picture;
}

}  // namespace balmer
