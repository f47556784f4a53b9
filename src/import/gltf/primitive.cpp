#include "primitive.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "accessor.hpp"

namespace balmer::import::gltf {
namespace {

/// By OpenGL's codes. Those below are points and lines.
enum Mode : std::uint8_t { triangle_list = 4, triangle_strip, triangle_fan };

std::vector<std::array<std::uint32_t, 3>> triangles_of(std::span<const std::uint32_t> corners,
                                                       std::size_t mode) {
    std::vector<std::array<std::uint32_t, 3>> triangles;
    const std::size_t step = mode == triangle_list ? 3 : 1;
    triangles.reserve(corners.size() / step);
    for (std::size_t i = 0; i + 2 < corners.size(); i += step) {
        std::array triangle{corners[mode == triangle_fan ? 0 : i], corners[i + 1], corners[i + 2]};
        if (mode == triangle_strip && i % 2 == 1) std::swap(triangle[1], triangle[2]);
        // Strips are joined by triangles of no area.
        if (triangle[0] != triangle[1] && triangle[1] != triangle[2] && triangle[2] != triangle[0])
            triangles.push_back(triangle);
    }
    return triangles;
}

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const Json& primitive, const Deformation& deformation)
        : document_(document),
          json_(primitive),
          attributes_(primitive["attributes"]),
          deformation_(deformation),
          vertex_count_(Accessor(document, attributes_["POSITION"], {"VEC3"}).count()) {}

    model::Mesh read(std::size_t mode, const LoadedMaterial& material) && {
        mesh_.triangles = triangles_of(read_corners(), mode);
        mesh_.positions = morphed("POSITION");
        if (attributes_["NORMAL"]) mesh_.normals = morphed("NORMAL");
        if (!deformation_.joints.empty()) apply_skin();
        const auto is_sound = [](Vec3f v) { return is_finite(v); };
        if (!std::ranges::all_of(mesh_.positions, is_sound) ||
            !std::ranges::all_of(mesh_.normals, is_sound))
            json_.fail("is too large once it is posed");

        const std::vector<std::size_t>& sets = material.uv_sets;
        if (!sets.empty() || attributes_["TEXCOORD_0"])
            mesh_.uvs = read_uvs(sets.empty() ? 0 : sets[0]);
        if (sets.size() > 1) mesh_.second_uvs = read_uvs(sets[1]);
        if (attributes_["COLOR_0"]) read_colours(material.has_holes);
        return std::move(mesh_);
    }

private:
    Accessor per_vertex(const Json& index, std::initializer_list<std::string_view> types) const {
        return Accessor(document_, index, types).with_count(vertex_count_);
    }

    std::vector<std::uint32_t> read_corners() {
        if (!json_["indices"]) {
            document_.spend(3 * vertex_count_, json_);
            std::vector<std::uint32_t> corners(vertex_count_);
            std::ranges::iota(corners, 0);
            return corners;
        }
        std::vector<std::uint32_t> corners =
            Accessor(document_, json_["indices"], {"SCALAR"}).indices(vertex_count_);
        if (corners.size() >= vertex_count_) return corners;
        // Many primitives may share one list of vertices, so each keeps only those that it uses.
        rows_ = corners;
        std::ranges::sort(rows_);
        rows_.erase(std::unique(rows_.begin(), rows_.end()), rows_.end());
        for (std::uint32_t& corner : corners)
            corner = std::ranges::lower_bound(rows_, corner) - rows_.begin();
        return corners;
    }

    std::vector<Vec3f> morphed(std::string_view name) const {
        std::vector<float> values = per_vertex(attributes_[name], {"VEC3"}).floats(rows_);
        const Json targets = json_["targets"];
        for (std::size_t i = 0; i < std::min(targets.size(), deformation_.weights.size()); ++i) {
            const auto weight = static_cast<float>(deformation_.weights[i]);
            if (weight == 0 || !targets.item(i)[name]) continue;
            const std::vector<float> shifts =
                per_vertex(targets.item(i)[name], {"VEC3"}).floats(rows_);
            for (std::size_t j = 0; j < values.size(); ++j) values[j] += weight * shifts[j];
        }
        std::vector<Vec3f> vectors(values.size() / 3);
        for (std::size_t i = 0; i < vectors.size(); ++i) vectors[i] = triple_at(values, 3 * i);
        return vectors;
    }

