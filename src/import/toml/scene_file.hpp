#pragma once

#include "balmer/import/import.hpp"

namespace balmer::import::scene_file {

/// Reads another format, numbering its textures, materials, media and groups after those of
/// `start`.
using ForeignReader = model::Scene (*)(const Source&, model::Scene start);

/// Reads our own format, after editing the document by each "key.path=value" of `overrides`.
model::Scene read(const std::filesystem::path& file, std::span<const std::string> overrides,
                  ForeignReader read_foreign);

struct Value;

/// The same for a document that is parsed already.
model::Scene read(Value& root, const std::filesystem::path& file, ForeignReader read_foreign);

/// A scene of another format, with the settings, camera, lights and sensors that `overrides` give.
model::Scene read_overridden(const Source& source, std::span<const std::string> overrides,
                             ForeignReader read_foreign);

}  // namespace balmer::import::scene_file
