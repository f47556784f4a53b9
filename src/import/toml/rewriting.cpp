#include "rewriting.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include <fmt/format.h>

#include "balmer/math/match.hpp"

#include "document.hpp"
#include "fields.hpp"

namespace balmer::import::scene_file {
namespace {

std::string in_quotes(std::string_view text) {
    std::string result(1, '"');
    for (const unsigned char byte : text) {
        if (byte < ' ' || byte == 0x7F) {
            result += fmt::format("\\u{:04X}", byte);
            continue;
        }
        if (byte == '"' || byte == '\\') result += '\\';
        result += static_cast<char>(byte);
    }
    return result + '"';
}

std::string written_entry(const Value& entry);

std::string written_inline(const Value& value) {
    const auto joined = [](const std::vector<Value>& values, auto write) {
        std::string text;
        for (const Value& part : values) text += (text.empty() ? "" : ", ") + write(part);
        return text;
    };
    return match(
        value.data,
        [&](const Value::Table& table) {
            return "{ " + joined(table.entries, written_entry) + " }";
        },
        [&](const Value::List& list) { return "[" + joined(list.items, written_inline) + "]"; },
        [](double number) { return fmt::format("{}", number); },
        [](bool truth) { return fmt::format("{}", truth); },
        [](const std::string& text) { return in_quotes(text); },
        [](const Value::Date& date) { return date.text; });
}

std::string written_entry(const Value& entry) {
    return written_key(entry.key) + " = " + written_inline(entry);
}

bool can_have_header(const Value& value) {
    return value.is_table() || (value.is_list() && !value.items().empty() &&
                                std::ranges::all_of(value.items(), &Value::is_table));
}

/// A table, or each of a list of them, under a header of this name.
std::string written_sections(const std::string& name, const Value& value,
                             std::string_view newline) {
    std::string text;
    if (value.is_list()) {
        for (const Value& item : value.items()) text += written_sections(name, item, newline);
        return text;
    }
    text = fmt::format("{0}[{1}]{0}", newline, value.in_list ? "[" + name + "]" : name);
    for (const Value& entry : value.entries()) (text += written_entry(entry)) += newline;
    return text;
}

/// Whatever the order of their keys.
bool read_alike(const Value& a, const Value& b) {
    if (a.data.index() != b.data.index()) return false;
    if (a.is_list()) return std::ranges::equal(a.items(), b.items(), read_alike);
    if (!a.is_table()) return written_inline(a) == written_inline(b);
    return a.entries().size() == b.entries().size() &&
           std::ranges::all_of(a.entries(), [&](const Value& entry) {
               const Value* other = find_entry(b, entry.key);
               return other != nullptr && read_alike(entry, *other);
           });
}

/// Gathers the edits that turn one document into another. They may be wrong where the text is
/// unusual, so the result has to be read back.
class TextEditor {
public:
    explicit TextEditor(const std::string& text) : text_(text) {
        for (std::size_t i = 0; i < text.size(); ++i) {
            if (text[i] == '\n') line_starts_.push_back(i + 1);
        }
    }

    /// `name` is what a header would call the value.
    void change(const Value& before, const Value& after, const std::string& name) {
        if (read_alike(before, after)) return;
        const auto is_kept = [&](const Value& entry) { return find_entry(after, entry.key); };
        if (before.is_table() && after.is_table() && std::ranges::all_of(before.entries(), is_kept))
            return change_table(before, after, name);
        if (before.is_list() && after.is_list() &&
            (before.items().size() == after.items().size() ||
             (!is_inline(before) && before.items().size() < after.items().size())))
            return change_list(before, after, name);
        edits_.emplace(start_of(before), Edit{end_of(before), written_inline(after)});
    }

    std::string result() const {
        std::string text;
        std::size_t done = 0;
        for (const auto& [start, edit] : edits_) {
            if (start > done) text.append(text_, done, start - done);
            text += edit.text;
            done = std::max(done, edit.end);
        }
        text.append(text_, done);
        if (!ending_.empty() && !text.ends_with('\n')) text += newline_;
        return text + ending_;
    }

private:
    struct Edit {
        std::size_t end = 0;
        std::string text;
    };

