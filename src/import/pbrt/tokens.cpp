#include "tokens.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <utility>

#include <fmt/core.h>

#include "balmer/import/gzip_file.hpp"
#include "balmer/import/text.hpp"
#include "balmer/support/files.hpp"

namespace balmer::import::pbrt {
namespace {

std::string read_gzip(const std::filesystem::path& file) {
    GzipFile source(file);
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (const std::size_t count = source.read(block)) bytes.append(block.data(), count);
    return text_from(std::move(bytes), file);
}

constexpr std::array<bool, 256> word_bytes = [] {
    std::array<bool, 256> table{};
    for (int byte = '!'; byte < 256; ++byte) table[byte] = true;
    for (const unsigned char byte : {'"', '[', ']', '#', '\x7F'}) table[byte] = false;
    return table;
}();

bool is_word_byte(char byte) { return word_bytes[static_cast<unsigned char>(byte)]; }

/// Other backslashes stay as they are, so that Windows paths work.
bool is_escape(const char* text) {
    return text[0] == '\\' && (text[1] == '\\' || text[1] == '"' || text[1] == '\'');
}

}  // namespace

Tokens::Tokens(const std::filesystem::path& file)
    : file_(whole_file(file)),
      text_(extension_of(file) == ".gz" ? read_gzip(file) : read_text(file)),
      cursor_(text_.data()),
      line_start_(cursor_) {
    advance();
}

// The text's closing null stops every scan below.
void Tokens::skip_blanks() {
    while (true) {
        const char byte = *cursor_;
        if (byte == ' ' || byte == '\t' || byte == '\r') {
            ++cursor_;
        } else if (byte == '\n') {
            ++line_;
            line_start_ = ++cursor_;
        } else if (byte == '#') {
            while (*cursor_ != '\n' && *cursor_ != '\r' && *cursor_ != '\0') ++cursor_;
        } else {
            return;
        }
    }
}

void Tokens::skip_string() {
    for (++cursor_; *cursor_ != '"'; cursor_ += is_escape(cursor_) ? 2 : 1) {
        if (static_cast<unsigned char>(*cursor_) < ' ' && *cursor_ != '\t') {
            throw InputError(where(), "this string has no closing quote");
        }
    }
    ++cursor_;
}

void Tokens::advance() {
    skip_blanks();
    const char* const start = cursor_;
    ahead_.line = line_;
    ahead_.column = start - line_start_ + 1;
    if (is_word_byte(*start)) {
        const char* end = start;
        while (is_word_byte(*end)) ++end;
        cursor_ = end;
    } else if (*start == '[' || *start == ']') {
        ++cursor_;
    } else if (*start == '"') {
        skip_string();
    } else if (start != text_.data() + text_.size()) {
        throw InputError(where(), "found a control character; this is not a text file");
    }
    ahead_.text = {start, cursor_};
}

Token Tokens::next() {
    const Token token = ahead_;
    advance();
    return token;
}

double Tokens::number() {
    const Maybe<double> value = parse_number(ahead_.text);
    if (!value) fail_expecting("a number");
    if (!(std::abs(*value) <= std::numeric_limits<float>::max())) fail_expecting("a finite number");
    advance();
    return *value;
}

int Tokens::integer() {
    const Maybe<std::int64_t> value = parse_integer(ahead_.text);
    if (!value || !std::in_range<int>(*value)) fail_expecting("a 32-bit integer");
    advance();
    return static_cast<int>(*value);
}

bool Tokens::boolean() {
    if (accept("true") || accept("\"true\"")) return true;
    if (accept("false") || accept("\"false\"")) return false;
    fail_expecting("true or false");
}

std::string Tokens::string() {
    if (!ahead_.is_string()) fail_expecting("a quoted string");
    const std::string_view quoted = next().text;
    std::string text;
    for (std::size_t i = 1; i + 1 < quoted.size(); ++i) {
        if (is_escape(&quoted[i])) ++i;
        text += quoted[i];
    }
    return text;
}

bool Tokens::accept(std::string_view text) {
    if (ahead_.text != text) return false;
    advance();
    return true;
}

void Tokens::expect(std::string_view text) {
    if (!accept(text)) fail_expecting(text);
}

void Tokens::fail_expecting(std::string_view expected) const {
    const std::string found = at_end() ? "the end of the file" : printable(ahead_.text);
    throw InputError(where(), fmt::format("expected {}, but found {}", expected, found));
}

}  // namespace balmer::import::pbrt
