#include "shapes.hpp"

#include <algorithm>
#include <exception>

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "balmer/import/mesh.hpp"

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
    return {model::Disc{inner / radius, sweep},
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

std::size_t count_triples(const Parameter& parameter) {
    if (parameter.numbers.size() % 3 != 0) {
        parameter.fail(
            fmt::format("takes a multiple of 3 values, not {}", parameter.numbers.size()));
    }
    return parameter.numbers.size() / 3;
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

std::vector<std::array<std::uint32_t, 3>> read_triangles(Statement& statement,
                                                         std::size_t vertex_count) {
    if (vertex_count == 3 && statement.find("indices", {Type::integer}) == nullptr) {
        return {{0, 1, 2}};
    }
    const Parameter& indices = statement.require("indices", Type::integer);
    std::vector<std::array<std::uint32_t, 3>> triangles(count_triples(indices));
    for (std::size_t i = 0; i < indices.numbers.size(); ++i) {
        const double index = indices.numbers[i];
        if (index < 0 || index >= static_cast<double>(vertex_count)) {
            indices.fail(fmt::format("holds {:.0f}, but the vertices are numbered from 0 to {}",
                                     index, vertex_count - 1));
        }
        triangles[i / 3][i % 3] = static_cast<std::uint32_t>(index);
    }
    return triangles;
}

SizedShape triangle_mesh(Statement& statement, MeshFiles& /*files*/) {
    const Parameter& positions = statement.require("P", Type::point3);
    const std::size_t count = count_triples(positions);
    auto mesh = std::make_shared<model::Mesh>();
    mesh->anchor = choose_anchor(positions.numbers);
    mesh->positions = triples(positions.numbers, mesh->anchor);
    mesh->triangles = read_triangles(statement, count);
    if (const Parameter* normals = statement.find("N", {Type::normal})) {
        mesh->normals = triples(normals->exactly(3 * count));
    }
    if (const Parameter* parameter = statement.find("uv", {Type::point2})) {
        const std::span<const double> uvs = parameter->exactly(2 * count);
        mesh->uvs.resize(count);
        for (std::size_t i = 0; i < count; ++i) {
            mesh->uvs[i] = cast<float>(Vec2d{uvs[2 * i], uvs[2 * i + 1]});
        }
    }
    if (const Parameter* tangents = statement.find("S", {Type::vector3})) {
        refuse(tangents->where, "a mesh with its own tangents");
    }
    statement.ignore(Type::integer, {"faceIndices"});
    return {std::move(mesh)};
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
    {"bilinearmesh", nullptr},
    {"curve", nullptr},
    {"loopsubdiv", nullptr},
};

}  // namespace

std::shared_ptr<const model::Mesh> MeshFiles::request(const Parameter& name) {
    auto& mesh = meshes_[context_.find_file(name.only_string(), name.where)];
    if (!mesh) mesh = std::make_shared<model::Mesh>();
    return mesh;
}

void MeshFiles::read_all() {
    // Each job has its own record, so the messages do not depend on which thread came first.
    struct Job {
        const std::filesystem::path* file;
        model::Mesh* mesh;
        std::vector<std::string> warnings;
        std::exception_ptr error;
    };
    std::vector<Job> jobs;
    jobs.reserve(meshes_.size());
    for (const auto& [file, mesh] : meshes_) jobs.push_back({&file, mesh.get()});

    tbb::parallel_for(std::size_t{0}, jobs.size(), [&](std::size_t index) {
        Job& job = jobs[index];
        try {
            model::Scene record;
            *job.mesh = read_mesh(*job.file, record);
            job.warnings = std::move(record.warnings);
        } catch (const InputError&) {
            job.error = std::current_exception();
        }
    });
    std::vector<std::string>& warnings = context_.scene.warnings;
    for (const Job& job : jobs) {
        if (job.error) std::rethrow_exception(job.error);
        warnings.insert(warnings.end(), job.warnings.begin(), job.warnings.end());
    }
}

SizedShape read_shape(Statement& statement, MeshFiles& files) {
    const Parameter* alpha = statement.find("alpha", {Type::real, Type::texture});
    if (alpha != nullptr && (alpha->type == Type::texture || alpha->only_number() < 1)) {
        refuse(alpha->where, "an alpha cut-out");
    }
    return build(shape_kinds, "shape", statement, files);
}

}  // namespace balmer::import::pbrt
