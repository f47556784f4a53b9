#include "glance.hpp"

#include <tbb/task_arena.h>

#include "balmer/math/match.hpp"
#include "balmer/quick/quick_look.hpp"
#include "balmer/render/render.hpp"

namespace balmer::test {

Glance glance_at(model::Scene scene) {
    scene.film.resolution = {6, 6};
    static tbb::task_arena one_thread(1);
    return one_thread.execute([&] {
        const PreparedScene prepared(scene);
        const RenderResult result = render(prepared, {.samples_per_pixel = 3});
        Glance glance{result.picture.pixels, result.counts.discarded};
        if (!scene.phong) return glance;
        // Paths do not read these terms.
        for (const auto look : {quick::render_whitted, quick::render_raster})
            glance.pixels.append_range(look(prepared, {}).picture.pixels);
        return glance;
    });
}

std::vector<double> figures_of(const Contents& contents) {
    std::vector<double> figures;
    const auto add = [&](auto v) { figures.insert(figures.end(), {v.x, v.y, v.z}); };
    match(
        contents,
        [&](const model::Scene& scene) {
            std::ranges::for_each(glance_at(scene).pixels, add);
            for (const model::Sensor& sensor : scene.study.sensors) {
                for (const auto& [position, direction] : sensor.points) {
                    add(position);
                    add(direction);
                }
            }
        },
        [&](const image::Image& image) {
            boost::variant2::visit(
                [&](const auto& samples) { figures.assign(samples.begin(), samples.end()); },
                image.samples);
        },
        [&](const image::Picture& picture) { std::ranges::for_each(picture.pixels, add); },
        [&](const model::Photometry& lamp) {
            figures = {flux_of(lamp), intensity_at(lamp, 100, 33)};
            add(lamp.area.size);
        },
        [&](const std::vector<import::SpectrumFile>& files) {
            for (const import::SpectrumFile& file : files) {
                for (const auto& [nm, value] : file.spectrum.points)
                    figures.insert(figures.end(), {nm, value});
            }
        });
    return figures;
}

}  // namespace balmer::test
