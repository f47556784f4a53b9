// Loop 1987, "Smooth Subdivision Surfaces Based on Triangles", with Warren's weights for vertices
// and the boundary rules of Hoppe et al. 1994, which are pbrt's choices. OpenSubdiv has only Loop's
// own weights, and so gives another surface wherever a vertex has not three or six neighbours.

#include "subdivision.hpp"

#include <algorithm>
#include <numbers>

#include <fmt/core.h>

#include "balmer/import/polygons.hpp"

namespace balmer::import::pbrt {
namespace {

/// Edge 3t + k runs from corner k of triangle t to the next corner.
using Edge = std::uint32_t;
constexpr Edge no_edge = ~Edge{0};

constexpr Edge next_edge(Edge edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }
constexpr Edge previous_edge(Edge edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

struct Cage {
    std::vector<Vec3d> points;
    /// For each edge: the point that it leaves, and the edge that runs the other way, if any.
    std::vector<std::uint32_t> starts;
    std::vector<Edge> twins;

    Vec3d start_of(Edge edge) const { return points[starts[edge]]; }
};

void pair_edges(Cage& cage, const SourceLocation& where) {
    using Ends = std::pair<std::uint32_t, std::uint32_t>;
    std::vector<std::pair<Ends, Edge>> edges;
    edges.reserve(cage.starts.size());
    for (Edge edge = 0; edge < cage.starts.size(); ++edge) {
        edges.push_back({{cage.starts[edge], cage.starts[next_edge(edge)]}, edge});
    }
    std::ranges::sort(edges);
    cage.twins.assign(edges.size(), no_edge);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const auto [from, to] = edges[i].first;
        if (i > 0 && edges[i - 1].first == edges[i].first) {
            throw InputError(where, fmt::format("two triangles run from vertex {} to {}; at most "
                                                "two may share an edge, and they must wind alike",
                                                from, to));
        }
        const Ends back{to, from};
        const auto twin = std::ranges::lower_bound(edges, std::pair{back, Edge{0}});
        if (twin != edges.end() && twin->first == back) cage.twins[edges[i].second] = twin->second;
    }
}

Cage cage_of(const model::Mesh& mesh, const SourceLocation& where) {
    Cage cage;
    for (const Vec3f position : mesh.positions) cage.points.push_back(cast<double>(position));
    for (const auto [a, b, c] : mesh.triangles) {
        if (a != b && b != c && c != a) cage.starts.insert(cage.starts.end(), {a, b, c});
    }
    pair_edges(cage, where);
    return cage;
}

/// A vertex's neighbours in anticlockwise order, as offsets from it.
struct Fan {
    std::vector<Vec3d> spokes;
    /// On a boundary the first and last spokes run along it.
    bool is_open = false;

    void gather(const Cage& cage, Edge leaving) {
        Edge first = leaving;
        while (cage.twins[first] != no_edge && next_edge(cage.twins[first]) != leaving) {
            first = next_edge(cage.twins[first]);
        }
        is_open = cage.twins[first] == no_edge;
        spokes.clear();
        const Vec3d centre = cage.start_of(first);
        Edge edge = first;
        Edge arriving = no_edge;
        do {
            spokes.push_back(cage.start_of(next_edge(edge)) - centre);
            arriving = previous_edge(edge);
            edge = cage.twins[arriving];
        } while (edge != no_edge && edge != first);
        if (is_open) spokes.push_back(cage.start_of(arriving) - centre);
    }

    double valence() const { return static_cast<double>(spokes.size()); }
    double neighbour_weight() const { return spokes.size() == 3 ? 3.0 / 16 : 3 / (8 * valence()); }

