#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace balmer {

/// All that a job's results depend on, so that only work on the same job is ever joined. It holds
/// no path, date or version, and so a job may move between machines and releases.
struct Identity {
    struct Entry {
        /// For messages alone, such as "--seed".
        std::string label;
        std::string value;
    };
    std::vector<Entry> entries;

    /// By their contents. Throws `InputError`.
    static Identity of_files(std::span<const std::filesystem::path> files);

    void add(std::string label, std::string value) {
        entries.push_back({std::move(label), std::move(value)});
    }

    /// 32 hexadecimal digits.
    std::string fingerprint() const;

    /// The label of the first entry that is not the same, if any.
    std::optional<std::string> difference_from(const Identity& other) const;
};

}  // namespace balmer
