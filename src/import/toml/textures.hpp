#pragma once

#include "context.hpp"
#include "spectra.hpp"

namespace balmer::import::scene_file {

/// A spectrum, or a texture, which is added to the scene.
model::Input read_input(const Value& value, Use use, Context& context);

model::Input read_input(const Fields& fields, std::string_view key, Use use, model::Input otherwise,
                        Context& context);

/// Reads a material's `bump` or `normal_map`.
std::optional<model::Relief> read_relief(const Fields& fields, Context& context);

/// Reads the file that `key` names and its `encoding`, and records it as an input of the scene.
model::ImageFile read_image_file(const Fields& fields, std::string_view key, Context& context);

/// How `layout` says that a picture covers the sphere.
SphereLayout read_layout(const Fields& fields);

}  // namespace balmer::import::scene_file
