#pragma once

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <string>
#include <vector>

#include "balmer/support/files.hpp"

namespace balmer::test {

inline const std::filesystem::path source_folder = BALMER_SOURCE_DIR;

inline std::vector<std::string> split(std::string_view text, char separator) {
    return text | std::views::split(separator) | std::ranges::to<std::vector<std::string>>();
}

/// From the source folder.
inline std::vector<std::filesystem::path> manual_pages() {
    std::vector<std::filesystem::path> pages{"README.md"};
    for (const auto& entry : std::filesystem::directory_iterator(source_folder / "docs")) {
        if (entry.path().extension() == ".md") pages.push_back("docs" / entry.path().filename());
    }
    std::ranges::sort(pages);
    return pages;
}

struct CodeBlock {
    std::string language, text;
};

inline std::vector<CodeBlock> code_blocks_of(const std::filesystem::path& page) {
    std::vector<CodeBlock> blocks;
    bool is_inside = false;
    for (const std::string& line : split(read_text(source_folder / page), '\n')) {
        const std::size_t fence = line.find("```");
        if (fence != std::string::npos && fence == line.find_first_not_of(' ')) {
            is_inside = !is_inside;
            if (is_inside) blocks.push_back({line.substr(fence + 3), ""});
        } else if (is_inside) {
            blocks.back().text += line + '\n';
        }
    }
    return blocks;
}

}  // namespace balmer::test
