#include "file_watch.hpp"

#include <utility>

namespace balmer::preview {

FileWatch::Stamp FileWatch::stamp_of(const std::filesystem::path& file) {
    // A missing file has a stamp of its own.
    std::error_code ignored;
    return {last_write_time(file, ignored), file_size(file, ignored)};
}

void FileWatch::watch(std::span<const std::filesystem::path> files, Time reading_began) {
    std::map<std::filesystem::path, Stamp> stamps;
    for (const std::filesystem::path& file : files) {
        // A save while they were being read must not be missed.
        if (const auto known = stamps_.find(file); known != stamps_.end()) {
            stamps.insert(*known);
            continue;
        }
        const Stamp stamp = stamps[file] = stamp_of(file);
        has_changed_ |= stamp.written >= reading_began && stamp.written <= Time::clock::now();
    }
    stamps_ = std::move(stamps);
}

bool FileWatch::has_news() {
    bool is_changing = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stamp_of(file);
        is_changing |= std::exchange(stamp, now) != now;
    }
    return std::exchange(has_changed_, is_changing) && !is_changing;
}

}  // namespace balmer::preview
