#include "balmer/quick/raster.hpp"

#include <mutex>
#include <ranges>

#include <tbb/parallel_for.h>

#include "balmer/accel/accelerator.hpp"

#include "drawing.hpp"
#include "phong_shader.hpp"

namespace balmer::quick {
namespace {

std::vector<bool> drawn_objects(const Scene& scene, const Headlight& headlight) {
    return scene.objects | std::views::transform([&](const Object& object) {
               const bool is_all_hole = !object.needs_coordinates && headlight.is_hole(object, {});
               return !is_all_hole && !object.visibility.hides_from(rays::camera);
           }) |
           std::ranges::to<std::vector>();
}

/// A ray of no length stands for none.
void aim_row(const Viewpoint& viewpoint, int y, std::span<Segment> rays) {
    match(viewpoint.camera.projection, [&](const auto& projection) {
        for (int x = 0; x < std::ssize(rays); ++x) {
            const Maybe<Segment> ray =
                viewpoint.ray(projection, centre_of(viewpoint.region.origin + Vec2i{x, y}));
            rays[x] = ray ? *ray : Segment{.direction = {0, 0, 1}, .length = 0};
        }
    });
}

}  // namespace

struct Rasteriser::State {
    const Scene& scene;
    Headlight headlight;
    std::optional<PhongShader> phong;
    std::vector<bool> is_drawn;
    Clusters clusters;
    bool has_holes;
    std::once_flag accelerator_built;
    std::optional<Accelerator> accelerator;

    explicit State(const PreparedScene& prepared)
        : scene(prepared.scene()),
          headlight(scene),
          is_drawn(drawn_objects(scene, headlight)),
          clusters(scene, is_drawn),
          has_holes(scene.has_holes()) {
        if (prepared.phong() != nullptr) phong.emplace(prepared);
    }

    /// Goes on past what is hidden or cut out.
    void look_through(Segment ray, Hit& hit) const {
        constexpr int most_layers = 1024;
        const Vec3f eye = ray.origin;
        for (int layer = 0; layer < most_layers && hit.object; ++layer) {
            const Object& object = scene.objects[hit.object];
            if (is_drawn[hit.object.index] && !object.opacity) return;
            const SurfacePoint point = scene.point_at(hit, still_time);
            if (is_drawn[hit.object.index] && !headlight.is_hole(object, point)) return;
            ray.origin = point.lifted(ray.direction);
            accelerator->intersect({&ray, 1}, {&hit, 1});
            hit.distance += length(ray.origin - eye);
        }
    }

    [[gnu::flatten]] Vec3f colour_of(const Hit& hit, Vec3f direction, Vec3f key) const {
        if (!hit.object) {
            return phong ? phong->pixel_of(phong->background(direction))
                         : headlight.background(direction);
        }
        const Spot spot{hit.object, scene.point_at(hit, still_time), -direction};
        return phong ? phong->plain_colour(spot) : headlight.colour_at(spot, key);
    }

    bool shows_hole(const Hit& hit) const {
        return hit.object ? scene.objects[hit.object].visibility.matte != Matte::none
                          : scene.is_transparent;
    }

    /// `find_hits(y, rays, hits)` gives what a row of the region sees.
    RasterImage shade(
        const Viewpoint& viewpoint,
        const std::function<void(int, std::span<const Segment>, std::span<Hit>)>& find_hits) const {
        const PixelRegion& region = viewpoint.region;
        RasterImage image{std::vector<Vec3f>(region.pixel_count()),
                          std::vector<float>(region.pixel_count()),
                          std::vector<float>(has_holes ? region.pixel_count() : 0)};
        const Vec3f key = normalize(viewpoint.render_from_camera.vector({-0.45F, 0.7F, -0.55F}));
        tbb::parallel_for(tbb::blocked_range(0, region.size.y, 4), [&](const auto& rows) {
            std::vector<Segment> rays(region.size.x);
            std::vector<Hit> hits(region.size.x);
            for (int y = rows.begin(); y < rows.end(); ++y) {
                aim_row(viewpoint, y, rays);
                find_hits(y, rays, hits);
                for (int x = 0; x < region.size.x; ++x) {
                    const std::size_t i = region.index_of(region.origin + Vec2i{x, y});
                    image.distances[i] = hits[x].distance;
                    if (rays[x].length == 0 || (has_holes && shows_hole(hits[x]))) continue;
                    image.colours[i] = colour_of(hits[x], rays[x].direction, key);
                    if (has_holes) image.alpha[i] = 1;
                }
            }
        });
        return image;
    }
};

Rasteriser::Rasteriser(const PreparedScene& prepared) : state_(std::make_unique<State>(prepared)) {}
Rasteriser::~Rasteriser() = default;

RasterImage Rasteriser::draw(const Viewpoint& viewpoint) const {
    const Projection& projection = viewpoint.camera.projection;
    if (!std::holds_alternative<Perspective>(projection) &&
        !std::holds_alternative<Orthographic>(projection))
        return trace(viewpoint);
    const Drawing drawing(state_->scene, state_->clusters, state_->headlight, viewpoint);
    return state_->shade(viewpoint, [&](int y, std::span<const Segment>, std::span<Hit> hits) {
        drawing.read_row(y, hits);
    });
}

RasterImage Rasteriser::trace(const Viewpoint& viewpoint) const {
    State& state = *state_;
    std::call_once(state.accelerator_built, [&] { state.accelerator.emplace(state.scene); });
    return state.shade(viewpoint, [&](int, std::span<const Segment> rays, std::span<Hit> hits) {
        state.accelerator->intersect(rays, hits);
        for (std::size_t i = 0; i < rays.size(); ++i) state.look_through(rays[i], hits[i]);
    });
}

}  // namespace balmer::quick
