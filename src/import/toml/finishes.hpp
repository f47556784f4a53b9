#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

// Sheets, films, dyes and the materials that are made of other ones.

using MaterialKind = decltype(model::Material::kind);

/// Reads a material's `film`.
std::optional<model::ThinFilm> read_thin_film(const Fields& fields, Context& context);

MaterialKind read_bubble(const Fields& fields, Context& context);
MaterialKind read_pane(const Fields& fields, Context& context);
MaterialKind read_translucent(const Fields& fields, Context& context);
MaterialKind read_blinn_phong(const Fields& fields, Context& context);
MaterialKind read_principled(const Fields& fields, Context& context);
MaterialKind read_fluorescent(const Fields& fields, Context& context);
MaterialKind read_mix(const Fields& fields, Context& context);

}  // namespace balmer::import::scene_file
