#include "options.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "balmer/model/white_balance.hpp"

namespace balmer::import::pbrt {
namespace {

std::optional<model::Rectangle> read_window(Statement& statement) {
    const double aspect = statement.number("frameaspectratio", 0, positive);
    if (const Parameter* parameter = statement.find("screenwindow", {Type::real})) {
        const std::span<const double> edges = parameter->exactly(4);
        if (edges[0] == edges[1] || edges[2] == edges[3]) parameter->fail("is empty");
        return model::Rectangle{{edges[0], edges[2]}, {edges[1], edges[3]}};
    }
    if (aspect == 0) return std::nullopt;
    const Vec2d corner = aspect > 1 ? Vec2d{aspect, 1} : Vec2d{1, 1 / aspect};
    return model::Rectangle{corner * -1.0, corner};
}

model::Camera read_lens_and_shutter(Statement& statement) {
    model::Camera camera;
    camera.measured_side = model::FrameSide::shorter;
    camera.window = read_window(statement);
    camera.lens_radius = statement.number("lensradius", 0, not_negative);
    // A pinhole has no use for a focus, and exporters give it 0.
    const bool has_lens = camera.lens_radius > 0;
    const double focus = statement.number("focaldistance", 1e6, has_lens ? positive : any_number);
    if (has_lens) camera.focus_distance = focus;
    camera.shutter_open = statement.number("shutteropen", 0);
    camera.shutter_close = statement.number("shutterclose", 1);
    if (camera.shutter_close <= camera.shutter_open) {
        throw InputError(statement.where_is("shutterclose"),
                         "the shutter must close after it opens, or the picture is black");
    }
    camera.where = statement.where;
    return camera;
}

model::Camera perspective(Statement& statement) {
    model::Camera camera = read_lens_and_shutter(statement);
    camera.projection = model::Perspective{statement.number("fov", 90, fields_of_view)};
    return camera;
}

model::Camera orthographic(Statement& statement) {
    model::Camera camera = read_lens_and_shutter(statement);
    camera.projection = model::Orthographic{2};
    return camera;
}

model::Camera spherical(Statement& statement) {
    constexpr Word<SphereLayout> mappings[] = {
        {"equalarea", SphereLayout::equal_area},
        {"equirectangular", SphereLayout::latitude_longitude}};
    const SphereLayout layout =
        look_up(mappings, "mapping", statement.string("mapping", "equalarea"),
                statement.where_is("mapping"));
    model::Camera camera = read_lens_and_shutter(statement);
    camera.projection = model::Panorama{layout};
    camera.window.reset();
    camera.lens_radius = 0;
    // The middle of pbrt's equirectangular picture is its -x, and the picture is a mirror image.
    const double ahead = layout == SphereLayout::equal_area ? 1 : -1;
    camera.world_from_camera = model::Motion::fixed({{0, 0, -1}, {0, 1, 0}, {ahead, 0, 0}});
    return camera;
}

/// Each is placed in pbrt's camera space.
constexpr Word<model::Camera (*)(Statement&)> cameras[] = {
    {"perspective", perspective},
    {"orthographic", orthographic},
    {"realistic", nullptr},
    {"spherical", spherical},
};

/// Left, right, top and bottom, in pixels.
using PixelBounds = std::array<double, 4>;

PixelBounds read_bounds(const Parameter& parameter, Vec2i resolution, Context& context) {
    const std::span<const double> edges = parameter.exactly(4);
    PixelBounds bounds{};
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        const auto side = static_cast<float>(i < 2 ? resolution.x : resolution.y);
        // pbrt rounds the product to a float first, so that 0.07 of 100 pixels is 7.
        const double pixel = parameter.type == Type::integer
                                 ? edges[i]
                                 : std::ceil(side * static_cast<float>(edges[i]));
        bounds[i] = std::clamp<double>(pixel, 0, side);
        if (bounds[i] != pixel) context.warn(parameter.where, "the crop is cut to fit the frame");
    }
    std::sort(bounds.begin(), bounds.begin() + 2);
    std::sort(bounds.begin() + 2, bounds.end());
    if (bounds[0] == bounds[1] || bounds[2] == bounds[3]) parameter.fail("holds no pixels");
    return bounds;
}

model::Rectangle read_crop(Statement& statement, Vec2i resolution, Context& context) {
    const Parameter* pixels = statement.find("pixelbounds", {Type::integer});
    const Parameter* window = statement.find("cropwindow", {Type::real});
    if (pixels == nullptr && window == nullptr) return {{0, 0}, {1, 1}};
    if (pixels != nullptr && window != nullptr) {
        context.warn(pixels->where, R"("cropwindow" takes the place of "pixelbounds")");
    }
    const auto [left, right, top, bottom] =
        read_bounds(window != nullptr ? *window : *pixels, resolution, context);
    return crop_of({{left, top}, {right, bottom}}, resolution);
}

void refuse_sensor_effects(Statement& statement) {
    if (const std::string name = statement.string("sensor", "cie1931"); name != "cie1931") {
        refuse(statement.where_is("sensor"), fmt::format("the sensor \"{}\"", name));
    }
    if (const Parameter* limit = statement.find("maxcomponentvalue", {Type::real})) {
        refuse(limit->where, "clamping samples with \"maxcomponentvalue\"");
    }
}

Transformd read_white_balance(Statement& statement) {
    const Parameter* parameter = statement.find("whitebalance", {Type::real});
    if (parameter == nullptr || parameter->only_number() == 0) return {};
    const std::string wording = fmt::format(
        "0, or from {} to {} kelvin", model::warmest_white_kelvin, model::coolest_white_kelvin);
    const double nominal =
        parameter->only_number({model::warmest_white_kelvin, model::coolest_white_kelvin, wording});
    // pbrt counts as the CIE's names do, by an older radiation constant: D65 is 6504 K.
    const double kelvin = std::min(nominal * 1.4388 / 1.4380, model::coolest_white_kelvin);
    const Vec2d white = statement.space != nullptr ? statement.space->white() : rec709.white;
    return model::white_balance(model::white_light_of(kelvin), white).value_or(Transformd{});
}

model::Film rgb_film(Statement& statement, double shutter_time, Context& context) {
    const std::string wording = fmt::format("from 1 to {}", model::longest_frame_side);
    const Range sides{1, model::longest_frame_side, wording};
    model::Film film;
    film.resolution = {statement.integer("xresolution", 1280, sides),
                       statement.integer("yresolution", 720, sides)};
    check_pixel_count(film.resolution, statement.where);
    film.crop = read_crop(statement, film.resolution, context);
    film.exposure = shutter_time * statement.number("iso", 100, positive) / 100;
    film.white_balance = read_white_balance(statement);
    if (statement.space != nullptr) {
        context.warn(statement.where, "the picture is written in Rec.709, not in the ColorSpace");
    }
    refuse_sensor_effects(statement);
    statement.ignore(Type::string, {"filename"});
    statement.ignore(Type::boolean, {"savefp16"});
    statement.ignore(Type::real, {"diagonal"});
    return film;
}

constexpr Word<model::Film (*)(Statement&, double, Context&)> films[] = {
    {"rgb", rgb_film}, {"gbuffer", nullptr}, {"spectral", nullptr}};

Vec2d read_radius(Statement& statement, double fallback) {
    constexpr Range radii{smallest_number, 1000, "more than 0 and at most 1000"};
    return {statement.number("xradius", fallback, radii),
            statement.number("yradius", fallback, radii)};
}

model::PixelFilter box(Statement& statement) {
    return {model::BoxFilter{}, read_radius(statement, 0.5)};
}

model::PixelFilter triangle(Statement& statement) {
    return {model::TriangleFilter{}, read_radius(statement, 2)};
}

model::PixelFilter gaussian(Statement& statement) {
    return {model::GaussianFilter{statement.number("sigma", 0.5, positive)},
            read_radius(statement, 1.5)};
}

model::PixelFilter mitchell(Statement& statement) {
    constexpr Range weights{-100, 100, "from -100 to 100"};
    return {model::MitchellFilter{statement.number("B", 1.0 / 3, weights),
                                  statement.number("C", 1.0 / 3, weights)},
            read_radius(statement, 2)};
}

model::PixelFilter sinc(Statement& statement) {
    return {model::LanczosFilter{statement.number("tau", 3, positive)}, read_radius(statement, 4)};
}

constexpr Word<model::PixelFilter (*)(Statement&)> filters[] = {{"box", box},
                                                                {"triangle", triangle},
                                                                {"gaussian", gaussian},
                                                                {"mitchell", mitchell},
                                                                {"sinc", sinc}};

template <int Fallback>
int sample_count(Statement& statement) {
    const std::string wording = fmt::format("from 1 to {}", model::most_samples_per_pixel);
    statement.ignore(Type::integer, {"seed"});
    statement.ignore(Type::string, {"randomization"});
    return statement.integer("pixelsamples", Fallback, {1, model::most_samples_per_pixel, wording});
}

int stratum_count(Statement& statement) {
    constexpr Range sides{1, 32768, "from 1 to 32768"};
    statement.ignore(Type::integer, {"seed"});
    statement.ignore(Type::boolean, {"jitter"});
    return statement.integer("xsamples", 4, sides) * statement.integer("ysamples", 4, sides);
}

constexpr Word<int (*)(Statement&)> samplers[] = {
    {"zsobol", sample_count<16>},  {"sobol", sample_count<16>},   {"paddedsobol", sample_count<16>},
    {"halton", sample_count<16>},  {"pmj02bn", sample_count<16>}, {"independent", sample_count<4>},
    {"stratified", stratum_count},
};

/// The integrators that solve the rendering equation differ only in their noise.
int bounce_limit(Statement& statement) {
    for (const char* name : {"regularize", "visualizestrategies", "visualizeweights"}) {
        if (statement.boolean(name, false)) {
            refuse(statement.where_is(name), fmt::format("\"{}\"", name));
        }
    }
    statement.ignore(Type::string, {"lightsampler"});
    statement.ignore(Type::boolean, {"samplebsdf", "samplelights"});
    statement.ignore(Type::real, {"largestepprobability", "radius", "sigma"});
    statement.ignore(Type::integer, {"bootstrapsamples", "chains", "mutationsperpixel",
                                     "photonsperiteration", "seed"});
    return statement.integer("maxdepth", 5, not_negative);
}

constexpr Word<int (*)(Statement&)> integrators[] = {
    {"volpath", bounce_limit},     {"path", bounce_limit},       {"bdpt", bounce_limit},
    {"mlt", bounce_limit},         {"sppm", bounce_limit},       {"lightpath", bounce_limit},
    {"randomwalk", bounce_limit},  {"simplepath", bounce_limit}, {"simplevolpath", bounce_limit},
    {"ambientocclusion", nullptr}, {"function", nullptr},
};

}  // namespace

