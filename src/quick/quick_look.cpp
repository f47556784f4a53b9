#include "balmer/quick/quick_look.hpp"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#include "balmer/quick/raster.hpp"
#include "balmer/support/seeds.hpp"

#include "phong_shader.hpp"
#include "spectral_shader.hpp"

namespace balmer::quick {
namespace {

/// Sums each pixel's samples into a picture.
class SampleSums {
public:
    SampleSums(const PreparedScene& prepared, const LookOptions& options)
        : options_(options),
          frame_(prepared.frame()),
          is_levels_(prepared.phong() != nullptr),
          colours_(frame_.region.pixel_count()),
          alpha_(prepared.scene().has_holes() ? colours_.size() : 0) {}

    /// Where a sample lies in its pixel, and a further number. `stream` tells pixels apart.
    Sample jitter(std::uint32_t stream, std::uint32_t sample) const {
        const std::uint32_t seed = short_seed(options_.seed);
        if (options_.samples_per_pixel == 1) return {{0.5F, 0.5F}, unit_float(hash(seed, stream))};
        return draw(SampleKey::of(hash(seed, stream), sample), 0);
    }

    void add(std::size_t pixel, Vec3f colour, float alpha) {
        // Levels are clamped first, or a bright surface's edges would stay jagged.
        if (is_levels_) colour = min(max({}, colour), {1, 1, 1});
        if (is_finite(colour)) colours_[pixel] += cast<double>(colour);
        if (!alpha_.empty()) alpha_[pixel] += alpha;
    }

    /// Calls `add_sample` with the number of each sample in turn.
    image::Picture gather(image::PixelMeaning meaning,
                          const std::function<void(std::uint32_t)>& add_sample) {
        const std::uint32_t count = options_.samples_per_pixel;
        for (std::uint32_t sample = 0; sample < count; ++sample) {
            add_sample(sample);
            if (options_.on_progress) options_.on_progress((sample + 1.0) / count);
        }
        image::Picture picture{.frame_size = frame_.resolution,
                               .origin = frame_.region.origin,
                               .size = frame_.region.size,
                               .samples_per_pixel = static_cast<int>(count),
                               .meaning = is_levels_ ? image::PixelMeaning::levels : meaning};
        if (picture.meaning == image::PixelMeaning::luminance)
            picture.white_luminance = frame_.white_luminance;
        picture.pixels.reserve(colours_.size());
        for (const Vec3d sum : colours_) picture.pixels.push_back(cast<float>(sum / count));
        for (const double sum : alpha_) picture.alpha.push_back(static_cast<float>(sum / count));
        return picture;
    }

private:
    const LookOptions& options_;
    const FrameSettings& frame_;
    bool is_levels_;
    std::vector<Vec3d> colours_;
    std::vector<double> alpha_;
};

Recursion settled(Recursion recursion, const PreparedScene& prepared) {
    constexpr int usual_depth = 10;
    const std::uint32_t depth =
        prepared.phong() != nullptr ? prepared.phong()->max_depth : usual_depth;
    if (!recursion.max_depth) recursion.max_depth = std::min(depth, prepared.scene().max_bounces);
    return recursion;
}

constexpr int tile_side = 16;

void trace_tile(const Viewpoint& viewpoint, Vec2i corner, std::uint32_t sample,
                const Shader& shader, WhittedTracer& tracer, SampleSums& sums) {
    const PixelRegion& region = viewpoint.region;
    std::array<std::size_t, square(tile_side)> pixels{};
    std::size_t count = 0;
    for (int y = corner.y; y < std::min(corner.y + tile_side, region.size.y); ++y) {
        for (int x = corner.x; x < std::min(corner.x + tile_side, region.size.x); ++x) {
            const Vec2i pixel = region.origin + Vec2i{x, y};
            const Sample u = sums.jitter(hash(pixel.x, pixel.y), sample);
            if (const Maybe<Segment> ray = viewpoint.ray(cast<float>(pixel) + u.pair)) {
                tracer.add(*ray, u.third);
                pixels[count++] = region.index_of(pixel);
            }
        }
    }
    const std::span<const Gathered> results = tracer.trace(shader, WhittedTracer::Start::camera);
    for (std::size_t i = 0; i < count; ++i)
        sums.add(pixels[i], shader.pixel_of(results[i].light),
                 std::max(1 - results[i].missing, 0.0F));
}

}  // namespace

Look render_whitted(const PreparedScene& prepared, const LookOptions& options) {
    const Accelerator accelerator(prepared.scene());
    const Viewpoint viewpoint = Viewpoint::of(prepared);
    tbb::enumerable_thread_specific<WhittedTracer> tracers(
        WhittedTracer(prepared.scene(), accelerator, settled(options.recursion, prepared)));
    std::vector<std::unique_ptr<Shader>> shaders(wavelength_set_count);
    if (prepared.phong() != nullptr) {
        shaders.resize(1);
        shaders.front() = std::make_unique<PhongShader>(prepared);
    }
    const Vec2i size = viewpoint.region.size;
    const Vec2i tiles{(size.x + tile_side - 1) / tile_side, (size.y + tile_side - 1) / tile_side};
    SampleSums sums(prepared, options);
    Look look{sums.gather(image::PixelMeaning::luminance, [&](std::uint32_t sample) {
        std::unique_ptr<Shader>& shader = shaders[sample % shaders.size()];
        if (!shader)
            shader =
                std::make_unique<SpectralShader>(prepared, sample, tracers.local(), accelerator);
        tbb::parallel_for(0, tiles.x * tiles.y, [&](int tile) {
            trace_tile(viewpoint, Vec2i{tile % tiles.x, tile / tiles.x} * tile_side, sample,
                       *shader, tracers.local(), sums);
        });
    })};
    for (const WhittedTracer& tracer : tracers) look.rays += tracer.ray_count();
    return look;
}

Look render_raster(const PreparedScene& prepared, const LookOptions& options) {
    const Rasteriser rasteriser(prepared);
    SampleSums sums(prepared, options);
    return {sums.gather(image::PixelMeaning::display, [&](std::uint32_t sample) {
        Viewpoint viewpoint = Viewpoint::of(prepared);
        Camera& camera = viewpoint.camera;
        const Vec2f shift = sums.jitter(0, sample).pair - Vec2f{0.5F, 0.5F};
        camera.window_corner = camera.window_corner + shift * camera.pixel_step;
        const RasterImage image = rasteriser.draw(viewpoint);
        for (std::size_t i = 0; i < image.colours.size(); ++i)
            sums.add(i, image.colours[i], image.alpha.empty() ? 1 : image.alpha[i]);
    })};
}

}  // namespace balmer::quick
