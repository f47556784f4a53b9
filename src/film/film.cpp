#include "balmer/film/film.hpp"

namespace balmer {
namespace {

void add_sums(std::vector<Film::Sum>& sums, const PixelRegion& region,
              const std::vector<Film::Sum>& added, const PixelRegion& added_region) {
    if (added.empty()) return;
    sums.resize(region.pixel_count());
    for (std::size_t i = 0; i < added.size(); ++i) {
        Film::Sum& sum = sums[region.index_of(added_region.pixel_at(i))];
        sum.rgb += added[i].rgb;
        sum.caustic += added[i].caustic;
        sum.samples += added[i].samples;
    }
}

double per_sample(const Film::Sum& sum) { return 1.0 / std::max(sum.samples, 1U); }

}  // namespace

Film::Film(const PixelRegion& region) : region_(region), from_camera_(region.pixel_count()) {}

void Film::count_light_samples(std::uint32_t count) {
    from_lights_.resize(from_camera_.size());
    for (Sum& sum : from_lights_) sum.samples += count;
}

void Film::merge(const Film& other) {
    add_sums(from_camera_, region_, other.from_camera_, other.region_);
    add_sums(from_lights_, region_, other.from_lights_, other.region_);
}

Vec3d Film::value(std::size_t pixel) const {
    const auto mean_of = [](const Sum& sum) { return sum.rgb * per_sample(sum); };
    return mean_of(from_camera_[pixel]) +
           (from_lights_.empty() ? Vec3d{} : mean_of(from_lights_[pixel]));
}

double Film::caustic_share() const {
    const auto caustic_in = [](const Sum& sum) { return sum.caustic * per_sample(sum); };
    // An odd stride keeps the cost bounded, and does not fall in step with the rows.
    const std::size_t stride = from_lights_.size() / 65536 * 2 + 1;
    double shares = 0;
    std::size_t lit = 0;
    for (std::size_t i = 0; i < from_lights_.size(); i += stride) {
        const double total = dot(value(i), {1, 1, 1});
        if (!(total > 0)) continue;
        shares += std::clamp((caustic_in(from_camera_[i]) + caustic_in(from_lights_[i])) / total,
                             0.0, 1.0);
        ++lit;
    }
    return lit > 0 ? shares / static_cast<double>(lit) : 1;
}

image::Picture Film::develop(const FrameSettings& frame, std::uint32_t samples_per_pixel) const {
    image::Picture picture{.frame_size = frame.resolution,
                           .origin = region_.origin,
                           .size = region_.size,
                           .pixels = std::vector<Vec3f>(from_camera_.size()),
                           .white_luminance = frame.white_luminance,
                           .samples_per_pixel = static_cast<int>(samples_per_pixel)};
    for (std::size_t i = 0; i < from_camera_.size(); ++i) picture.pixels[i] = cast<float>(value(i));
    return picture;
}

}  // namespace balmer
