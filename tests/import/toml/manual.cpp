#include <set>

#include "balmer/support/files.hpp"

#include "loading.hpp"

using namespace balmer;

namespace {

const std::filesystem::path source_folder = BALMER_SOURCE_DIR;

std::string manual() {
    return read_text(source_folder / "docs/scene-file.md") +
           read_text(source_folder / "docs/first-study.md") +
           read_text(source_folder / "docs/studies.md") +
           read_text(source_folder / "docs/fitting.md") +
           read_text(source_folder / "docs/daylight.md") +
           read_text(source_folder / "docs/animation.md") +
           read_text(source_folder / "docs/optics.md") +
           read_text(source_folder / "docs/importing.md") +
           read_text(source_folder / "docs/luminaires.md") +
           read_text(source_folder / "docs/compositing.md") +
           read_text(source_folder / "docs/materials.md");
}

/// Each run of the letters that keys are made of, or only those between double quotes.
std::set<std::string> words_in(const std::string& text, bool only_quoted) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_-";
    std::set<std::string> words;
    for (std::size_t start = text.find_first_of(letters, 1); start != std::string::npos;) {
        const std::size_t end = text.find_first_not_of(letters, start);
        if (!only_quoted || (text[start - 1] == '"' && text.at(end) == '"')) {
            words.insert(text.substr(start, end - start));
        }
        start = text.find_first_of(letters, end);
    }
    return words;
}

}  // namespace

TEST_CASE("every example in the manual loads") {
    const std::string page = manual();
    const std::string opening = "```toml\n";
    int examples = 0;
    for (std::size_t at = page.find(opening); at != std::string::npos;
         at = page.find(opening, at)) {
        at += opening.size();
        CHECK_NOTHROW(test::load(page.substr(at, page.find("```", at) - at)));
        ++examples;
    }
    CHECK(examples >= 14);
}

TEST_CASE("the manual has every key and name that the reader's source quotes") {
    const std::set<std::string> documented = words_in(manual(), false);
    std::set<std::string> quoted;
    for (const auto& file :
         std::filesystem::directory_iterator(source_folder / "src/import/toml")) {
        if (file.path().extension() == ".cpp") quoted.merge(words_in(read_text(file), true));
    }
    CHECK(quoted.contains("focus_distance"));
    for (const std::string& word : quoted) CHECK_MESSAGE(documented.contains(word), word);
}
