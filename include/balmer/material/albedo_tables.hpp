#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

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

    template <class ValueAt>
    float blend(ValueAt value_at) const {
        return mix<float>(value_at(node), value_at(node + 1), fraction);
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

/// What a surface with a grain scatters beyond the estimate that the isotropic curves give.
struct GrainCorrection {
    static constexpr float unit = 1e-4F;
    /// Nodes are even in the square root of: the greater alpha; the lesser over the greater; the
    /// cosine from the normal; and the cosine of the azimuth from the rougher axis.
    static constexpr int roughness_nodes = 9, ratio_nodes = 6, angle_nodes = 12, azimuth_nodes = 8;

    struct Slice {
        std::array<std::array<std::int16_t, azimuth_nodes>, angle_nodes> by_direction;
        std::int16_t mean;
    };
    std::array<std::array<Slice, ratio_nodes>, roughness_nodes> slices;

    [[gnu::noinline]] float at(Vec2f alpha, Vec3f w) const {
        const float rougher = square(alpha.x > alpha.y ? w.x : w.y);
        const float cos2 = rougher / (square(w.x) + square(w.y) + 1e-20F);
        const auto azimuth = TablePosition::at(std::sqrt(std::sqrt(cos2)), azimuth_nodes);
        const auto angle = TablePosition::at(std::sqrt(std::abs(w.z)), angle_nodes);
        return between_slices(alpha, [&](const Slice& slice) {
            return angle.blend([&](int i) {
                return azimuth.blend([&](int j) { return slice.by_direction[i][j]; });
            });
        });
    }

    [[gnu::noinline]] float mean(Vec2f alpha) const {
        return between_slices(alpha, [](const Slice& slice) { return slice.mean; });
    }

private:
    template <class Read>
    float between_slices(Vec2f alpha, Read read) const {
        const auto [lesser, greater] = std::minmax(alpha.x, alpha.y);
        const auto roughness = TablePosition::at(std::sqrt(greater), roughness_nodes);
        const auto ratio = TablePosition::at(std::sqrt(lesser / greater), ratio_nodes);
        return unit * roughness.blend([&](int i) {
            return ratio.blend([&](int j) { return read(slices[i][j]); });
        });
    }
};

struct AlbedoTables {
    /// Nodes are even in the square root of alpha, up to 1.
    static constexpr int roughness_nodes = 24;
    /// Nodes are even in the square root of (eta - 1) / (eta + 1), up to this eta.
    static constexpr int index_nodes = 16;
    static constexpr float highest_index = 4;
    static constexpr float highest_contrast = (highest_index - 1) / (highest_index + 1);

    struct ByRoughness {
        std::array<AlbedoCurve, roughness_nodes> isotropic;
        GrainCorrection grain;
    };
    using ByIndex = std::array<ByRoughness, index_nodes>;

    /// Facets that reflect everything.
    ByRoughness mirror;
    /// A dielectric lit from the side of lower index: reflection alone, and with refraction.
    ByIndex reflected_outside, scattered_outside;
    /// The same lit from the side of higher index.
    ByIndex scattered_inside;
    /// Facets that reflect everything, under a smooth coat that lets the light out.
    ByIndex under_coat;
    /// The albedo E of `sheen_lobe`, as E / (1 + E), since it can pass 1.
    ByRoughness sheen;
};

extern const AlbedoTables albedo_tables;

/// Where a surface lies among the nodes of roughness. A surface with a grain reads the isotropic
/// curves at the roughness that each direction meets, and corrects that estimate.
class RoughnessPosition {
public:
    explicit RoughnessPosition(const Ggx& ggx)
        : alpha_(ggx.is_smooth() ? Vec2f{} : ggx.alpha),
          mean_square_((square(alpha_.x) + square(alpha_.y)) / 2),
          overall_(of(mean_square_)) {}

    Vec2f alpha() const { return alpha_; }
    bool has_grain() const { return alpha_.x != alpha_.y; }
    TablePosition overall() const { return overall_; }

    /// From above both axes count alike, and from the horizon only the one along the view.
    TablePosition towards(Vec3f w) const {
        if (!has_grain()) return overall_;
        return of(square(alpha_.x * w.x) + square(alpha_.y * w.y) + mean_square_ * square(w.z));
    }

private:
    static TablePosition of(float alpha_squared) {
        return TablePosition::at(std::sqrt(std::sqrt(alpha_squared)),
                                 AlbedoTables::roughness_nodes);
    }

    Vec2f alpha_;
    float mean_square_;
    TablePosition overall_;
};

/// The curve between two nodes of roughness.
struct RoughAlbedo {
    const AlbedoTables::ByRoughness& table;
    RoughnessPosition roughness;

    float at(Vec3f w) const {
        const float estimate = roughness.towards(w).blend(
            [&](int node) { return table.isotropic[node].at(std::abs(w.z)); });
        if (!roughness.has_grain()) return estimate;
        return std::clamp(estimate + table.grain.at(roughness.alpha(), w), 0.0F, 1.0F);
    }

    float mean() const {
        const float estimate =
            roughness.overall().blend([&](int node) { return table.isotropic[node].mean; });
        return roughness.has_grain() ? estimate + table.grain.mean(roughness.alpha()) : estimate;
    }
};

/// Where an index, or a spectrum of them, lies among the nodes.
template <class Value>
struct IndexPosition {
    int node;
    Value fraction;

    /// All lanes share the nodes around `nominal_eta`, and may reach one step beyond them.
    IndexPosition(const Value& eta, float nominal_eta)
        : node(TablePosition::at(unit(nominal_eta), AlbedoTables::index_nodes).node) {
        using std::max, std::min;
        const Value place = min(unit(eta), 1.0F) * (AlbedoTables::index_nodes - 1.0F);
        fraction = min(max(place - static_cast<float>(node), -1.0F), 2.0F);
    }

private:
    /// An index and its reciprocal share a position.
    template <class Index>
    static Index unit(const Index& eta) {
        using std::max, std::sqrt;
        return sqrt(max(eta - 1.0F, 1.0F - eta) / ((eta + 1.0F) * AlbedoTables::highest_contrast));
    }
};

/// The curve between nodes of roughness and of index.
template <class Value>
class DielectricAlbedo {
public:
    DielectricAlbedo(const AlbedoTables::ByIndex& table, const RoughnessPosition& roughness,
                     const IndexPosition<Value>& index)
        : fraction_(index.fraction), lower_(&table[index.node]), roughness_(roughness) {}

    Value at(Vec3f w) const { return mix<Value>(curve(0).at(w), curve(1).at(w), fraction_); }
    Value mean() const { return mix<Value>(curve(0).mean(), curve(1).mean(), fraction_); }

private:
    RoughAlbedo curve(int step) const { return {lower_[step], roughness_}; }

    Value fraction_;
    const AlbedoTables::ByRoughness* lower_;
    RoughnessPosition roughness_;
};

}  // namespace balmer
