#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>

#include "balmer/import/mesh.hpp"
#include "balmer/import/polygons.hpp"

#include "vertex_table.hpp"

namespace balmer::import {
namespace {

using mesh::Facet;

// Corner i of triangle t has the number 3 t + i.

/// For each position, the index of one that stands for all that equal it.
std::vector<std::uint32_t> weld(const std::vector<Vec3f>& positions) {
    std::vector<std::uint32_t> order(positions.size());
    std::ranges::iota(order, 0);
    std::ranges::stable_sort(order, {}, [&](std::uint32_t i) {
        return std::tie(positions[i].x, positions[i].y, positions[i].z);
    });
    std::vector<std::uint32_t> welded(positions.size());
    for (std::size_t i = 0; i < order.size(); ++i) {
        const bool repeats = i > 0 && positions[order[i]] == positions[order[i - 1]];
        welded[order[i]] = repeats ? welded[order[i - 1]] : order[i];
    }
    return welded;
}

/// A triangle's side. Its ends are in the order of their welded positions.
struct Edge {
    std::uint64_t ends;
    std::array<std::uint32_t, 2> corners;
};

std::vector<Edge> sorted_edges(const model::Mesh& mesh, const std::vector<Facet>& facets) {
    const std::vector<std::uint32_t> welded = weld(mesh.positions);
    const auto position_of = [&](std::uint32_t corner) -> std::uint64_t {
        return welded[mesh.triangles[corner / 3][corner % 3]];
    };
    std::vector<Edge> edges;
    edges.reserve(3 * facets.size());
    for (std::uint32_t triangle = 0; triangle < facets.size(); ++triangle) {
        if (facets[triangle].normal == Vec3f{}) continue;
        for (std::uint32_t i = 0; i < 3; ++i) {
            std::uint32_t from = 3 * triangle + i;
            std::uint32_t to = 3 * triangle + (i + 1) % 3;
            if (position_of(from) > position_of(to)) std::swap(from, to);
            edges.push_back({position_of(from) << 32 | position_of(to), {from, to}});
        }
    }
    std::ranges::stable_sort(edges, {}, &Edge::ends);
    return edges;
}

/// Disjoint sets of corners. Each is a fan round one position, with no crease inside it.
class Fans {
public:
    explicit Fans(std::size_t corner_count) : parents_(corner_count) {
        std::ranges::iota(parents_, 0);
    }

    std::uint32_t of(std::uint32_t corner) {
        while (parents_[corner] != corner) corner = parents_[corner] = parents_[parents_[corner]];
        return corner;
    }

    void join(std::uint32_t one, std::uint32_t other) { parents_[of(one)] = of(other); }

private:
    std::vector<std::uint32_t> parents_;
};

Fans find_fans(const model::Mesh& mesh, const std::vector<Facet>& facets, double crease_degrees) {
    // The margin keeps an edge of exactly the crease angle sharp, whatever the rounding.
    const double least_cosine = std::cos(radians(crease_degrees)) + 1e-6;
    // Bounds the work where very many triangles share an edge.
    constexpr std::size_t most_partners = 8;
    const std::vector<Edge> edges = sorted_edges(mesh, facets);
    const auto normal_of = [&](const Edge& edge) { return facets[edge.corners[0] / 3].normal; };
    Fans fans(3 * facets.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const std::size_t end = std::min(edges.size(), i + 1 + most_partners);
        for (std::size_t j = i + 1; j < end && edges[j].ends == edges[i].ends; ++j) {
            if (dot(normal_of(edges[i]), normal_of(edges[j])) < least_cosine) continue;
            fans.join(edges[i].corners[0], edges[j].corners[0]);
            fans.join(edges[i].corners[1], edges[j].corners[1]);
        }
    }
    return fans;
}

}  // namespace

void smooth_normals(model::Mesh& mesh, double crease_degrees) {
    std::vector<Facet> facets;
    facets.reserve(mesh.triangles.size());
    for (const auto& [a, b, c] : mesh.triangles) {
        facets.push_back(mesh::facet_of(mesh.positions[a], mesh.positions[b], mesh.positions[c]));
    }
    Fans fans = find_fans(mesh, facets, crease_degrees);

    std::vector<Vec3f> sums(3 * facets.size());
    mesh::VertexTable<2> vertices(mesh.positions.size());
    for (std::uint32_t corner = 0; corner < sums.size(); ++corner) {
        const Facet& facet = facets[corner / 3];
        const std::uint32_t fan = fans.of(corner);
        sums[fan] += facet.normal * facet.angles[corner % 3];
        std::uint32_t& vertex = mesh.triangles[corner / 3][corner % 3];
        vertex = vertices.number({vertex, fan});
    }

    model::Mesh result{.anchor = mesh.anchor, .triangles = std::move(mesh.triangles)};
    for (const auto& [vertex, fan] : vertices.keys()) {
        result.positions.push_back(mesh.positions[vertex]);
        result.normals.push_back(mesh::unit_or_zero(cast<double>(sums[fan])));
        if (!mesh.uvs.empty()) result.uvs.push_back(mesh.uvs[vertex]);
        if (!mesh.colours.empty()) result.colours.push_back(mesh.colours[vertex]);
    }
    mesh = std::move(result);
}

}  // namespace balmer::import
