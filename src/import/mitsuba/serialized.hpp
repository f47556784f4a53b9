#pragma once

#include <filesystem>

#include "balmer/model/shape.hpp"

namespace balmer::import::mitsuba {

/// One mesh of a .serialized file, with its coordinates as they are stored.
model::Mesh read_serialized(const std::filesystem::path& path, std::uint32_t index);

}  // namespace balmer::import::mitsuba
