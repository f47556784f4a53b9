#include "winding.hpp"

#include <map>

#include "balmer/geometry/mesh.hpp"

namespace balmer::import::course {
namespace {

struct Neighbour {
    std::uint32_t triangle = 0;
    /// Whether the two run the same way along their edge, so that one of them must be turned over.
    bool disagrees = false;
};

/// Corners are matched by position, as files often repeat their vertices.
std::vector<std::vector<Neighbour>> neighbours_in(const model::Mesh& mesh) {
    using Place = std::array<float, 3>;
    struct Side {
        std::uint32_t triangle;
        bool rises;
    };
    const auto place_of = [&](std::uint32_t vertex) {
        return std::bit_cast<Place>(mesh.positions[vertex]);
    };
    std::map<std::pair<Place, Place>, Side> open_edges;
    std::vector<std::vector<Neighbour>> neighbours(mesh.triangles.size());
    for (std::uint32_t i = 0; i < mesh.triangles.size(); ++i) {
        for (int corner = 0; corner < 3; ++corner) {
            const Place from = place_of(mesh.triangles[i][corner]);
            const Place to = place_of(mesh.triangles[i][(corner + 1) % 3]);
            const auto [edge, is_new] = open_edges.try_emplace(std::minmax(from, to), i, from < to);
            if (is_new) continue;
            const bool disagrees = edge->second.rises == (from < to);
            neighbours[i].push_back({edge->second.triangle, disagrees});
            neighbours[edge->second.triangle].push_back({i, disagrees});
            open_edges.erase(edge);
        }
    }
    return neighbours;
}

bool faces_inwards(const model::Mesh& mesh, std::span<const std::uint32_t> piece) {
    const auto triangle_at = [&](std::uint32_t i) {
        return Triangle::of(mesh.positions, 0, mesh.triangles[i]);
    };
    Bounds bounds;
    Vec3d centre;
    for (const std::uint32_t i : piece) {
        bounds.add(bounds_of(triangle_at(i)));
        centre += cast<double>(triangle_at(i).a) / static_cast<double>(piece.size());
    }
    double volume = 0;
    Vec3d area;
    for (const std::uint32_t i : piece) {
        const Vec3d own = cast<double>(area_vector(triangle_at(i)));
        volume += dot(own, cast<double>(triangle_at(i).a) - centre);
        area += own;
    }
    const bool is_flat = std::abs(volume) <= 1e-4 * length(area) * length(bounds.size());
    return is_flat ? dot(area, centre) > 0 : volume < 0;
}

}  // namespace

void wind_outwards(model::Mesh& mesh) {
    const std::vector<std::vector<Neighbour>> neighbours = neighbours_in(mesh);
    const auto turn_over = [&](std::uint32_t i) {
        std::swap(mesh.triangles[i][1], mesh.triangles[i][2]);
    };
    // For each triangle that has been reached, whether it was turned.
    std::vector<std::optional<bool>> turned(mesh.triangles.size());
    for (std::uint32_t first = 0; first < turned.size(); ++first) {
        if (turned[first]) continue;
        turned[first] = false;
        std::vector piece{first};
        for (std::size_t next = 0; next < piece.size(); ++next) {
            for (const auto [other, disagrees] : neighbours[piece[next]]) {
                if (turned[other]) continue;
                turned[other] = turned[piece[next]] != disagrees;
                if (turned[other] == true) turn_over(other);
                piece.push_back(other);
            }
        }
        if (faces_inwards(mesh, piece)) std::ranges::for_each(piece, turn_over);
    }
}

}  // namespace balmer::import::course
