#pragma once

#include <expected>

#include "subject.hpp"
#include "worker.hpp"

namespace balmer::preview {

/// The scene as it now is, or why it cannot be read.
using Reload = std::expected<SubjectPointer, std::string>;

/// The job that reads the scene again whenever one of its files is saved.
void follow_files(const std::function<Edition()>& read,
                  std::span<const std::filesystem::path> files,
                  std::filesystem::file_time_type first_reading, const Post<Reload>& post);

}  // namespace balmer::preview
