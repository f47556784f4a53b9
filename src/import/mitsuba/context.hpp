#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "balmer/import/assets.hpp"
#include "balmer/import/warnings.hpp"

namespace balmer::import::mitsuba {

/// The scene being built, and the record of its files and warnings.
class Context {
public:
    model::Scene scene;
    /// Rises whenever a texture is put to use.
    std::size_t texture_uses = 0;
    /// The indices of those that Mitsuba shows black from behind.
    std::set<std::uint32_t> one_sided_materials;

    explicit Context(const std::filesystem::path& file) : folders_{file.parent_path()} {}

    /// It is searched before those that came earlier.
    void add_folder(const std::filesystem::path& folder, const SourceLocation& where);

    /// The first of the folders that holds `name`, or else the scene's own.
    const std::filesystem::path& folder_of(std::string_view name) const;

    Asset find(std::string_view name, const SourceLocation& where) {
        return find_asset(name, folder_of(name), where, scene);
    }

    /// A file that has been read before counts as repeated text.
    std::string read(const std::filesystem::path& file, const SourceLocation& where);

    /// Throws once there is too much, as a few lines can otherwise stand for any amount.
    void count_repeated_text(std::size_t bytes, const SourceLocation& where);

    /// Each message is given once, at the first place that it applies to.
    void warn(const SourceLocation& where, const std::string& text) { warnings_.once(where, text); }

private:
    std::vector<std::filesystem::path> folders_;
    std::set<std::filesystem::path> texts_;
    Warnings warnings_{scene};
    std::size_t repeated_bytes_ = 0;
};

}  // namespace balmer::import::mitsuba
