#include "context.hpp"

#include <fmt/core.h>

namespace balmer::import::mitsuba {

void Context::add_folder(const std::filesystem::path& folder, const SourceLocation& where) {
    constexpr std::size_t most_folders = 100;
    std::erase(folders_, folder);
    folders_.insert(folders_.begin(), folder);
    if (folders_.size() > most_folders) {
        throw InputError(where, fmt::format("there are over {} folders to search", most_folders));
    }
}

const std::filesystem::path& Context::folder_of(std::string_view name) const {
    for (const std::filesystem::path& folder : folders_) {
        std::error_code ignored;
        if (std::filesystem::exists(input_path(name, folder), ignored)) return folder;
    }
    return folders_.back();
}

std::string Context::read(const std::filesystem::path& file, const SourceLocation& where) {
    constexpr std::size_t cost_of_opening = 1024;
    std::string text = read_text(file);
    std::error_code ignored;
    if (texts_.insert(std::filesystem::canonical(file, ignored)).second) {
        scene.input_files.push_back(file);
    } else {
        count_repeated_text(cost_of_opening + text.size(), where);
    }
    return text;
}

void Context::count_repeated_text(std::size_t bytes, const SourceLocation& where) {
    constexpr std::size_t most_mebibytes = 8;
    repeated_bytes_ += bytes;
    if (repeated_bytes_ <= most_mebibytes << 20) return;
    throw InputError(where,
                     fmt::format("files and $names that are used again come to over {} MiB of text",
                                 most_mebibytes));
}

}  // namespace balmer::import::mitsuba