    Vec3d pull(double inner_weight, double boundary_weight) const {
        if (is_open) return (spokes.front() + spokes.back()) * boundary_weight;
        Vec3d sum;
        for (const Vec3d spoke : spokes) sum += spoke;
        return sum * inner_weight;
    }
};

/// `rule` of each vertex's fan, or zero for a vertex that no triangle uses.
template <class Rule>
std::vector<Vec3d> for_each_fan(const Cage& cage, const Rule& rule) {
    std::vector<Edge> leaving(cage.points.size(), no_edge);
    for (Edge edge = 0; edge < cage.starts.size(); ++edge) leaving[cage.starts[edge]] = edge;
    std::vector<Vec3d> results(leaving.size());
    Fan fan;
    for (std::size_t i = 0; i < leaving.size(); ++i) {
        if (leaving[i] == no_edge) continue;
        fan.gather(cage, leaving[i]);
        results[i] = rule(fan);
    }
    return results;
}

template <class Rule>
std::vector<Vec3d> moved_points(const Cage& cage, const Rule& shift) {
    std::vector<Vec3d> points = for_each_fan(cage, shift);
    for (std::size_t i = 0; i < points.size(); ++i) points[i] += cage.points[i];
    return points;
}

Vec3d refining_shift(const Fan& fan) { return fan.pull(fan.neighbour_weight(), 1.0 / 8); }

/// A boundary's true limit has a weight of 1/6; this is pbrt's.
Vec3d limit_shift(const Fan& fan) {
    return fan.pull(1 / (fan.valence() + 3 / (8 * fan.neighbour_weight())), 1.0 / 5);
}

Vec3d inward_tangent(const Fan& fan) {
    const std::vector<Vec3d>& spokes = fan.spokes;
    const Vec3d ends = spokes.front() + spokes.back();
    if (spokes.size() == 2) return ends;
    if (spokes.size() == 3) return spokes[1];
    if (spokes.size() == 4) return (spokes[1] + spokes[2]) * 2.0 - ends;
    const double step = std::numbers::pi / (fan.valence() - 1);
    Vec3d tangent = ends * -std::sin(step);
    for (std::size_t i = 1; i + 1 < spokes.size(); ++i) {
        tangent += spokes[i] * ((2 - 2 * std::cos(step)) * std::sin(step * i));
    }
    return tangent;
}

Vec3d clockwise_normal(const Fan& fan) {
    if (fan.is_open) return cross(fan.spokes.back() - fan.spokes.front(), inward_tangent(fan));
    Vec3d first, second;
    for (std::size_t i = 0; i < fan.spokes.size(); ++i) {
        const double angle = 2 * std::numbers::pi * i / fan.valence();
        first += fan.spokes[i] * std::sin(angle);
        second += fan.spokes[i] * std::cos(angle);
    }
    return cross(first, second);
}

Vec3d edge_point(const Cage& cage, Edge edge) {
    const Vec3d ends = cage.start_of(edge) + cage.start_of(next_edge(edge));
    const Edge twin = cage.twins[edge];
    if (twin == no_edge) return ends / 2.0;
    const Vec3d wings = cage.start_of(previous_edge(edge)) + cage.start_of(previous_edge(twin));
    return (ends * 3.0 + wings) / 8.0;
}

/// Triangle t becomes 4t + k at each corner k, and 4t + 3 in the middle.
constexpr Edge child_edge(Edge parent, Edge child, Edge side) {
    return parent / 3 * 12 + child * 3 + side % 3;
}
constexpr Edge first_half(Edge edge) { return child_edge(edge, edge % 3, edge); }
constexpr Edge second_half(Edge edge) { return child_edge(edge, next_edge(edge) % 3, edge); }

Cage split_in_four(const Cage& coarse) {
    const std::size_t edges = coarse.starts.size();
    Cage fine{moved_points(coarse, refining_shift), std::vector<std::uint32_t>(4 * edges),
              std::vector<Edge>(4 * edges, no_edge)};
    for (Edge edge = 0; edge < edges; ++edge) {
        const Edge twin = coarse.twins[edge];
        const bool is_new = twin > edge;
        if (is_new) fine.points.push_back(edge_point(coarse, edge));
        const auto middle = is_new ? static_cast<std::uint32_t>(fine.points.size() - 1)
                                   : fine.starts[second_half(twin)];
        const Edge across_corner = next_edge(first_half(edge));
        const Edge central = child_edge(edge, 3, edge);
        fine.starts[first_half(edge)] = coarse.starts[edge];
        fine.starts[second_half(edge)] = fine.starts[across_corner] = fine.starts[central] = middle;
        fine.twins[across_corner] = previous_edge(central);
        fine.twins[previous_edge(central)] = across_corner;
        if (twin == no_edge) continue;
        fine.twins[first_half(edge)] = second_half(twin);
        fine.twins[second_half(edge)] = first_half(twin);
    }
    return fine;
}

}  // namespace

model::Mesh loop_surface(const model::Mesh& control, int levels, const SourceLocation& where) {
    Cage cage = cage_of(control, where);
    for (int level = 0; level < levels; ++level) cage = split_in_four(cage);
    cage.points = moved_points(cage, limit_shift);

    model::Mesh surface{.anchor = control.anchor};
    for (const Vec3d point : cage.points) surface.positions.push_back(cast<float>(point));
    for (const Vec3d normal : for_each_fan(cage, clockwise_normal)) {
        surface.normals.push_back(mesh::unit_or_zero(normal));
    }
    surface.triangles.resize(cage.starts.size() / 3);
    for (Edge edge = 0; edge < cage.starts.size(); ++edge) {
        surface.triangles[edge / 3][edge % 3] = cage.starts[edge];
    }
    return surface;
}

}  // namespace balmer::import::pbrt
