#include <vector>

#include <doctest/doctest.h>

#include "balmer/support/files.hpp"
#include "balmer/support/words.hpp"

#include "scratch.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// What follows the file's name in an error at a place in `text`.
std::string error_in(std::string_view text, std::uint32_t line, std::uint32_t column) {
    const Scratch scratch;
    const std::filesystem::path file = scratch.write("scene.toml", text);
    const std::string message = InputError({whole_file(file).file, line, column}, "bad").what();
    REQUIRE(message.starts_with(file.string()));
    return message.substr(file.string().size());
}

}  // namespace

TEST_CASE("an error gives its place, and quotes the line with a caret") {
    CHECK(error_in("a = 1\nb = x\n", 2, 5) == ":2:5: bad\n    b = x\n        ^");
    CHECK(error_in("\xEF\xBB\xBF\tb = x\r\n", 1, 2) == ":1:2: bad\n     b = x\n     ^");
    CHECK(error_in("a = 1\n", 1, 0) == ":1: bad\n    a = 1");
    CHECK(error_in("a = 1\n", 0, 0) == ": bad");
    CHECK(error_in("a = 1\n", 9, 1) == ":9:1: bad");
}

TEST_CASE("a quotation is short, and never holds control characters") {
    CHECK(error_in("a\x1B[2Jb\n", 1, 1) == ":1:1: bad");
    const std::string message =
        error_in(std::string(5000, 'a') + "X" + std::string(5000, 'a'), 1, 5001);
    CHECK(message.size() < 300);
    const std::size_t quoted = message.find('X') - message.find('\n');
    CHECK(message.find('^') - message.rfind('\n') == quoted);
}

TEST_CASE("an unknown word is answered with the nearest valid one") {
    const std::vector<std::string> valid{"diffuse", "glass", "Mirror"};
    CHECK(unknown_word("type", "glas", valid) ==
          R"(unknown type "glas"; did you mean "glass"? (valid: diffuse, glass, Mirror))");
    CHECK(contains(unknown_word("type", "MIROR", valid), R"(did you mean "Mirror")"));
    CHECK(unknown_word("type", "x", {}) == R"(unknown type "x")");
}
