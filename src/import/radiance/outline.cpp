#include "outline.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <tuple>

namespace balmer::import::radiance {
namespace {

template <class T>
std::tuple<T, T, T> sort_key(Vec3<T> point) {
    return {point.x, point.y, point.z};
}

bool repeats_a_corner(std::vector<Vec3f> corners) {
    std::ranges::sort(corners, {}, sort_key<float>);
    return std::ranges::adjacent_find(corners) != corners.end();
}

/// Cuts a polygon into trapezoids between pairs of its edges, by sweeping along one axis.
class Sweep {
public:
    Sweep(std::span<const Vec3d> corners, std::vector<mesh::Triangle>& triangles)
        : triangles_(triangles) {
        const Vec3d normal = mesh::area_vector_of(corners);
        int axis = 0;
        while (std::abs(normal[axis]) < max_component(abs(normal))) ++axis;
        across_ = (axis + 1) % 3;
        along_ = (axis + 2) % 3;
        is_reversed_ = normal[axis] < 0;
        gather_edges(corners);
    }

    std::vector<Vec3d> run() {
        std::vector<std::size_t> crossing;
        std::size_t next = 0;
        for (std::size_t i = 0; i < levels_.size(); ++i) {
            const double level = levels_[i];
            for (; next < edges_.size() && edges_[next].low[along_] <= level; ++next)
                crossing.push_back(next);
            std::erase_if(crossing, [&](std::size_t e) { return edges_[e].high[along_] <= level; });
            const double middle = (level + levels_[std::min(i + 1, levels_.size() - 1)]) / 2;
            std::ranges::sort(crossing, {},
                              [&](std::size_t e) { return point_at(e, middle)[across_]; });
            turn_to(crossing, level);
        }
        return std::move(points_);
    }

private:
    struct Edge {
        Vec3d low, high;
    };
    using EdgePair = std::pair<std::size_t, std::size_t>;

    /// The two edges of a seam cancel.
    void gather_edges(std::span<const Vec3d> corners) {
        std::vector<Edge> all;
        Vec3d last = corners.back();
        for (const Vec3d corner : corners) {
            if (last[along_] < corner[along_]) all.push_back({last, corner});
            if (last[along_] > corner[along_]) all.push_back({corner, last});
            levels_.push_back(corner[along_]);
            last = corner;
        }
        const auto key = [&](const Edge& edge) {
            return std::tuple(edge.low[along_], sort_key(edge.low), sort_key(edge.high));
        };
        std::ranges::sort(all, {}, key);
        for (const Edge& edge : all) {
            if (!edges_.empty() && key(edges_.back()) == key(edge)) {
                edges_.pop_back();
            } else {
                edges_.push_back(edge);
            }
        }
        std::ranges::sort(levels_);
        levels_.erase(std::unique(levels_.begin(), levels_.end()), levels_.end());
    }

    Vec3d point_at(std::size_t edge, double level) const {
        const auto [low, high] = edges_[edge];
        if (level == high[along_]) return high;
        return low + (high - low) * ((level - low[along_]) / (high[along_] - low[along_]));
    }

    /// Closes the trapezoids whose edges are no longer paired, and opens the new ones.
    void turn_to(std::span<const std::size_t> crossing, double level) {
        std::map<EdgePair, double> still_open;
        for (std::size_t i = 0; i + 1 < crossing.size(); i += 2) {
            const EdgePair pair{crossing[i], crossing[i + 1]};
            if (!still_open.insert(open_.extract(pair)).inserted) still_open[pair] = level;
        }
        for (const auto& [pair, from] : open_) {
            const auto first = static_cast<std::uint32_t>(points_.size());
            points_.insert(points_.end(),
                           {point_at(pair.first, from), point_at(pair.second, from),
                            point_at(pair.second, level), point_at(pair.first, level)});
            add_triangle({first, first + 1, first + 2});
            add_triangle({first, first + 2, first + 3});
        }
        open_ = std::move(still_open);
    }

    void add_triangle(mesh::Triangle triangle) {
        const Vec3d a = points_[triangle[0]];
        if (cross(points_[triangle[1]] - a, points_[triangle[2]] - a) == Vec3d{}) return;
        if (is_reversed_) std::swap(triangle[1], triangle[2]);
        triangles_.push_back(triangle);
    }

    int across_ = 0, along_ = 0;
    bool is_reversed_ = false;
    std::vector<Edge> edges_;
    std::vector<double> levels_;
    /// The level at which each began.
    std::map<EdgePair, double> open_;
    std::vector<Vec3d> points_;
    std::vector<mesh::Triangle>& triangles_;
};

}  // namespace

const std::vector<mesh::Triangle>& Outline::cover(std::vector<Vec3d>& corners) {
    triangles_.clear();
    offsets_.clear();
    for (const Vec3d corner : corners) offsets_.push_back(cast<float>(corner - corners[0]));
    if (corners.size() > 4 && repeats_a_corner(offsets_)) {
        corners = Sweep(corners, triangles_).run();
    } else {
        mesh::triangulate(offsets_, triangles_);
    }
    return triangles_;
}

}  // namespace balmer::import::radiance
