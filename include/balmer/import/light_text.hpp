#pragma once

#include <string>

#include "balmer/model/spectrum.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import {

/// A light's spectrum as a command line gives it: a colour temperature, a name, a file, or any
/// table that a scene allows. Throws `InputError`, at `where` unless a file is at fault.
model::Spectrum read_light(const std::string& text, const SourceLocation& where);

}  // namespace balmer::import
