// Draws each scene that it is given at 1280x720, with the z-buffer and with one ray per pixel.
// Fails unless their depths agree on 99.9% of pixels. Times are the least of five, on one thread.

#include <ctime>

#include <fmt/core.h>
#include <tbb/global_control.h>

#include "balmer/accel/accelerator.hpp"
#include "balmer/import/import.hpp"
#include "balmer/model/staging.hpp"

#include "depths.hpp"

using namespace balmer;

namespace {

double least_milliseconds(const std::function<void()>& work) {
    double least = infinity;
    for (int run = 0; run < 5; ++run) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

void cast_bare_rays(const Accelerator& accelerator, const quick::Viewpoint& viewpoint) {
    std::vector<Segment> rays(viewpoint.region.size.x);
    std::vector<Hit> hits(rays.size());
    for (int y = 0; y < viewpoint.region.size.y; ++y) {
        for (int x = 0; x < std::ssize(rays); ++x)
            rays[x] = *viewpoint.ray(quick::centre_of({x, y}));
        accelerator.intersect(rays, hits);
    }
}

bool compare(const char* file) {
    model::Scene scene = import::read_scene(file);
    scene.film.resolution = {1280, 720};
    if (!scene.camera) scene.camera = model::framing_camera(scene);
    const PreparedScene prepared(scene);
    const quick::Rasteriser rasteriser(prepared);
    const Accelerator accelerator(prepared.scene());
    const auto viewpoint = quick::Viewpoint::of(prepared);
    quick::RasterImage drawn;
    quick::RasterImage traced;
    const double drawing = least_milliseconds([&] { drawn = rasteriser.draw(viewpoint); });
    const double tracing = least_milliseconds([&] { traced = rasteriser.trace(viewpoint); });
    const double bare = least_milliseconds([&] { cast_bare_rays(accelerator, viewpoint); });
    const double agreement = test::depth_agreement(drawn, traced);
    fmt::print("{:8.4f}% agree; drawn {:4.0f} ms, traced {:4.0f} ms, bare rays {:4.0f} ms: {}\n",
               100 * agreement, drawing, tracing, bare, file);
    return agreement >= 0.999;
}

}  // namespace

int main(int count, char** words) try {
    const tbb::global_control one_thread(tbb::global_control::max_allowed_parallelism, 1);
    return std::ranges::count_if(std::span(words, count).subspan(1), compare) == count - 1 ? 0 : 1;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
