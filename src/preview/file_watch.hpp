#pragma once

#include <filesystem>
#include <map>
#include <span>

namespace balmer::preview {

/// Notices that files have been saved. It polls by name, which also works for editors that replace
/// a file and on network drives.
class FileWatch {
public:
    using Time = std::filesystem::file_time_type;

    /// Watches these in place of any others. They were read after `reading_began`.
    void watch(std::span<const std::filesystem::path> files, Time reading_began);

    /// Whether files changed and have then kept still for one call, so are likely written in full.
    bool has_news();

private:
    struct Stamp {
        Time written;
        std::uintmax_t size = 0;

        bool operator==(const Stamp&) const = default;
    };

    static Stamp stamp_of(const std::filesystem::path& file);

    std::map<std::filesystem::path, Stamp> stamps_;
    bool has_changed_ = false;
};

}  // namespace balmer::preview
