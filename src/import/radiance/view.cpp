#include "view.hpp"

#include <cmath>

#include "balmer/import/line.hpp"
#include "balmer/math/frame.hpp"

#include "commands.hpp"

namespace balmer::import::radiance {
namespace {

/// With Radiance's defaults.
struct View {
    char type = 'v';
    Vec3d position, direction{0, 1, 0}, up{0, 0, 1};
    /// Degrees, or lengths for a parallel view.
    Vec2d size{45, 45};
    /// In widths and heights of the frame.
    Vec2d shift;
    double fore = 0;
    bool is_given = false;

    /// Passes over any word that is not a view option, such as the name of a program.
    void read(Arguments& arguments) {
        const std::string option = arguments.word();
        if (!option.starts_with("-v")) return;
        is_given = true;
        if (is_among(option, {"-vtv", "-vtl", "-vta"})) {
            type = option[3];
        } else if (is_among(option, {"-vp", "-vd", "-vu"})) {
            (option == "-vp" ? position : option == "-vd" ? direction : up) = arguments.triple();
        } else if (option == "-vh" || option == "-vv") {
            (option == "-vh" ? size.x : size.y) = arguments.number(1e-6);
        } else if (option == "-vs" || option == "-vl") {
            (option == "-vs" ? shift.x : shift.y) = arguments.number(-100, 100);
        } else if (option == "-vo") {
            fore = arguments.number();
        } else if (option != "-va" || arguments.number() > 0) {
            arguments.fail("Balmer has no match for the view option " + quoted_word(option));
        }
    }
};

/// Returns the frame's width over its height.
double set_projection(const View& view, model::Camera& camera) {
    if (view.type == 'l') {
        camera.projection = model::Orthographic{view.size.y};
        return view.size.x / view.size.y;
    }
    if (view.fore != 0) throw InputError(camera.where, "only a parallel view can be cut by -vo");
    if (std::max(view.size.x, view.size.y) > (view.type == 'a' ? 360 : 179.9))
        throw InputError(camera.where, "the view is too wide for its type");
    if (view.type == 'a') {
        camera.projection = model::Fisheye{view.size.y, true};
        return view.size.x / view.size.y;
    }
    camera.projection = model::Perspective{view.size.y};
    return std::tan(radians(view.size.x / 2)) / std::tan(radians(view.size.y / 2));
}

}  // namespace

void read_view(const std::filesystem::path& file, model::Scene& scene) {
    model::Camera camera{.where = whole_file(file)};
    if (scene.camera) throw InputError(camera.where, "the scene has a view already; give only one");
    View view;
    StatementFile(file).for_each_line([&](Line& line) {
        std::vector<std::string> words;
        while (!line.at_end()) words.emplace_back(line.word());
        for (Arguments arguments(words, {camera.where.file, line.where().line});
             !arguments.at_end();)
            view.read(arguments);
    });
    if (!view.is_given) throw InputError(camera.where, "this has no view options, such as -vp");
    if (!(length(cross(normalize(view.direction), normalize(view.up))) > 1e-4))
        throw InputError(camera.where, "-vd and -vu must be two different directions");

    const Framed frame = Framed::about(normalize(view.direction), view.up);
    camera.world_from_camera =
        model::Motion::fixed({frame.y, frame.x, frame.z, view.position + frame.z * view.fore});
    const double aspect = set_projection(view, camera);
    if (view.shift != Vec2d{}) {
        const Vec2d half{aspect, 1};
        camera.window = {view.shift * half * 2 - half, view.shift * half * 2 + half};
    }
    constexpr double longer_side = 1024;
    const auto pixels = [&](double share) {
        return static_cast<int>(std::clamp(std::round(longer_side * share), 1.0, longer_side));
    };
    scene.film.resolution = {pixels(aspect), pixels(1 / aspect)};
    scene.camera = camera;
}

}  // namespace balmer::import::radiance
