#include "geometry_passes.hpp"

#include "balmer/film/layers.hpp"

#include "seen_surface.hpp"

namespace balmer {
namespace {

/// Far enough to lie behind everything in a merge by depth, and still finite.
constexpr float depth_of_nothing = 1e10F;

/// At the wavelength that chromatic aberration leaves in place.
constexpr Exposure plain_exposure{.time = 0.5F, .hero_nm = 580};

struct PixelGeometry {
    float depth = depth_of_nothing;
    Vec3f position;
    std::array<float, 2> uv{}, forward{}, backward{};
};

class GeometryProbe {
public:
    GeometryProbe(const PreparedScene& prepared, const Accelerator& accelerator,
                  const Passes& passes)
        : prepared_(prepared),
          scene_(prepared.scene()),
          accelerator_(accelerator),
          passes_(passes),
          pinhole_(scene_.camera),
          camera_from_render_(inverse(
              pinhole_.render_from_camera.at(scene_.geometry.motion_keys, plain_exposure.time))) {
        pinhole_.lens_radius = 0;
    }

    void trace_row(int row, std::span<PixelGeometry> pixels) const {
        const Vec2f first = cast<float>(prepared_.frame().region.origin + Vec2i{0, row});
        const auto centre_of = [&](std::size_t x) { return first + Vec2f{x + 0.5F, 0.5F}; };
        std::vector<Segment> rays;
        std::vector<std::size_t> columns;
        for (std::size_t x = 0; x < pixels.size(); ++x) {
            const Maybe<CameraRay> ray =
                pinhole_.ray(scene_.geometry.motion_keys, centre_of(x), plain_exposure);
            if (!ray) continue;
            rays.push_back({ray->origin, ray->direction, plain_exposure.time});
            columns.push_back(x);
        }
        std::vector<Hit> hits(rays.size());
        accelerator_.intersect(rays, hits);
        for (std::size_t i = 0; i < rays.size(); ++i)
            pixels[columns[i]] = follow(rays[i], hits[i], centre_of(columns[i]));
    }

private:
    PixelGeometry follow(Segment ray, Hit hit, Vec2f raster) const {
        PixelGeometry found;
        if (const std::optional<Vec3f> point = follow_to_surface(scene_, accelerator_, ray, hit))
            return scene_.objects[hit.object].visibility.is_shown() ? describe(hit, *point, raster)
                                                                    : found;
        // The sky moves as the camera turns.
        if (passes_.motion && !std::holds_alternative<Orthographic>(pinhole_.projection))
            add_motion_of(ray.origin + ray.direction * depth_of_nothing, {}, raster, found);
        return found;
    }

    PixelGeometry describe(const Hit& hit, Vec3f position, Vec2f raster) const {
        const Vec3f local = camera_from_render_.point(position);
        const bool is_flat = std::holds_alternative<Perspective>(pinhole_.projection) ||
                             std::holds_alternative<Orthographic>(pinhole_.projection);
        PixelGeometry found{is_flat ? local.z : length(local),
                            cast<float>(cast<double>(position) + prepared_.world_origin())};
        const Shape& shape = scene_.objects[hit.object].shape;
        const Mesh* mesh = std::get_if<Mesh>(&shape);
        if (passes_.uv && (mesh == nullptr || mesh->first_uv != Mesh::absent)) {
            const Vec2f uv = point_on(scene_.geometry, shape, hit.location, true).uv;
            found.uv = {uv.x, uv.y};
        }
        if (passes_.motion) {
            const SceneLabels& labels = prepared_.labels();
            const Id<Drift> drift = labels.of(hit).drift;
            add_motion_of(position, drift ? labels.drifts[drift.index] : Drift{}, raster, found);
        }
        return found;
    }

    /// At either end of the scene's motion, the side that is missing mirrors the other.
    void add_motion_of(Vec3f position, const Drift& drift, Vec2f raster,
                       PixelGeometry& found) const {
        const SceneLabels& labels = prepared_.labels();
        Vec2f forward = shift(raster, drift.later.point(position), labels.render_from_camera.later,
                              labels.frames_later);
        Vec2f backward = shift(raster, drift.earlier.point(position),
                               labels.render_from_camera.earlier, labels.frames_earlier);
        if (labels.frames_later == 0) forward = backward * -1;
        if (labels.frames_earlier == 0) backward = forward * -1;
        found.forward = {forward.x, -forward.y};
        found.backward = {backward.x, -backward.y};
    }

    /// In pixels for each frame, from `raster` to where a camera in this pose sees the point.
    Vec2f shift(Vec2f raster, Vec3f point, const Transformf& pose, float frames) const {
        Camera camera = pinhole_;
        camera.render_from_camera = {0, 1};
        const Maybe<Sighting> seen = camera.sight({&pose, 1}, point, plain_exposure);
        if (!seen || frames == 0) return {};
        Vec2f pixels = seen->raster - raster;
        // A panorama's sides meet.
        if (std::holds_alternative<Panorama>(camera.projection))
            pixels.x = std::remainder(pixels.x, 1 / camera.pixel_step.x);
        return pixels * (1 / frames);
    }

    const PreparedScene& prepared_;
    const Scene& scene_;
    const Accelerator& accelerator_;
    const Passes& passes_;
    Camera pinhole_;
    Transformf camera_from_render_;
};

}  // namespace

std::vector<image::Layer> geometry_layers(const PreparedScene& prepared,
                                          const Accelerator& accelerator, const Passes& passes) {
    if (!passes.depth && !passes.position && !passes.uv && !passes.motion) return {};
    const PixelRegion& region = prepared.frame().region;
    const GeometryProbe probe(prepared, accelerator, passes);
    std::vector<PixelGeometry> pixels(region.pixel_count());
    const std::size_t width = region.size.x;
    tbb::parallel_for(0, region.size.y, [&](int row) {
        probe.trace_row(row, std::span(pixels).subspan(row * width, width));
    });

    std::vector<image::Layer> layers;
    const auto add = [&](const char* name, const char* letters, auto values_of) {
        layers.push_back(
            layer_of(name, image::LayerKind::data, letters, pixels.size(),
                     [&](std::size_t i) { return std::invoke(values_of, pixels[i]); }));
    };
    if (passes.depth) add("", "Z", [](const PixelGeometry& pixel) { return &pixel.depth; });
    if (passes.position) add("P", "XYZ", &PixelGeometry::position);
    if (passes.uv) add("uv", "UV", &PixelGeometry::uv);
    if (passes.motion) {
        add("forward", "uv", &PixelGeometry::forward);
        add("backward", "uv", &PixelGeometry::backward);
    }
    return layers;
}

}  // namespace balmer
