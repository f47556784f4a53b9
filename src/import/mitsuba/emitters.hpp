#pragma once

#include "balmer/model/light.hpp"
#include "balmer/model/material.hpp"

#include "media.hpp"

namespace balmer::import::mitsuba {

// Each gives nothing for an emitter that is black.

std::optional<model::Emissive> read_area_emitter(Plugin& plugin, Textures& textures);

/// Of any other kind.
std::optional<model::Light> read_emitter(Plugin& plugin, Textures& textures, Media& media);

}  // namespace balmer::import::mitsuba
