#include "balmer/import/scene_document.hpp"

#include <cmath>

#include <fmt/core.h>

#include "balmer/math/match.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/words.hpp"

#include "document.hpp"
#include "rewriting.hpp"
#include "scene_file.hpp"

namespace balmer::import {
namespace {

using scene_file::Value;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Each entry or item, with the step that leads to it.
std::vector<std::pair<std::string, const Value*>> parts_of(const Value& value) {
    std::vector<std::pair<std::string, const Value*>> parts;
    if (value.is_table()) {
        for (const Value& entry : value.entries()) parts.emplace_back(entry.key, &entry);
    } else if (value.is_list()) {
        for (const Value& item : value.items())
            parts.emplace_back(std::to_string(parts.size()), &item);
    }
    return parts;
}

const Value* value_at(const Value& value, std::span<const std::string> path) {
    if (path.empty()) return &value;
    for (const auto& [step, part] : parts_of(value)) {
        if (step == path.front()) return value_at(*part, path.subspan(1));
    }
    return nullptr;
}

/// Finds the paths of the numbers that a pattern names. Only its last key may be absent.
struct NumberSearch {
    const SourceLocation& where;
    std::vector<KeyPath> found;
    KeyPath path;

    void search(const Value& value, std::span<const std::string> rest, bool is_wild) {
        if (rest.empty() && value.is_number()) return found.push_back(path);
        const bool takes_all = rest.empty() || rest.front() == "*";
        std::vector<std::string> steps;
        for (const auto& [step, part] : parts_of(value)) {
            steps.push_back(step);
            if (!takes_all && step != rest.front()) continue;
            path.push_back(step);
            search(*part, rest.subspan(rest.empty() ? 0 : 1), is_wild || takes_all);
            path.pop_back();
            if (!takes_all) return;
        }
        if (takes_all) return;
        if (rest.size() == 1 && value.is_table()) {
            found.emplace_back(path).push_back(rest.front());
        } else if (!is_wild) {
            fail(value, rest.front(), steps);
        }
    }

    [[noreturn]] void fail(const Value& value, const std::string& step,
                           const std::vector<std::string>& steps) const {
        if (value.is_table()) throw InputError(where, unknown_word("key", step, steps));
        throw InputError(
            where,
            fmt::format("\"{}\" is {}, with no \"{}\" in it", dotted(path),
                        value.is_list() ? fmt::format("a list of {}, numbered from 0", steps.size())
                                        : "a single value",
                        step));
    }
};

/// Makes the names of files hold from another folder.
void move_paths(Value& value, const std::filesystem::path& from, const std::filesystem::path& to) {
    if (auto* table = get_if<Value::Table>(&value.data)) {
        // A Mitsuba scene's parameters are its own business.
        if (value.key == "define") return;
        for (Value& entry : table->entries) move_paths(entry, from, to);
    } else if (auto* list = get_if<Value::List>(&value.data)) {
        for (Value& item : list->items) move_paths(item, from, to);
    }
    if (!value.is_text() || (value.key != "file" && value.key != "files" && value.key != "image"))
        return;
    const std::filesystem::path file = input_path(value.text(), from);
    if (!exists(file) || (value.text().starts_with('/') && file == value.text())) return;
    // A link to a file keeps its own name and folder, from which the file's own paths start.
    value.data =
        (relative(file.parent_path(), to) / file.filename()).lexically_normal().generic_string();
}

}  // namespace

std::string dotted(const KeyPath& path) {
    std::string text;
    for (const std::string& step : path)
        text += (text.empty() ? "" : ".") + scene_file::written_key(step);
    return text;
}

SceneDocument::SceneDocument(std::filesystem::path file, std::span<const std::string> overrides,
                             ForeignReader read_foreign)
    : file_(std::move(file)),
      read_foreign_(read_foreign),
      text_(std::make_shared<std::string>(read_text(file_))),
      has_byte_order_mark_(read_file(file_).starts_with(byte_order_mark)) {
    Value root = scene_file::parse_document(*text_, file_);
    for (const std::string& assignment : overrides) scene_file::apply_override(root, assignment);
    root_ = std::make_shared<Value>(std::move(root));
}

std::vector<SceneNumber> SceneDocument::numbers_at(std::string_view pattern,
                                                   const SourceLocation& where) const {
    NumberSearch search{where};
    search.search(*root_, scene_file::split_path(pattern, where), false);
    if (search.found.empty()) throw InputError(where, "the scene has no number there");
    try {
        return examine(search.found, where);
    } catch (const InputError&) {
        // A `*` passes over the tables that cannot take the key, such as glass for a reflectance.
        std::erase_if(search.found, [&](const KeyPath& path) {
            try {
                return !has(path) && examine({path}, where).empty();
            } catch (const InputError&) {
                return true;
            }
        });
        if (search.found.empty()) throw;
    }
    return examine(search.found, where);
}

std::vector<SceneNumber> SceneDocument::examine(const std::vector<KeyPath>& paths,
                                                const SourceLocation& where) const {
    Value root = *root_;
    std::vector<scene_file::NumberUse> uses(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        Value& value = scene_file::reach(root, paths[i], where);
        value.use = &uses[i];
        uses[i].is_blank = !value.is_number();
        if (uses[i].is_blank) value.data = std::nan("");
    }
    scene_file::read(root, file_, read_foreign_);

    std::vector<SceneNumber> numbers;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const scene_file::NumberUse& use = uses[i];
        if (use.is_whole) {
            throw InputError(where,
                             fmt::format("\"{}\" is a whole number, which cannot vary smoothly",
                                         dotted(paths[i])));
        }
        const double value =
            use.is_blank ? use.default_value : get<double>(value_at(root, paths[i])->data);
        numbers.push_back({paths[i], value, use.range.lowest, use.range.highest});
    }
    return numbers;
}

bool SceneDocument::has(const KeyPath& path) const { return value_at(*root_, path) != nullptr; }

std::optional<std::string> SceneDocument::text_at(const KeyPath& path) const {
    const Value* value = value_at(*root_, path);
    return value != nullptr && value->is_text() ? std::optional(value->text()) : std::nullopt;
}

Value SceneDocument::changed_root() const {
    Value root = *root_;
    for (const auto& [path, setting] : settings_) {
        Value& value = scene_file::reach(root, path, whole_file(file_));
        match(setting, [&](const auto& data) { value.data = data; });
    }
    return root;
}

model::Scene SceneDocument::read() const {
    Value root = changed_root();
    model::Scene scene = scene_file::read(root, file_, read_foreign_);
    refuse_missing_files(scene);
    return scene;
}

SceneDocument::Text SceneDocument::text_for(const std::filesystem::path& destination) const {
    const auto folder_of = [](const std::filesystem::path& file) {
        return weakly_canonical(absolute(file).parent_path());
    };
    Value root = changed_root();
    if (folder_of(file_) != folder_of(destination))
        move_paths(root, folder_of(file_), folder_of(destination));
    const std::optional<std::string> edited = scene_file::rewritten(*text_, root);
    if (!edited) return {scene_file::written_afresh(root), false};
    return {std::string(has_byte_order_mark_ ? byte_order_mark : "") + *edited};
}

}  // namespace balmer::import
