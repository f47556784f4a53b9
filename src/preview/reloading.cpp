#include "reloading.hpp"

#include "file_watch.hpp"

namespace balmer::preview {

void follow_files(const std::function<Edition()>& read,
                  std::span<const std::filesystem::path> files, FileWatch::Time first_reading,
                  const Post<Reload>& post) {
    using namespace std::chrono_literals;
    using Clock = FileWatch::Time::clock;
    FileWatch watch;
    watch.watch(files, first_reading);
    // A broken scene may name files that are not watched yet, so it is also tried now and then.
    FileWatch::Time next_try = FileWatch::Time::max();
    for (; !post.is_stopped(); std::this_thread::sleep_for(50ms)) {
        const FileWatch::Time start = Clock::now();
        if (!watch.has_news() && start < next_try) continue;
        try {
            const auto subject = std::make_shared<const Subject>(read());
            watch.watch(subject->files, start);
            next_try = FileWatch::Time::max();
            post.send(subject);
        } catch (const std::exception& error) {
            next_try = Clock::now() + 1s + 20 * (Clock::now() - start);
            post.send(std::unexpected(error.what()));
        }
    }
}

}  // namespace balmer::preview
