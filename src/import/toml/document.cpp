// The only user of toml++, whose header is slow to compile.

#include "document.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/core.h>
#include <toml++/toml.h>

namespace balmer::import::scene_file {
namespace {

using Locate = std::function<SourceLocation(toml::source_position)>;

/// toml++ counts columns in code points, and `SourceLocation` in bytes.
class ByteColumns {
public:
    explicit ByteColumns(std::string_view text) {
        toml::source_position position{1, 0};
        for (const char byte : text) {
            if (byte == '\n') {
                position = {position.line + 1, 0};
            } else if ((byte & 0xC0) == 0x80) {
                continuation_bytes_.push_back(position);
            } else {
                ++position.column;
            }
        }
    }

    std::uint32_t operator()(toml::source_position position) const {
        const auto first_from = [&](toml::source_position start) {
            return std::lower_bound(continuation_bytes_.begin(), continuation_bytes_.end(), start);
        };
        return position.column + (first_from(position) - first_from({position.line, 0}));
    }

private:
    std::vector<toml::source_position> continuation_bytes_;
};

[[noreturn]] void fail_too_deep(const SourceLocation& where) {
    throw InputError(where,
                     fmt::format("keys and lists are nested more than {} deep", deepest_nesting));
}

/// toml++ limits the nesting of values but not of dotted keys, which can overflow its stack.
void check_dotted_keys(std::string_view text, const SourceLocation& file) {
    std::uint32_t line = 1;
    int dots = 0;
    bool in_comment = false;
    for (const char letter : text) {
        if (letter == '\n') ++line;
        if (letter == '\n' || letter == '#') in_comment = letter == '#';
        if (letter == '\n' || letter == ',' || letter == '=') dots = 0;
        if (letter == '.' && !in_comment && ++dots > deepest_nesting) {
            fail_too_deep({file.file, line});
        }
    }
}

Value convert(const toml::node& node, std::string_view key, const Locate& locate, int depth);

Value::Table convert_table(const toml::table& table, const Locate& locate, int depth) {
    Value::Table result;
    result.entries.reserve(table.size());
    for (const auto& [key, node] : table) {
        result.entries.push_back(convert(node, key.str(), locate, depth + 1));
        result.entries.back().key_where = locate(key.source().begin);
    }
    std::ranges::stable_sort(result.entries, {}, [](const Value& entry) {
        return std::pair(entry.key_where.line, entry.key_where.column);
    });
    return result;
}

Value convert(const toml::node& node, std::string_view key, const Locate& locate, int depth) {
    Value value{
        .data = Value::Date{}, .key = std::string(key), .where = locate(node.source().begin)};
    if (depth > deepest_nesting) fail_too_deep(value.where);
    const SourceLocation end = locate(node.source().end);
    value.end_line = end.line;
    value.end_column = end.column;
    if (const auto* table = node.as_table()) {
        value.data = convert_table(*table, locate, depth);
    } else if (const auto* array = node.as_array()) {
        std::vector<Value>& items = value.data.emplace<Value::List>().items;
        items.reserve(array->size());
        for (const toml::node& item : *array) {
            items.emplace_back(convert(item, key, locate, depth + 1)).in_list = true;
        }
    } else if (const auto* integer = node.as_integer()) {
        value.data = static_cast<double>(integer->get());
    } else if (const auto* real = node.as_floating_point()) {
        value.data = real->get();
    } else if (const auto* truth = node.as_boolean()) {
        value.data = truth->get();
    } else if (const auto* text = node.as_string()) {
        value.data = text->get();
    } else if (const auto* date = node.as_date()) {
        const toml::date day = date->get();
        value.data = Value::Date{fmt::format("{:04}-{:02}-{:02}", day.year, day.month, day.day)};
    } else if (const auto* time = node.as_time()) {
        const toml::time clock = time->get();
        value.data =
            Value::Date{fmt::format("{:02}:{:02}:{:02}", clock.hour, clock.minute, clock.second)};
    }
    return value;
}

/// Adds the usual remedy to those of toml++'s complaints that do not suggest it.
std::string syntax_cause(std::string_view description) {
    std::string cause(description);
    if (cause.contains("escape sequence") || cause.contains("unicode scalar")) {
        cause += "; write a path with / or in single quotes";
    } else if (cause.contains("inline table") && cause.ends_with("'\\n'")) {
        cause += "; a table in { } must close on the line where it opens";
    } else if (cause.contains("utf-8")) {
        cause += "; save the file as UTF-8";
    } else if (cause.contains("value type")) {
        cause += "; text needs straight quotes, and a number is written like 0.5";
    }
    return cause;
}

}  // namespace

Value parse_document(const std::string& text, const std::filesystem::path& file) {
    check_dotted_keys(text, whole_file(file));
    const ByteColumns byte_column(text);
    const Locate locate = [&, whole = whole_file(file)](toml::source_position position) {
        return SourceLocation{whole.file, position.line, byte_column(position)};
    };
    try {
        return convert(toml::parse(text), {}, locate, 0);
    } catch (const toml::parse_error& error) {
        throw InputError(locate(error.source().begin), syntax_cause(error.description()));
    }
}

std::optional<Value> parse_value(const std::string& text, const std::string& key,
                                 const SourceLocation& where) {
    try {
        const toml::table table = toml::parse("value = " + text);
        if (table.size() != 1) return std::nullopt;
        return convert(
            table.cbegin()->second, key, [&](toml::source_position) { return where; }, 0);
    } catch (const toml::parse_error&) {
        return std::nullopt;
    }
}

}  // namespace balmer::import::scene_file
