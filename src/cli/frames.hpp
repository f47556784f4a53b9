#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace balmer::cli {

inline constexpr int furthest_frame = 1'000'000;
inline constexpr std::size_t most_frames = 1'000'000;

/// From a list such as "1-100x2,120,-5--1", in the order given and without repeats. Throws
/// `UsageError`.
std::vector<int> parse_frames(std::string_view list);

/// A token is a run of `#`, or `%d` with or without a width. Folders' names have none.
bool has_frame_token(const std::filesystem::path& pattern);

/// Puts the frame in place of the last token, if there is one, padded with zeros to its width.
std::filesystem::path name_of_frame(const std::filesystem::path& pattern, int frame);

}  // namespace balmer::cli
