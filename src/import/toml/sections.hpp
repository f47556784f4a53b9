#pragma once

#include "context.hpp"
#include "scene_file.hpp"

namespace balmer::import::scene_file {

void read_camera(const Value& table, model::Scene& scene);
/// When it opens and closes.
Vec2d read_shutter(const Value& value);

// These two change only what the table gives, so that they also serve to override another format.
void read_film(const Value& table, model::Film& film);
void read_render(const Value& table, model::RenderSettings& render);

/// The axis that `up` names.
Vec3d read_up(const Fields& fields, Vec3d otherwise);

void read_imports(const Fields& document, ForeignReader read_foreign, Context& context);

/// Changes what `visible`, `holdout` and `shadow_catcher` give.
Visibility read_visibility(const Fields& fields, Visibility visibility = {});

/// Reads `objects`, `groups` and `instances`.
void read_objects(const Fields& document, Context& context);

void read_light(const Value& table, Context& context);

void read_luminaires(const Fields& document, Context& context);

/// Reads `study` and `sensors`.
void read_study(const Fields& document, Context& context);

/// The items of a list of tables, such as `[[objects]]`; none if the key is absent.
std::span<const Value> tables_in(const Fields& fields, std::string_view key);

}  // namespace balmer::import::scene_file
