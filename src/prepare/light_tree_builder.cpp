#include "light_tree_builder.hpp"

#include <algorithm>
#include <numeric>

#include "balmer/light/emitter_point.hpp"

namespace balmer {
namespace {

/// Where one light or several lie, and which way they shine; see `LightNode`.
struct Extent {
    Bounds bounds;
    /// Zero, with a spread of 1, for all ways.
    Vec3f axis;
    float spread = 1, focus = 1;
    float intensity = 0;
    /// Whether it lies in one plane square to the axis.
    bool is_flat = false;
    Vec3f point;
    std::uint32_t light = 0;
    BeamCore<float> core;
};

Bounds bounds_of(const AreaLight& light, const Geometry& geometry) {
    const Bounds at_rest = match(
        light.shape,
        [&](const Mesh& mesh) {
            return bounds_of(triangle_of(geometry.meshes, mesh, light.triangle));
        },
        [&](Id<Revolved> id) { return bounds_of(geometry.revolved[id]); });
    Bounds bounds = at_rest;
    for (const Transformf& key : light.motion.own(geometry.motion_keys))
        bounds.add(transformed(at_rest, key));
    return bounds;
}

Extent extent_of(const LocalLight& light, const Geometry& geometry, double flux) {
    const EmitterPoint emitter = sample_emitter(light, geometry, 0, {0.5F, 0.5F});
    const Vec3f position = emitter.point.position;
    const Beam& beam = emitter.beam;
    const auto all_ways = [&](const Bounds& bounds) {
        return Extent{.bounds = bounds, .intensity = static_cast<float>(flux / (4 * pi))};
    };
    const auto flat = [&](const Bounds& bounds) {
        if (beam.kind == Beam::Kind::two_sided) return all_ways(bounds);
        Extent extent{bounds, beam.axis, 0, 1, static_cast<float>(flux / pi), true, position};
        if (beam.pattern != nullptr) extent.core = beam.pattern->core;
        return extent;
    };
    const auto cone = [&](const auto& /*point_like*/) {
        if (beam.cap >= 1) return all_ways({position, position});
        // A margin keeps rounding from shutting out the rim of a narrow beam.
        const float cap = std::min(beam.cap + 1e-5F, 1.0F);
        return Extent{{position, position},
                      beam.axis,
                      cap - 1,
                      4 / cap,
                      static_cast<float>(flux / beam.size()),
                      true,
                      position};
    };
    return match(
        light, [&](const TriangleLight& triangle) { return flat(triangle.bounds()); },
        [&](const SphereLight& sphere) { return all_ways(bounds_of(sphere.surface, geometry)); },
        [&](const AreaLight& area) {
            const auto* id = std::get_if<Id<Revolved>>(&area.shape);
            const bool is_flat =
                id == nullptr || std::holds_alternative<Disc>(geometry.revolved[*id].profile);
            const Bounds bounds = bounds_of(area, geometry);
            return is_flat && !area.motion ? flat(bounds) : all_ways(bounds);
        },
        [&](const PointLight& point) { return cone(point); },
        [&](const SpotLight& spot) { return cone(spot); },
        [&](const PictureLight& picture) { return cone(picture); },
        [&](const PointLuminaire& luminaire) {
            return luminaire.beam->shines_upwards ? all_ways({position, position})
                                                  : flat({position, position});
        });
}

/// The mean of the lights' beams, widened by how far their axes stray.
BeamCore<float> core_of(std::span<const Extent> extents, float spread) {
    float total = 0;
    float in_cores = 0;
    float caps = 0;
    for (const Extent& extent : extents) {
        total += extent.intensity;
        in_cores += extent.intensity * extent.core.share;
        caps += extent.intensity * extent.core.share * extent.core.cap;
    }
    if (in_cores == 0) return {};
    return {caps / in_cores + square(spread) / 2, in_cores / total};
}

Extent merged(std::span<const Extent> extents) {
    if (extents.size() == 1) return extents.front();
    Extent all{.spread = 0};
    Vec3f axes;
    for (const Extent& extent : extents) {
        all.bounds.add(extent.bounds);
        // A narrow beam is taken as spread over its hemisphere.
        all.intensity += extent.intensity * std::min(4 / extent.focus, 1.0F);
        axes += extent.axis;
    }
    all.axis = length_squared(axes) > 1e-6F ? normalize(axes) : Vec3f{};
    for (const Extent& extent : extents) {
        all.spread = std::max(all.spread, extent.spread == 1 ? 2 : length(extent.axis - all.axis));
    }
    if (all.spread >= 1 || all.axis == Vec3f{}) {
        all.axis = {};
        all.spread = 1;
    } else {
        all.core = core_of(extents, all.spread);
    }
    return all;
}

/// Parts the lights at the middle of their longest side, or by the way that they face if that
/// differs more. Lopsided cuts give way to even ones, so the tree stays shallow.
std::size_t halve(std::span<Extent> extents) {
    Bounds centres;
    Bounds axes;
    for (const Extent& extent : extents) {
        centres.add(extent.bounds.centre());
        axes.add(extent.axis);
    }
    const bool by_axis = max_component(axes.size()) > 1.5F;
    const Bounds& range = by_axis ? axes : centres;
    const int side = largest_axis(range.size());
    const auto key = [&](const Extent& extent) {
        return (by_axis ? extent.axis : extent.bounds.centre())[side];
    };
    const std::size_t middle =
        std::partition(extents.begin(), extents.end(),
                       [&](const Extent& e) { return key(e) < range.centre()[side]; }) -
        extents.begin();
    if (std::min(middle, extents.size() - middle) > extents.size() / 32) return middle;
    std::ranges::nth_element(extents, extents.begin() + std::ssize(extents) / 2, {}, key);
    return extents.size() / 2;
}

/// Keeps halving the part in which a choice matters most: the brightest and widest.
std::vector<std::span<Extent>> children_of(std::span<Extent> extents) {
    const auto urgency = [](std::span<const Extent> part) {
        if (part.size() == 1) return -1.0;
        const Extent all = merged(part);
        return std::sqrt(all.intensity) * length(all.bounds.size()) * std::sqrt(part.size());
    };
    std::vector<std::span<Extent>> parts{extents};
    std::vector<double> urgencies{0};
    while (parts.size() < std::min<std::size_t>(LightNode::width, extents.size())) {
        const std::size_t chosen = std::ranges::max_element(urgencies) - urgencies.begin();
        const std::span<Extent> whole = parts[chosen];
        const std::size_t middle = halve(whole);
        parts[chosen] = whole.first(middle);
        urgencies[chosen] = urgency(parts[chosen]);
        parts.push_back(whole.subspan(middle));
        urgencies.push_back(urgency(parts.back()));
    }
    return parts;
}

LightNode node_of(const std::vector<Extent>& children) {
    const auto lanes = [&](auto value_of) {
        Spectrum::Lanes values{};
        std::transform(children.begin(), children.end(), values.begin(), value_of);
        return Spectrum(values);
    };
    const auto vectors = [&](auto vector_of) {
        const auto along = [&](int axis) {
            return lanes([&](const Extent& e) { return vector_of(e)[axis]; });
        };
        return LightNode::PerChild{along(0), along(1), along(2)};
    };
    const auto half_size = [](const Extent& e) { return e.bounds.size() / 2; };
    return {.centre = vectors([](const Extent& e) { return e.bounds.centre(); }),
            .half_size = vectors(half_size),
            .radius = lanes([&](const Extent& e) { return length(half_size(e)); }),
            .axis = vectors([](const Extent& e) { return e.axis; }),
            .depth = lanes([&](const Extent& e) {
                return e.is_flat ? dot(e.axis, e.bounds.centre() - e.point)
                                 : dot(abs(e.axis), half_size(e));
            }),
            .spread = lanes([](const Extent& e) { return e.spread; }),
            .focus = lanes([](const Extent& e) { return e.focus; }),
            .intensity = lanes([](const Extent& e) { return e.intensity; }),
            .has_cores =
                std::ranges::any_of(children, [](const Extent& e) { return e.core.share > 0; }),
            // An unused lane's cap is kept from zero, as it divides.
            .core = {max(lanes([](const Extent& e) { return e.core.cap; }), 1e-6F),
                     lanes([](const Extent& e) { return e.core.share; })}};
}

Id<LightNode> add_node(SceneArrays& arrays, std::span<Extent> extents, TreePlace place) {
    const std::vector<std::span<Extent>> parts = children_of(extents);
    std::vector<Extent> children(parts.size());
    std::ranges::transform(parts, children.begin(), merged);
    const Id<LightNode> id = append(arrays.light_nodes, node_of(children));
    arrays.light_nodes[id.index].child_count = children.size();
    arrays.node_places.push_back(place);
    for (std::uint32_t i = 0; i < parts.size(); ++i) {
        const bool is_leaf = parts[i].size() == 1;
        if (is_leaf) arrays.light_places[children[i].light] = {id, i};
        const std::uint32_t child = is_leaf ? children[i].light | LightNode::leaf
                                            : add_node(arrays, parts[i], {id, i}).index;
        arrays.light_nodes[id.index].children[i] = child;
    }
    return id;
}

}  // namespace

void build_light_tree(SceneArrays& arrays, std::span<const double> fluxes) {
    const double total = std::accumulate(fluxes.begin(), fluxes.end(), 0.0);
    std::vector<Extent> extents;
    for (std::uint32_t i = 0; i < fluxes.size(); ++i) {
        if (!(fluxes[i] > 0)) continue;
        // The floor keeps a faint light's rating from rounding to zero.
        extents.push_back(extent_of(arrays.local_lights[i], arrays.geometry(),
                                    std::max(fluxes[i] / total, 1e-15)));
        extents.back().light = i;
    }
    arrays.light_places.resize(fluxes.size());
    if (extents.size() == 1) arrays.only_light = extents.front().light;
    if (extents.size() > 1) add_node(arrays, extents, {});
}

}  // namespace balmer
