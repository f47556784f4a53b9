#pragma once

#include <filesystem>

#include "balmer/model/luminaire.hpp"

namespace balmer::import {

/// Whether its name ends in .ies or .ldt.
bool is_photometric(const std::filesystem::path& file);

/// Reads an IES LM-63 or EULUMDAT file, which must give some light. Throws `InputError`.
model::Photometry read_photometry(const std::filesystem::path& file);

}  // namespace balmer::import
