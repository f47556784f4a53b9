#include "shapes.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "balmer/import/mesh.hpp"

#include "curves.hpp"
#include "patches.hpp"
#include "subdivision.hpp"

namespace balmer::import::pbrt {
namespace {

double read_sweep(Statement& statement) {
    return std::min(statement.number("phimax", 360, positive), 360.0);
}

/// "zmin" and "zmax" in rising order, held within ±`limit`.
Vec2d read_heights(Statement& statement, double fallback, double limit) {
    const double first = std::clamp(statement.number("zmin", -fallback), -limit, limit);
    const double second = std::clamp(statement.number("zmax", fallback), -limit, limit);
    if (first == second) {
        throw InputError(statement.where, R"(nothing lies between "zmin" and "zmax")");
    }
    return {std::min(first, second), std::max(first, second)};
}

SizedShape sphere(Statement& statement, MeshFiles& /*files*/) {
    const double radius = statement.number("radius", 1, positive);
    const auto [bottom, top] = read_heights(statement, radius, radius);
    const double sweep = read_sweep(statement);
    return {model::Sphere{bottom / radius, top / radius, sweep}, scaling({radius, radius, radius}),
            radians(sweep) * radius * (top - bottom)};
}

SizedShape disk(Statement& statement, MeshFiles& /*files*/) {
    const double radius = statement.number("radius", 1, positive);
    const double inner = statement.number(
        "innerradius", 0, {0, std::nextafter(radius, 0.0), "0 or more, and less than the radius"});
    const double sweep = read_sweep(statement);
    return {model::Disc{inner / radius, sweep, true},
            translation({0, 0, statement.number("height", 0)}) * scaling({radius, radius, radius}),
            radians(sweep) * (square(radius) - square(inner)) / 2};
}

SizedShape cylinder(Statement& statement, MeshFiles& /*files*/) {
    const double radius = statement.number("radius", 1, positive);
    const auto [bottom, top] = read_heights(statement, 1, largest_number);
    const double sweep = read_sweep(statement);
    return {model::Cylinder{sweep},
            translation({0, 0, bottom}) * scaling({radius, radius, top - bottom}),
            radians(sweep) * radius * (top - bottom)};
}

std::size_t count_groups(const Parameter& parameter, std::size_t size) {
    const std::size_t count = parameter.numbers.size();
    if (count % size != 0) {
        parameter.fail(fmt::format("takes a multiple of {} values, not {}", size, count));
    }
    return count / size;
}

Vec3d triple_at(std::span<const double> numbers, std::size_t index) {
    return {numbers[3 * index], numbers[3 * index + 1], numbers[3 * index + 2]};
}

std::vector<Vec3f> triples(std::span<const double> numbers, Vec3d origin = {}) {
    std::vector<Vec3f> result(numbers.size() / 3);
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = cast<float>(triple_at(numbers, i) - origin);
    }
    return result;
}

/// Zero unless floats would lose the mesh's detail, so that meshes which meet round alike.
Vec3d choose_anchor(std::span<const double> positions) {
    constexpr double far_in_sizes = 256;
    const Vec3d first = triple_at(positions, 0);
    double size = 0;
    for (std::size_t i = 1; i < positions.size() / 3; ++i) {
        size = std::max(size, max_component(abs(triple_at(positions, i) - first)));
    }
    return max_component(abs(first)) > far_in_sizes * size ? first : Vec3d{};
}

/// A mesh of the points "P", with no triangles yet.
model::Mesh read_positions(Statement& statement) {
    const Parameter& positions = statement.require("P", Type::point3);
    count_groups(positions, 3);
    const Vec3d anchor = choose_anchor(positions.numbers);
    return {anchor, triples(positions.numbers, anchor)};
}

/// The same, with any normals and coordinates.
model::Mesh read_vertices(Statement& statement) {
    model::Mesh mesh = read_positions(statement);
    const std::size_t count = mesh.positions.size();
    if (const Parameter* normals = statement.find("N", {Type::normal})) {
        mesh.normals = triples(normals->exactly(3 * count));
    }
    if (const Parameter* parameter = statement.find("uv", {Type::point2})) {
        const std::span<const double> uvs = parameter->exactly(2 * count);
        mesh.uvs.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            mesh.uvs[i] = cast<float>(Vec2d{uvs[2 * i], uvs[2 * i + 1]});
        }
    }
    statement.ignore(Type::integer, {"faceIndices"});
    return mesh;
}

/// A single face needs no "indices".
template <std::size_t Corners>
std::vector<std::array<std::uint32_t, Corners>> read_faces(Statement& statement,
                                                           std::size_t vertex_count) {
    std::vector<std::array<std::uint32_t, Corners>> faces(1);
    if (vertex_count == Corners && statement.find("indices", {Type::integer}) == nullptr) {
        std::ranges::iota(faces[0], 0);
        return faces;
    }
    const Parameter& indices = statement.require("indices", Type::integer);
    faces.resize(count_groups(indices, Corners));
    for (std::size_t i = 0; i < indices.numbers.size(); ++i) {
        const double index = indices.numbers[i];
        if (index < 0 || index >= static_cast<double>(vertex_count)) {
            indices.fail(fmt::format("holds {:.0f}, but the vertices are numbered from 0 to {}",
                                     index, vertex_count - 1));
        }
        faces[i / Corners][i % Corners] = static_cast<std::uint32_t>(index);
    }
    return faces;
}

SizedShape triangle_mesh(Statement& statement, MeshFiles& /*files*/) {
    auto mesh = std::make_shared<model::Mesh>(read_vertices(statement));
    mesh->triangles = read_faces<3>(statement, mesh->positions.size());
    if (const Parameter* tangents = statement.find("S", {Type::vector3})) {
        refuse(tangents->where, "a mesh with its own tangents");
    }
    return {std::move(mesh)};
}

