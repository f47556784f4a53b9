#include "sensor.hpp"

#include <fmt/core.h>

#include "values.hpp"

namespace balmer::import::mitsuba {
namespace {

using model::PixelFilter;

constexpr Range filter_sizes{1e-3, 100, "from 0.001 to 100"};

PixelFilter box(Plugin& /*plugin*/) { return {model::BoxFilter{}, {0.5, 0.5}}; }

PixelFilter tent(Plugin& plugin) {
    const double radius = plugin.number("radius", 1, filter_sizes);
    return {model::TriangleFilter{}, {radius, radius}};
}

PixelFilter gaussian(Plugin& plugin) {
    const double sigma = plugin.number("stddev", 0.5, filter_sizes);
    return {model::GaussianFilter{sigma}, {4 * sigma, 4 * sigma}};
}

PixelFilter mitchell(Plugin& plugin) {
    return {model::MitchellFilter{plugin.number("B", 1.0 / 3, zero_to_one),
                                  plugin.number("C", 1.0 / 3, zero_to_one)},
            {2, 2}};
}

PixelFilter catmull_rom(Plugin& /*plugin*/) { return {model::MitchellFilter{0, 0.5}, {2, 2}}; }

PixelFilter lanczos(Plugin& plugin) {
    const double lobes = plugin.integer("lobes", 3, {1, 16, "from 1 to 16"});
    return {model::LanczosFilter{lobes}, {lobes, lobes}};
}

constexpr Word<PixelFilter (*)(Plugin&)> filter_kinds[] = {
    {"box", box},           {"tent", tent},       {"gaussian", gaussian},
    {"mitchell", mitchell}, {"lanczos", lanczos}, {"catmullrom", catmull_rom}};

model::Rectangle read_crop(Plugin& plugin, Vec2i resolution) {
    const Vec2d size = cast<double>(resolution);
    const Vec2d corner = cast<double>(Vec2i{plugin.integer("crop_offset_x", 0, not_negative),
                                            plugin.integer("crop_offset_y", 0, not_negative)});
    const Vec2d end =
        corner + cast<double>(Vec2i{plugin.integer("crop_width", resolution.x, positive),
                                    plugin.integer("crop_height", resolution.y, positive)});
    if (end.x > size.x || end.y > size.y)
        throw InputError(plugin.where, "the crop runs outside the film");
    if (corner == Vec2d{} && end == size) return model::Film{}.crop;
    return crop_of({corner, end}, resolution);
}

model::Film rgb_film(Plugin& plugin) {
    const std::string wording = fmt::format("from 1 to {}", model::longest_frame_side);
    const Range sides{1, model::longest_frame_side, wording};
    model::Film film;
    film.resolution = {plugin.integer("width", 768, sides), plugin.integer("height", 576, sides)};
    check_pixel_count(film.resolution, plugin.where);
    film.crop = read_crop(plugin, film.resolution);
    film.exposure = 1;
    Plugin usual;
    Plugin* filter = plugin.child("rfilter");
    film.filter = filter != nullptr ? build(filter_kinds, "filter", *filter) : gaussian(usual);
    plugin.ignore({"file_format", "pixel_format", "component_format", "sample_border", "compensate",
                   "banner", "high_quality_edges", "attach_log"});
    // Mitsuba 0.6 tone-maps on this film; here that is left to the output.
    if (plugin.kind == "ldrfilm")
        plugin.ignore({"gamma", "tonemap_method", "exposure", "key", "burn"});
    return film;
}

constexpr Word<model::Film (*)(Plugin&)> film_kinds[] = {
    {"hdrfilm", rgb_film}, {"ldrfilm", rgb_film}, {"specfilm", nullptr}};

model::Camera placed_camera(Plugin& plugin) {
    const Transformd to_world = plugin.to_world();
    model::Camera camera;
    camera.world_from_camera =
        model::Motion::fixed(Transformd{normalize(to_world.x), normalize(to_world.y),
                                        normalize(to_world.z), to_world.origin} *
                             x_to_the_right);
    camera.where = plugin.where;
    plugin.ignore({"near_clip", "far_clip", "focus_distance", "shutter_open", "shutter_close"});
    return camera;
}

model::Camera perspective(Plugin& plugin, Vec2i resolution) {
    model::Camera camera = placed_camera(plugin);
    const Vec2d half = read_half_extent(plugin, resolution);
    camera.projection = model::Perspective{in_degrees(2 * std::atan(half.y))};
    const Vec2d corner{half.x / half.y, 1};
    const Vec2d shift = Vec2d{2 * plugin.number("principal_point_offset_x", 0),
                              -2 * plugin.number("principal_point_offset_y", 0)} *
                        corner;
    if (shift != Vec2d{}) camera.window = {shift - corner, shift + corner};
    return camera;
}

model::Camera thin_lens(Plugin& plugin, Vec2i resolution) {
    model::Camera camera = perspective(plugin, resolution);
    plugin.require("aperture_radius");
    camera.lens_radius = plugin.number("aperture_radius", 0, not_negative);
    camera.focus_distance =
        plugin.number("focus_distance", plugin.number("far_clip", 1e4, positive), positive);
    return camera;
}

/// The frame runs from -1 to 1 along x, before it is scaled into the world.
model::Camera orthographic(Plugin& plugin, Vec2i resolution) {
    model::Camera camera = placed_camera(plugin);
    const Transformd to_world = plugin.to_world();
    const Vec2d corner{length(to_world.x), length(to_world.y) * resolution.y / resolution.x};
    camera.projection = model::Orthographic{2 * corner.y};
    if (std::abs(length(to_world.x) / length(to_world.y) - 1) > 1e-6)
        camera.window = {corner * (-1 / corner.y), corner * (1 / corner.y)};
    return camera;
}

constexpr Word<model::Camera (*)(Plugin&, Vec2i)> sensor_kinds[] = {{"perspective", perspective},
                                                                    {"thinlens", thin_lens},
                                                                    {"orthographic", orthographic},
                                                                    {"radiancemeter", nullptr},
                                                                    {"irradiancemeter", nullptr},
                                                                    {"distant", nullptr},
                                                                    {"batch", nullptr}};

double read_focal_length_mm(Plugin& plugin) {
    std::string text = plugin.string("focal_length", "50mm");
    if (text.ends_with("mm")) text.resize(text.size() - 2);
    const std::vector<double> numbers = numbers_in(text, plugin.where_is("focal_length"));
    if (numbers.size() != 1 || numbers[0] < 1e-3)
        plugin.require("focal_length").fail("must be a length such as \"50mm\"");
    return numbers[0];
}

}  // namespace

Vec2d read_half_extent(Plugin& plugin, Vec2i size) {
    const Vec2d sides = cast<double>(size);
    const double diagonal = std::hypot(sides.x, sides.y);
    const Word<double> axes[] = {{"x", sides.x},
                                 {"y", sides.y},
                                 {"diagonal", diagonal},
                                 {"smaller", std::min(sides.x, sides.y)},
                                 {"larger", std::max(sides.x, sides.y)}};
    const double measured = plugin.word("fov_axis", "x", axes);
    if (plugin.find("fov") != nullptr)
        return sides * (std::tan(radians(plugin.number("fov", 0, fields_of_view)) / 2) / measured);
    // As on a film of 36 by 24 mm.
    return sides * (std::hypot(36, 24) / (2 * read_focal_length_mm(plugin) * diagonal));
}

void read_sensor(Plugin& sensor, Context& context, Media& media) {
    model::Scene& scene = context.scene;
    Plugin usual;
    Plugin* film = sensor.child("film");
    scene.film = film != nullptr ? build(film_kinds, "film", *film) : rgb_film(usual);
    // A sampler's kind and its other properties do not change the converged picture.
    if (Plugin* sampler = sensor.child("sampler")) {
        const std::string wording = fmt::format("from 1 to {}", model::most_samples_per_pixel);
        scene.render.samples_per_pixel =
            sampler->integer("sample_count", 4, {1, model::most_samples_per_pixel, wording});
    }
    const model::MediumId medium = media.get(sensor.child("medium"));
    scene.camera.emplace(build(sensor_kinds, "sensor", sensor, scene.film.resolution)).medium =
        medium;
}

}  // namespace balmer::import::mitsuba
