#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "balmer/material/ggx.hpp"

namespace balmer {

// What share of the light from one direction a GGX surface scatters in a single bounce. The build
// integrates these from `Ggx` itself (tools/tables/albedo.cpp).

/// A place between two nodes on an axis of the tables.
struct TablePosition {
    int node = 0;
    float fraction = 0;

    static TablePosition at(float unit, int node_count) {
        const float scaled = std::clamp(unit, 0.0F, 1.0F) * static_cast<float>(node_count - 1);
        const int node = std::min(static_cast<int>(scaled), node_count - 2);
        return {node, scaled - static_cast<float>(node)};
    }
};

/// Nodes are even in the square root of the cosine, where the curves are nearly straight.
struct AlbedoCurve {
    static constexpr int node_count = 32;
    std::array<float, node_count> by_angle;
    /// Over the hemisphere, weighted by the cosine.
    float mean;

    float at(float cosine) const {
        const TablePosition p = TablePosition::at(std::sqrt(cosine), node_count);
        return mix(by_angle[p.node], by_angle[p.node + 1], p.fraction);
    }
};

struct AlbedoTables {
    /// Nodes are even in the square root of alpha, up to 1.
    static constexpr int roughness_nodes = 24;
    /// Nodes are even in the square root of (eta - 1) / (eta + 1), up to this eta.
    static constexpr int index_nodes = 16;
    static constexpr float highest_index = 4;
    static constexpr float highest_contrast = (highest_index - 1) / (highest_index + 1);

    using ByRoughness = std::array<AlbedoCurve, roughness_nodes>;
    using ByIndex = std::array<ByRoughness, index_nodes>;

    /// Facets that reflect everything.
    ByRoughness mirror;
    /// A dielectric lit from the side of lower index: reflection alone, and with refraction.
    ByIndex reflected_outside, scattered_outside;
    /// The same lit from the side of higher index.
    ByIndex scattered_inside;
};

extern const AlbedoTables albedo_tables;

/// The curve between two nodes of roughness. One that differs by axis takes the root mean square.
class RoughAlbedo {
public:
    static TablePosition position(const Ggx& ggx) {
        const float alpha = std::sqrt((square(ggx.alpha.x) + square(ggx.alpha.y)) / 2);
        return TablePosition::at(ggx.is_smooth() ? 0 : std::sqrt(alpha),
                                 AlbedoTables::roughness_nodes);
    }

    RoughAlbedo(const AlbedoTables::ByRoughness& table, TablePosition roughness)
        : curves_(&table[roughness.node]), fraction_(roughness.fraction) {}

    float at(float cosine) const {
        return mix(curves_[0].at(cosine), curves_[1].at(cosine), fraction_);
    }
    float mean() const { return mix(curves_[0].mean, curves_[1].mean, fraction_); }

private:
    const AlbedoCurve* curves_;
    float fraction_;
};

/// The curve between nodes of roughness and of index.
class DielectricAlbedo {
public:
    /// An index and its reciprocal share a position.
    static TablePosition position(float eta) {
        const float contrast = std::abs(eta - 1) / (eta + 1);
        return TablePosition::at(std::sqrt(contrast / AlbedoTables::highest_contrast),
                                 AlbedoTables::index_nodes);
    }

    DielectricAlbedo(const AlbedoTables::ByIndex& table, TablePosition roughness,
                     TablePosition index)
        : lower_(table[index.node], roughness),
          upper_(table[index.node + 1], roughness),
          fraction_(index.fraction) {}

    float at(float cosine) const { return mix(lower_.at(cosine), upper_.at(cosine), fraction_); }
    float mean() const { return mix(lower_.mean(), upper_.mean(), fraction_); }

private:
    RoughAlbedo lower_, upper_;
    float fraction_;
};

}  // namespace balmer
