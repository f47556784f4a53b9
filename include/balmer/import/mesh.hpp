#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "balmer/model/scene.hpp"

namespace balmer::import {

// These record the files that they read, and their warnings, in `scene`. They throw `InputError`.

/// Reads a PLY or OBJ file as one mesh, ignoring any materials.
model::Mesh read_mesh(const std::filesystem::path& file, model::Scene& scene);

struct MeshPart {
    model::Mesh mesh;
    /// None where the file gives its faces no material.
    model::MaterialId material;
    /// Empty unless the file is split by object.
    std::string name;
};

/// Reads a PLY or OBJ file as a mesh for each of its materials, and adds those to `scene`.
std::vector<MeshPart> read_mesh_parts(const std::filesystem::path& file, model::Scene& scene);

/// Calls `read(index, record)` for each index below `count`, on all threads. The records' warnings,
/// and the first error, come out in order.
void read_in_parallel(std::size_t count, model::Scene& scene,
                      const std::function<void(std::size_t, model::Scene&)>& read);

/// Adds a parallelogram that faces along u × v.
void add_face(model::Mesh& mesh, Vec3d corner, Vec3d u, Vec3d v);

/// Adds a PLY or OBJ file to `start`, as an object for each of its objects' materials.
model::Scene read_mesh_scene(const std::filesystem::path& file, model::Scene start = {});

/// Gives the mesh vertex normals that are smooth across edges gentler than `crease_degrees`.
void smooth_normals(model::Mesh& mesh, double crease_degrees);

}  // namespace balmer::import