    std::size_t offset_of(std::uint32_t line, std::uint32_t column) const {
        if (line == 0 || line > line_starts_.size()) return text_.size();
        return std::min(line_starts_[line - 1] + column - 1, text_.size());
    }
    std::size_t start_of(const Value& value) const {
        return offset_of(value.where.line, value.where.column);
    }
    std::size_t end_of(const Value& value) const {
        return offset_of(value.end_line, value.end_column);
    }

    /// Whether it follows an equals sign, rather than a header or a dotted key.
    bool is_inline(const Value& value) const {
        if (value.is_list()) return value.items().empty() || is_inline(value.items().front());
        return !value.is_table() || text_[start_of(value)] == '{';
    }

    void insert(std::size_t offset, std::string text) {
        edits_.emplace(offset, Edit{offset, std::move(text)});
    }

    void change_list(const Value& before, const Value& after, const std::string& name) {
        for (std::size_t i = 0; i < after.items().size(); ++i) {
            const Value& item = after.items()[i];
            if (i < before.items().size()) {
                change(before.items()[i], item, name);
            } else if (item.is_table()) {
                ending_ += written_sections(name, item, newline_);
            }
        }
    }

    void change_table(const Value& before, const Value& after, const std::string& name) {
        const Value* last_inline = nullptr;
        for (const Value& entry : before.entries()) {
            if (is_inline(entry)) last_inline = &entry;
        }
        const auto name_of = [&](const Value& entry) {
            return (name.empty() ? "" : name + ".") + written_key(entry.key);
        };
        for (const Value& entry : after.entries()) {
            if (const Value* old = find_entry(before, entry.key))
                change(*old, entry, name_of(entry));
        }
        for (const Value& entry : after.entries()) {
            if (find_entry(before, entry.key) != nullptr) continue;
            if (can_have_header(entry) && (name.empty() || last_inline == nullptr) &&
                !is_inline(before)) {
                ending_ += written_sections(name_of(entry), entry, newline_);
            } else {
                add_entry(before, last_inline, written_entry(entry));
            }
        }
    }

    void add_entry(const Value& table, const Value* last, const std::string& entry) {
        const auto line_end = [&](std::size_t from) {
            return std::min(text_.find_first_of("\r\n", from), text_.size());
        };
        if (is_inline(table)) {
            return last != nullptr ? insert(end_of(*last), ", " + entry)
                                   : insert(start_of(table) + 1, entry);
        }
        if (last == nullptr) {
            return table.key.empty() ? insert(0, entry + newline_)
                                     : insert(line_end(start_of(table)), newline_ + entry);
        }
        // What stands before the last key is its indentation, and the rest of a dotted key.
        const SourceLocation& key = last->key_where;
        insert(line_end(end_of(*last)),
               newline_ + text_.substr(offset_of(key.line, 1), key.column - 1) + entry);
    }

    const std::string& text_;
    std::string newline_ = text_.contains("\r\n") ? "\r\n" : "\n";
    std::vector<std::size_t> line_starts_{0};
    /// By where they start.
    std::multimap<std::size_t, Edit> edits_;
    std::string ending_;
};

}  // namespace

std::optional<std::string> rewritten(const std::string& text, const Value& wanted) {
    TextEditor editor(text);
    editor.change(parse_document(text, {}), wanted, {});
    std::string result = editor.result();
    try {
        if (read_alike(parse_document(result, {}), wanted)) return result;
    } catch (const InputError&) {
        return std::nullopt;
    }
    return std::nullopt;
}

std::string written_afresh(const Value& document) {
    std::string plain;
    std::string sections;
    for (const Value& entry : document.entries()) {
        if (can_have_header(entry)) {
            sections += written_sections(written_key(entry.key), entry, "\n");
        } else {
            plain += written_entry(entry) + '\n';
        }
    }
    return plain + sections;
}

std::string written_key(std::string_view key) {
    const auto is_plain = [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '_' || byte == '-';
    };
    return !key.empty() && std::ranges::all_of(key, is_plain) ? std::string(key) : in_quotes(key);
}

}  // namespace balmer::import::scene_file
