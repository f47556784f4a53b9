#include "balmer/preview/preview.hpp"

#include <fmt/core.h>

#include "balmer/support/clock.hpp"

#include "reloading.hpp"
#include "viewer.hpp"

namespace balmer::preview {

void show(const Options& options) {
    const Clock::time_point start = Clock::now();
    const std::unique_ptr<Window> window = make_window();

    const auto first_reading = std::filesystem::file_time_type::clock::now();
    Edition edition = options.read();
    Worker<Reload> reloader;
    const std::vector<std::filesystem::path> files = edition.scene.input_files;
    Viewer viewer(options, *window, std::make_shared<const Subject>(std::move(edition)));
    reloader.start([&options, files, first_reading](const Post<Reload>& post) {
        follow_files(options.read, files, first_reading, post);
    });

    std::optional<double> first_picture_seconds = seconds_since(start);

    constexpr std::chrono::milliseconds beat{10};
    while (!viewer.is_done() && !options.must_close()) {
        for (const Event& event : window->events(beat)) viewer.take(event);
        if (std::optional<Reload> reload = reloader.take()) viewer.take(*std::move(reload));
        viewer.update();
        if (!first_picture_seconds || !viewer.has_traced()) continue;
        fmt::print(stderr, "balmer: first picture after {:.2f} s, and traced after {:.2f} s\n",
                   *first_picture_seconds, seconds_since(start));
        first_picture_seconds.reset();
    }
}

}  // namespace balmer::preview
