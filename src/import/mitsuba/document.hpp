#pragma once

#include <deque>
#include <span>

#include "context.hpp"
#include "plugin.hpp"

namespace balmer::import::mitsuba {

/// The plug-ins of a file and of those that it includes, with every reference resolved. The first
/// stands for the scene.
std::deque<Plugin> read_document(const std::filesystem::path& file,
                                 std::span<const std::string> definitions, Context& context);

}  // namespace balmer::import::mitsuba
