#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "balmer/model/animation.hpp"
#include "balmer/model/camera.hpp"
#include "balmer/model/film.hpp"
#include "balmer/model/light.hpp"
#include "balmer/model/luminaire.hpp"
#include "balmer/model/material.hpp"
#include "balmer/model/motion.hpp"
#include "balmer/model/sensor.hpp"
#include "balmer/model/shape.hpp"
#include "balmer/scene/visibility.hpp"

namespace balmer::model {

struct PhongScene;

struct Object {
    Shape shape;
    MaterialId material;
    /// Into the world, or into the space of the group that holds the object.
    Motion placement;
    /// Turns the surface to face the other way.
    bool flipped = false;
    MediumSides media;
    SourceLocation where;
    Visibility visibility;
    /// For mattes. Either may be empty, and within a group the instance's hold instead.
    std::string name, asset;
};

/// Objects that appear only where an instance puts them.
struct Group {
    std::string name;
    std::vector<Object> objects;
};

struct Instance {
    Id<Group> group;
    Motion world_from_group;
    SourceLocation where;
    /// For mattes. Either may be empty.
    std::string name, asset;
};

inline constexpr int most_samples_per_pixel = 1 << 30;

struct RenderSettings {
    std::optional<int> samples_per_pixel;
    /// Scattering events on a path: 0 shows only the emitters, and 1 adds direct light.
    std::optional<int> max_bounces;
    /// How many sharp bounces straight from the camera do not count towards that, as in pbrt's
    /// SPPM.
    int free_sharp_bounces = 0;
    /// Whether rough surfaces get back the light that bounces among their facets. pbrt's do not.
    bool conserves_energy = true;
    /// Whether a path remembers which solids it is in, so that they may nest, overlap and touch.
    /// In pbrt every surface of glass has a vacuum outside it.
    bool nests_solids = true;
    /// Whether a texture on a mesh without coordinates is laid on each triangle, as in pbrt.
    /// Otherwise it is an error.
    bool invents_coordinates = false;
    /// Whether to keep the names, coordinates and motion that only passes need.
    bool wants_labels = false;
};

/// A picture or a mesh that a scene names, and that cannot be read.
struct MissingFile {
    std::filesystem::path path;
    InputError error;
};

/// A scene as its author wrote it. Importers check every value, so that each error has its line.
struct Scene {
    std::optional<Camera> camera;
    Film film;
    RenderSettings render;
    /// By the format's convention.
    Vec3d up{0, 0, 1};
    /// Whether the format says that lengths are metres. They are taken as such in any case.
    bool states_metres = false;
    /// Whether it is in a format for models, which often come with no lights.
    bool is_model = false;

    std::vector<Texture> textures;
    std::vector<Material> materials;
    std::vector<Medium> media;
    std::vector<Object> objects;
    std::vector<Group> groups;
    std::vector<Instance> instances;
    std::vector<Light> lights;
    std::vector<Luminaire> luminaires;
    Study study;
    Animation animation;
    /// Only from a format for classic ray tracers.
    std::shared_ptr<const PhongScene> phong;

    /// The scene file, then every other file that it draws on. No output may replace one of them.
    std::vector<std::filesystem::path> input_files;
    /// Reading goes on without them, so that all can be listed or their materials replaced.
    std::vector<MissingFile> missing_files;
    /// Each a whole line, starting with its location.
    std::vector<std::string> warnings;
};

}  // namespace balmer::model