void apply_options(Options& options, Context& context) {
    model::Scene& scene = context.scene;
    model::Camera camera = build(cameras, "camera", options.camera);
    camera.world_from_camera =
        options.world_from_camera.motion(camera.where, camera.world_from_camera.at(0));
    camera.medium = options.camera_medium;
    const double shutter_time = camera.shutter_close - camera.shutter_open;
    scene.camera = std::move(camera);
    scene.film = build(films, "film", options.film, shutter_time, context);
    scene.film.filter = build(filters, "filter", options.filter);
    scene.render.samples_per_pixel = build(samplers, "sampler", options.sampler);
    scene.render.max_bounces = build(integrators, "integrator", options.integrator);
    if (options.integrator.kind == "sppm")
        scene.render.free_sharp_bounces = std::max(*scene.render.max_bounces - 1, 0);
    scene.render.conserves_energy = false;
    scene.render.nests_solids = false;
    scene.render.invents_coordinates = true;
}

void read_global_option(Tokens& tokens) {
    constexpr Word<bool> changes_picture[] = {
        {"disablepixeljitter", true},
        {"disablewavelengthjitter", true},
        {"forcediffuse", true},
        {"disabletexturefiltering", false},
        {"displacementedgescale", false},
        {"msereferenceimage", false},
        {"msereferenceout", false},
        {"pixelstats", false},
        {"rendercoordsys", false},
        {"seed", false},
        {"wavefront", false},
    };
    const SourceLocation where = tokens.where();
    std::string name = lower_case(tokens.string());
    // A type may stand before the name, and pbrt reads the name as it would a flag.
    name.erase(0, name.find_last_of(' ') + 1);
    std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
    if (!look_up(changes_picture, "option", name, where)) {
        if (tokens.at_end()) tokens.fail_expecting("the option's value");
        tokens.next();
    } else if (tokens.boolean()) {
        refuse(where, fmt::format("the option \"{}\"", name));
    }
}

}  // namespace balmer::import::pbrt
