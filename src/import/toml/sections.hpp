#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

model::Camera read_camera(const Value& table, Vec3d scene_up);

// These two change only what the table gives, so that they also serve to override another format.
void read_film(const Value& table, model::Film& film);
void read_render(const Value& table, model::RenderSettings& render);

/// Reads `objects`, `groups` and `instances`.
void read_objects(const Fields& document, Context& context);

model::Light read_light(const Value& table, Context& context);

void read_luminaires(const Fields& document, Context& context);

/// Reads `study` and `sensors`.
void read_study(const Fields& document, Context& context);

/// The items of a list of tables, such as `[[objects]]`; none if the key is absent.
std::span<const Value> tables_in(const Fields& fields, std::string_view key);

}  // namespace balmer::import::scene_file
