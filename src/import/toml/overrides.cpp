#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/core.h>

#include "document.hpp"

namespace balmer::import::scene_file {
namespace {

[[noreturn]] void fail_malformed(const SourceLocation& where, std::string_view cause) {
    throw UsageError(fmt::format("{}: {}", to_string(where), cause));
}

std::string_view trimmed(std::string_view text) {
    while (text.starts_with(' ')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    return text;
}

/// Takes one `key`, `"key"` or `[index]` off the front of `path`. It is empty if there is none.
std::string_view take_step(std::string_view& path) {
    const bool enclosed = path.starts_with('[') || path.starts_with('"');
    const std::size_t end = enclosed ? path.find(path.front() == '[' ? ']' : '"', 1)
                                     : std::min(path.find_first_of(".["), path.size());
    if (end == std::string_view::npos) return {};
    const std::string_view step = enclosed ? path.substr(1, end - 1) : path.substr(0, end);
    path.remove_prefix(enclosed ? end + 1 : end);
    return step;
}

std::optional<std::size_t> as_index(const std::string& step) {
    std::size_t index = 0;
    const char* end = step.data() + step.size();
    const auto [stop, error] = std::from_chars(step.data(), end, index);
    if (error != std::errc() || stop != end) return std::nullopt;
    return index;
}

/// The entry or item that `step` names. If it is absent, it is added holding `blank`'s data.
Value& descend(Value& parent, const std::string& step, Value blank) {
    if (auto* table = get_if<Value::Table>(&parent.data)) {
        const auto found = std::ranges::find(table->entries, step, &Value::key);
        if (found != table->entries.end()) return *found;
        blank.key = step;
        return table->entries.emplace_back(std::move(blank));
    }
    auto* list = get_if<Value::List>(&parent.data);
    if (list == nullptr) {
        blank.fail(fmt::format("\"{}\" is a single value, with no \"{}\" in it", parent.key, step));
    }
    const std::optional<std::size_t> index = as_index(step);
    if (!index || *index > list->items.size()) {
        blank.fail(fmt::format("\"{}\" is a list of {}, numbered from 0, and has no item \"{}\"",
                               parent.key, list->items.size(), step));
    }
    if (*index < list->items.size()) return list->items[*index];
    blank.key = parent.key;
    blank.in_list = true;
    return list->items.emplace_back(std::move(blank));
}

}  // namespace

std::vector<std::string> split_path(std::string_view path, const SourceLocation& where) {
    std::vector<std::string> steps;
    do {
        if (!steps.empty() && path.starts_with('.')) path.remove_prefix(1);
        steps.emplace_back(take_step(path));
        if (steps.back().empty() || std::ssize(steps) > deepest_nesting) {
            fail_malformed(where, "expected a key such as camera.fov or objects.0.radius");
        }
    } while (!path.empty());
    return steps;
}

Value& reach(Value& document, std::span<const std::string> steps, const SourceLocation& where) {
    Value* target = &document;
    for (std::size_t i = 0; i < steps.size(); ++i) {
        Value blank{.where = where, .key_where = where};
        if (i + 1 < steps.size() && as_index(steps[i + 1])) blank.data = Value::List{};
        target = &descend(*target, steps[i], std::move(blank));
    }
    return *target;
}

void apply_override(Value& document, const std::string& assignment) {
    const SourceLocation where = whole_file("--set " + assignment);
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) fail_malformed(where, "expected key.path=value");
    const std::string_view whole = assignment;
    const std::vector<std::string> steps = split_path(trimmed(whole.substr(0, equals)), where);
    const std::string text(trimmed(whole.substr(equals + 1)));
    if (text.empty()) fail_malformed(where, "expected a value after the =");

    Value* target = &reach(document, steps, where);
    if (std::optional<Value> value = parse_value(text, target->key, where)) {
        target->data = std::move(value->data);
    } else if (text.find_first_of("[{\"'") == 0) {
        fail_malformed(where, "the value is not valid TOML");
    } else {
        target->data = text;
    }
    target->where = where;
}

}  // namespace balmer::import::scene_file
