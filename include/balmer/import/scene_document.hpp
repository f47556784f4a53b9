#pragma once

#include <map>
#include <memory>
#include <optional>

#include "balmer/import/import.hpp"

namespace balmer::import {

namespace scene_file {
struct Value;
}

/// Keys and indices, from the top of a document.
using KeyPath = std::vector<std::string>;

/// As `--set` takes it.
std::string dotted(const KeyPath& path);

/// A number of a scene, with the range that the format allows it.
struct SceneNumber {
    KeyPath path;
    double value = 0, lowest = 0, highest = 0;
};

/// A TOML scene that can be changed, read and saved many times. Copies are cheap.
class SceneDocument {
public:
    using ForeignReader = model::Scene (*)(const Source&, model::Scene start);

    /// See `open_document`.
    SceneDocument(std::filesystem::path file, std::span<const std::string> overrides,
                  ForeignReader read_foreign);

    const std::filesystem::path& file() const { return file_; }

    /// All the numbers at or within "key.path", where `*` stands for every entry or item. A key
    /// that was left out gives its default. Throws, naming `where`, unless there are some and all
    /// can take fractions.
    std::vector<SceneNumber> numbers_at(std::string_view pattern,
                                        const SourceLocation& where) const;

    // These two do not see what `set` has changed.
    bool has(const KeyPath& path) const;
    std::optional<std::string> text_at(const KeyPath& path) const;

    using Setting = boost::variant2::variant<double, std::string>;
    void set(const KeyPath& path, Setting setting) { settings_[path] = std::move(setting); }

    /// Throws `InputError`, for missing files too.
    model::Scene read() const;

    struct Text {
        std::string bytes;
        /// False if an override has so changed the document that it had to be written afresh.
        bool keeps_layout = true;
    };
    /// The file as it was opened, with the overrides and settings in place, and with paths that
    /// hold for a file saved as `destination`.
    Text text_for(const std::filesystem::path& destination) const;

private:
    scene_file::Value changed_root() const;
    std::vector<SceneNumber> examine(const std::vector<KeyPath>& paths,
                                     const SourceLocation& where) const;

    std::filesystem::path file_;
    ForeignReader read_foreign_;
    std::shared_ptr<const std::string> text_;
    bool has_byte_order_mark_ = false;
    /// With the overrides.
    std::shared_ptr<const scene_file::Value> root_;
    std::map<KeyPath, Setting> settings_;
};

/// Applies each "key.path=value" of `overrides`. Throws `InputError` for a scene that is not TOML.
SceneDocument open_document(const std::filesystem::path& file,
                            std::span<const std::string> overrides = {});

}  // namespace balmer::import
