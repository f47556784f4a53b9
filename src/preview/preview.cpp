#include "balmer/preview/preview.hpp"

#include <fmt/core.h>

#include "viewer.hpp"

namespace balmer::preview {

void show(const Options& options) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    const auto seconds = [&] {
        return std::chrono::duration<double>(Clock::now() - start).count();
    };
    const std::unique_ptr<Window> window = make_window();

    const auto first_reading = std::filesystem::file_time_type::clock::now();
    Edition edition = options.read();
    Worker<Reload> reloader;
    const std::vector<std::filesystem::path> files = edition.scene.input_files;
    Viewer viewer(options, *window, std::make_shared<const Subject>(std::move(edition)));
    reloader.start([&options, files, first_reading](const Post<Reload>& post) {
        follow_files(options.read, files, first_reading, post);
    });

    std::optional<double> first_picture_seconds = seconds();

    constexpr std::chrono::milliseconds beat{10};
    while (!viewer.is_done() && !options.must_close()) {
        for (const Event& event : window->events(beat)) viewer.take(event);
        if (std::optional<Reload> reload = reloader.take()) viewer.take(*std::move(reload));
        viewer.update();
        if (!first_picture_seconds || !viewer.has_traced()) continue;
        fmt::print(stderr, "balmer: first picture after {:.2f} s, and traced after {:.2f} s\n",
                   *first_picture_seconds, seconds());
        first_picture_seconds.reset();
    }
}

}  // namespace balmer::preview