/// A few words can ask for any number of triangles.
void check_refinement(double triangles, const SourceLocation& where) {
    constexpr int most_triangles = 1 << 24;
    if (triangles <= most_triangles) return;
    throw InputError(where, fmt::format("this shape could have {:.0f} triangles; the limit is {}",
                                        triangles, most_triangles));
}

SizedShape bilinear_mesh(Statement& statement, MeshFiles& /*files*/) {
    const model::Mesh vertices = read_vertices(statement);
    const std::vector<Patch> patches = read_faces<4>(statement, vertices.positions.size());
    // This only guides pbrt's sampling of a light.
    statement.ignore(Type::string, {"emissionfilename"});
    check_refinement(count_triangles(vertices, patches), statement.where);
    return {.shape = std::make_shared<model::Mesh>(tessellate(vertices, patches)),
            .patch_count = patches.size()};
}

SizedShape loop_subdivision(Statement& statement, MeshFiles& /*files*/) {
    model::Mesh control = read_positions(statement);
    control.triangles = read_faces<3>(statement, control.positions.size());
    const int levels = statement.integer("levels", 3, {0, 20, "from 0 to 20"});
    statement.ignore(Type::string, {"scheme"});
    check_refinement(std::ldexp(control.triangles.size(), 2 * levels),
                     statement.where_is("levels"));
    return {std::make_shared<model::Mesh>(
        loop_surface(control, levels, statement.where_is("indices")))};
}

std::vector<Vec3d> read_ribbon_normals(Statement& statement, std::size_t count) {
    const Parameter& parameter = statement.require("N", Type::normal);
    const std::span<const double> numbers = parameter.exactly(3 * count);
    std::vector<Vec3d> normals;
    for (std::size_t i = 0; i < count; ++i) {
        if (!(length(triple_at(numbers, i)) > 0)) parameter.fail("holds a normal of no length");
        normals.push_back(normalize(triple_at(numbers, i)));
    }
    return normals;
}

SizedShape curve(Statement& statement, MeshFiles& files) {
    constexpr Word<bool> is_b_spline[] = {{"bezier", false}, {"bspline", true}};
    constexpr Word<bool> is_ribbon[] = {{"flat", false}, {"cylinder", false}, {"ribbon", true}};
    model::Mesh points = read_positions(statement);
    const double width = statement.number("width", 1, not_negative);
    Curve spline{std::move(points.positions), statement.integer("degree", 3, {2, 3, "2 or 3"}),
                 look_up(is_b_spline, "basis", statement.string("basis", "bezier"),
                         statement.where_is("basis")),
                 statement.number("width0", width, not_negative),
                 statement.number("width1", width, not_negative)};
    if (spline.first_width == 0 && spline.last_width == 0) {
        throw InputError(statement.where, "the curve has no width");
    }
    const std::size_t segments = spline.segment_count();
    if (segments == 0) {
        throw InputError(
            statement.where_is("P"),
            fmt::format("this curve takes {} points, and {} more for each further segment",
                        spline.degree + 1, spline.is_b_spline ? 1 : spline.degree));
    }
    const std::string type = statement.string("type", "flat");
    if (look_up(is_ribbon, "curve type", type, statement.where_is("type"))) {
        spline.normals = read_ribbon_normals(statement, segments + 1);
    } else {
        files.context().warn(statement.where,
                             "curves are tubes here; pbrt's are strips that face each ray");
        statement.ignore(Type::normal, {"N"});
    }
    statement.ignore(Type::integer, {"splitdepth"});
    check_refinement(static_cast<double>(segments) * most_triangles_per_segment, statement.where);
    auto mesh = std::make_shared<model::Mesh>(curve_mesh(spline));
    mesh->anchor = points.anchor;
    return {.shape = std::move(mesh), .is_curve = true};
}

SizedShape ply_mesh(Statement& statement, MeshFiles& files) {
    if (const Parameter* displacement = statement.find("displacement", {Type::texture})) {
        refuse(displacement->where, "a displaced mesh");
    }
    statement.ignore(Type::real, {"edgelength"});
    return {files.request(statement.require("filename", Type::string))};
}

constexpr Word<SizedShape (*)(Statement&, MeshFiles&)> shape_kinds[] = {
    {"trianglemesh", triangle_mesh},
    {"plymesh", ply_mesh},
    {"sphere", sphere},
    {"disk", disk},
    {"cylinder", cylinder},
    {"bilinearmesh", bilinear_mesh},
    {"loopsubdiv", loop_subdivision},
    {"curve", curve},
};

}  // namespace

std::shared_ptr<const model::Mesh> MeshFiles::request(const Parameter& name) {
    const Asset file = context_.find_asset(name.only_string(), name.where);
    if (file.is_missing) return std::make_shared<model::Mesh>();
    auto& mesh = meshes_[file.path];
    if (!mesh) mesh = std::make_shared<model::Mesh>();
    return mesh;
}

void MeshFiles::read_all() {
    const std::vector<std::pair<std::filesystem::path, std::shared_ptr<model::Mesh>>> jobs(
        meshes_.begin(), meshes_.end());
    read_in_parallel(jobs.size(), context_.scene, [&](std::size_t index, model::Scene& record) {
        *jobs[index].second = read_mesh(jobs[index].first, record);
    });
}

SizedShape read_shape(Statement& statement, MeshFiles& files) {
    return build(shape_kinds, "shape", statement, files);
}

}  // namespace balmer::import::pbrt
