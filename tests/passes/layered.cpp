#include "layered.hpp"

#include <numeric>

#include "balmer/import/import.hpp"
#include "balmer/render/render.hpp"

#include "threads.hpp"

namespace balmer::test {

image::Picture layered(const Text& scene, const Passes& passes, const Settings& settings) {
    model::Scene model = import::read_scene(scene_folder().write("scene.toml", scene));
    model.render.wants_labels = passes.needs_labels();
    const PreparedScene prepared(model);
    RenderResult result = on_threads(settings.threads, [&] {
        return render(
            prepared,
            {.samples_per_pixel = settings.samples, .seed = settings.seed, .passes = passes});
    });
    return std::move(result.picture);
}

const std::vector<float>& channel(const image::Picture& picture, std::string_view name) {
    for (const image::Layer& layer : picture.layers) {
        for (const image::Channel& each : layer.channels) {
            if ((layer.name.empty() ? "" : layer.name + ".") + each.name == name)
                return each.values;
        }
    }
    throw std::runtime_error("no channel " + Text(name));
}

image::Picture showing(image::Picture picture, const Text& layer) {
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<float>& values = channel(picture, layer + "." + "RGB"[axis]);
        for (std::size_t i = 0; i < values.size(); ++i) picture.pixels[i][axis] = values[i];
    }
    return picture;
}

double mean_of(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

Text card(double height, double side) {
    return fmt::format(
        "shape = 'rectangle', corner = [{0}, {0}, {1}], edges = [[{2}, 0, 0], [0, {2}, 0]]",
        -side / 2, height, side);
}

}  // namespace balmer::test