    void apply_skin() {
        const std::vector<Transformd>& joints = deformation_.joints;
        document_.spend(26 * mesh_.positions.size(), json_);
        std::vector<Transformd> blends(mesh_.positions.size(), joints.front());
        std::vector<double> totals(blends.size());
        for (int set = 0; attributes_[fmt::format("JOINTS_{}", set)]; ++set) {
            const auto indices = per_vertex(attributes_[fmt::format("JOINTS_{}", set)], {"VEC4"})
                                     .indices(joints.size(), rows_);
            const auto weights =
                per_vertex(attributes_[fmt::format("WEIGHTS_{}", set)], {"VEC4"}).floats(rows_);
            for (std::size_t i = 0; i < weights.size(); ++i) {
                if (weights[i] <= 0) continue;
                totals[i / 4] += weights[i];
                blends[i / 4] =
                    blend(blends[i / 4], joints[indices[i]], weights[i] / totals[i / 4]);
            }
        }
        mesh_.anchor = blends.front().point(cast<double>(mesh_.positions.front()));
        for (std::size_t i = 0; i < blends.size(); ++i) {
            mesh_.positions[i] =
                cast<float>(blends[i].point(cast<double>(mesh_.positions[i])) - mesh_.anchor);
            if (mesh_.normals.empty()) continue;
            const Vec3d normal = blends[i].normal(cast<double>(mesh_.normals[i]));
            mesh_.normals[i] = length(normal) > 0 ? cast<float>(normalize(normal)) : Vec3f{};
        }
    }

    std::vector<Vec2f> read_uvs(std::size_t set) const {
        const std::string name = fmt::format("TEXCOORD_{}", set);
        std::vector<Vec2f> uvs(mesh_.positions.size(), {0, 1});
        if (!attributes_[name]) {
            document_.warn("a mesh without the " + name +
                           " that its material needs shows only a corner of its pictures");
            return uvs;
        }
        const std::vector<float> values = per_vertex(attributes_[name], {"VEC2"}).floats(rows_);
        // Exporters leave wild values where a mesh was never unwrapped.
        const auto tame = [](float value) { return std::clamp(value, -1e9F, 1e9F); };
        for (std::size_t i = 0; i < uvs.size(); ++i)
            uvs[i] = {tame(values[2 * i]), 1 - tame(values[2 * i + 1])};
        return uvs;
    }

    void read_colours(bool with_alpha) {
        const Accessor accessor = per_vertex(attributes_["COLOR_0"], {"VEC3", "VEC4"});
        std::vector<float> values = accessor.floats(rows_);
        for (float& value : values) value = std::clamp(value, 0.0F, 1.0F);
        for (std::size_t i = 0; i < values.size(); i += accessor.width()) {
            mesh_.colours.push_back(triple_at(values, i));
            if (with_alpha && accessor.width() == 4) mesh_.alphas.push_back(values[i + 3]);
        }
    }

    Document& document_;
    Json json_, attributes_;
    const Deformation& deformation_;
    std::size_t vertex_count_;
    std::vector<std::uint32_t> rows_;
    model::Mesh mesh_;
};

}  // namespace

model::Mesh read_primitive(Document& document, const Json& primitive,
                           const LoadedMaterial& material, const Deformation& deformation) {
    const std::size_t mode = primitive["mode"].whole_or(triangle_list);
    if (mode > triangle_fan) primitive["mode"].fail("must be from 0 to 6");
    if (mode < triangle_list) document.warn("ignoring points and lines");
    if (mode < triangle_list || !primitive["attributes"]["POSITION"]) return {};
    return PrimitiveReader(document, primitive, deformation).read(mode, material);
}

}  // namespace balmer::import::gltf
