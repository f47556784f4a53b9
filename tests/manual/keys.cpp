// Holds the scene reference against the words that the reader's source quotes.

#include <set>

#include <doctest/doctest.h>

#include "pages.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

using Words = std::set<std::string>;

std::string reference() {
    std::string text;
    for (const std::string page : {"scene-file", "optics", "importing", "luminaires", "daylight",
                                   "studies", "animation", "spectra"})
        text += read_text(source_folder / "docs" / (page + ".md"));
    return text;
}

/// Each run of the letters that keys are made of, or only those that `marks` stand round.
Words words_in(const std::string& text, std::string_view marks = {}) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_-";
    Words words;
    for (std::size_t start = text.find_first_of(letters, 1); start != std::string::npos;) {
        const std::size_t end = text.find_first_not_of(letters, start);
        if (marks.empty() || (marks.contains(text[start - 1]) && marks.contains(text.at(end))))
            words.insert(text.substr(start, end - start));
        start = text.find_first_of(letters, end);
    }
    return words;
}

Words quoted_by_reader() {
    Words quoted;
    for (const auto& file :
         std::filesystem::directory_iterator(source_folder / "src/import/toml")) {
        if (file.path().extension() == ".cpp") quoted.merge(words_in(read_text(file), "\""));
    }
    return quoted;
}

/// The names in those columns of tables that are headed "key" or the like, or by a key itself.
Words listed_as_keys(const std::string& text) {
    Words listed;
    std::vector<std::string> headings;
    for (const std::string& line : split(text, '\n')) {
        if (!line.starts_with('|')) {
            headings.clear();
        } else if (headings.empty()) {
            headings = split(line, '|');
        } else {
            const std::vector<std::string> cells = split(line, '|');
            for (const auto& [heading, cell] : std::views::zip(headings, cells)) {
                if (heading.contains("key") || heading.starts_with(" `"))
                    listed.merge(words_in(cell, "`."));
            }
        }
    }
    return listed;
}

}  // namespace

TEST_CASE("the reference has every key and name that the reader knows") {
    const Words documented = words_in(reference());
    const Words quoted = quoted_by_reader();
    CHECK(quoted.contains("focus_distance"));
    for (const std::string& word : quoted) CHECK_MESSAGE(documented.contains(word), word);
}

TEST_CASE("the reader knows every key and name in the reference's tables") {
    Words quoted = quoted_by_reader();
    quoted.merge(words_in(read_text(source_folder / "include/balmer/sensor/meter.hpp"), "\""));
    const Words listed = listed_as_keys(reference());
    for (const char* key : {"focus_distance", "max_bounces", "sheen_roughness", "perez", "fps"})
        CHECK(listed.contains(key));
    for (const std::string& word : listed) CHECK_MESSAGE(quoted.contains(word), word);
}
