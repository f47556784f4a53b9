#pragma once

#include <array>
#include <cstdint>

#include "balmer/geometry/segment.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

// A tree that a GPU walks, one ray to a thread. Like core code, it is plain data and functions.

/// A node, or with the `leaf` bit the first of a run of primitives.
struct BvhLink {
    static constexpr std::uint32_t leaf = 1U << 31, none = ~0U, out_of_instance = none - 1;
};

/// Four boxes in half a cache line. Each side of each is a byte, which counts steps from the
/// origin, and a word holds that side for all four.
struct alignas(16) WideNode {
    static constexpr int width = 4;
    Vec3f origin, step;
    std::array<std::uint32_t, 3> lower{}, upper{};
    std::array<std::uint32_t, width> children{};
};

struct alignas(16) BvhPrimitive {
    enum class Kind : std::uint16_t { triangle, revolved, instance };
    Vec3f corner;
    /// The object or the instance.
    std::uint32_t owner = 0;
    Vec3f to_second;
    /// The triangle or the revolved shape.
    std::uint32_t shape = 0;
    Vec3f to_third;
    Kind kind = Kind::triangle;
    bool is_last = false;
};

struct WideBvh {
    /// No group's tree is deeper.
    static constexpr int deepest = 32;
    std::span<const WideNode> nodes;
    std::span<const BvhPrimitive> primitives;
    /// A link for each group. The first group's tree holds the instances too.
    std::span<const std::uint32_t> roots;
};

/// One ray's way through the tree.
class BvhWalk {
public:
    /// Kept apart from the walk, which can then stay in registers.
    using Stack = std::array<std::uint32_t, 2 * (WideNode::width - 1) * WideBvh::deepest + 3>;

    BvhWalk(const Scene& scene, const WideBvh& bvh, const Segment& segment, Stack& stack)
        : scene_(scene), bvh_(bvh), segment_(segment), stack_(stack), reach_(segment.length) {
        aim(segment.origin, segment.direction);
    }

    /// Calls `meet(hit, reach)` for the surfaces within reach, nearer ones mostly first. It may
    /// shorten the reach, and ends the walk by returning true.
    template <class Meet>
    [[gnu::always_inline]] void run(Meet meet) {
        // A ray that has overflowed would enter every box.
        if (!(dot(abs(origin_) + abs(direction_), {1, 1, 1}) < 1e18F)) return;
        push(BvhLink::none);
        for (std::uint32_t link = bvh_.roots[0];;) {
            while (link < BvhLink::leaf) link = descend(bvh_.nodes[link]);
            if (link == BvhLink::none) return;
            if (link == BvhLink::out_of_instance) {
                instance_ = {};
                aim(segment_.origin, segment_.direction);
                link = pop();
                continue;
            }
            const BvhPrimitive primitive = bvh_.primitives[link - BvhLink::leaf];
            link = primitive.is_last ? pop() : link + 1;
            if (primitive.kind == BvhPrimitive::Kind::triangle) {
                if (meet_triangle(primitive, meet)) return;
            } else if (primitive.kind == BvhPrimitive::Kind::revolved) {
                if (meet_revolved(primitive, meet)) return;
            } else {
                push(link);
                link = enter({primitive.owner});
            }
        }
    }

private:
    struct Entry {
        float distance;
        std::uint32_t link;
    };

    void push(std::uint32_t link) { stack_[height_++] = link; }
    std::uint32_t pop() { return stack_[--height_]; }

    void aim(Vec3f origin, Vec3f direction) {
        origin_ = origin;
        direction_ = direction;
        const auto inverted = [](float x) {
            return 1 / std::copysign(std::max(std::abs(x), 1e-18F), x);
        };
        inverse_ = {inverted(direction.x), inverted(direction.y), inverted(direction.z)};
    }

    /// The direction keeps its scale, so distances mean the same inside.
    std::uint32_t enter(Id<Instance> id) {
        const Instance& instance = scene_.instances[id];
        const Transformf placement =
            instance.render_from_group.at(scene_.geometry.motion_keys, segment_.time);
        const Transformf back = inverse(placement);
        aim(back.vector(origin_ - placement.origin), back.vector(direction_));
        instance_ = id;
        push(BvhLink::out_of_instance);
        return bvh_.roots[instance.group.index];
    }

    /// Gives the nearest child that the ray enters, and stacks the others.
    [[gnu::always_inline]] std::uint32_t descend(const WideNode node) {
        const Vec3f start = (node.origin - origin_) * inverse_;
        const Vec3f step = node.step * inverse_;
        const auto entry = [&](int child) {
            float near = 0;
            float far = reach_;
            const auto clip = [&](std::uint32_t lower, std::uint32_t upper, float from, float by) {
                const auto at = [&](std::uint32_t sides) {
                    return from + by * static_cast<float>(sides >> 8 * child & 0xffU);
                };
                near = std::fmax(near, at(by < 0 ? upper : lower));
                far = std::fmin(far, at(by < 0 ? lower : upper));
            };
            clip(node.lower[0], node.upper[0], start.x, step.x);
            clip(node.lower[1], node.upper[1], start.y, step.y);
            clip(node.lower[2], node.upper[2], start.z, step.z);
            const std::uint32_t link = node.children[child];
            return Entry{
                near <= far * (1 + relative_error) && link != BvhLink::none ? near : infinity,
                link};
        };
        Entry a = entry(0), b = entry(1), c = entry(2), d = entry(3);
        const auto order = [](Entry& first, Entry& second) {
            if (second.distance < first.distance) std::swap(first, second);
        };
        order(a, b), order(c, d), order(a, c), order(b, d), order(b, c);
        if (d.distance < infinity) push(d.link);
        if (c.distance < infinity) push(c.link);
        if (b.distance < infinity) push(b.link);
        return a.distance < infinity ? a.link : pop();
    }

    template <class Meet>
    [[gnu::always_inline]] bool meet_triangle(const BvhPrimitive& triangle, Meet& meet) {
        // Neighbours overlap by a little, so that rays do not slip between them.
        constexpr float overlap = relative_error / 2;
        const Vec3f to_corner = triangle.corner - origin_;
        const Vec3f normal = cross(triangle.to_second, triangle.to_third);
        const Vec3f moment = cross(to_corner, direction_);
        const float scale = 1 / dot(normal, direction_);
        const float u = dot(moment, triangle.to_third) * scale;
        const float v = -dot(moment, triangle.to_second) * scale;
        const float distance = dot(normal, to_corner) * scale;
        return u > -overlap && v > -overlap && u + v < 1 + overlap && distance > 0 &&
               distance < reach_ &&
               meet(Hit{{triangle.owner}, instance_, {triangle.shape, {u, v, 0}}, distance},
                    reach_);
    }

    struct Crossing {
        Vec3f position;
        float distance = 0;
    };

    /// Out of line, since its doubles would cost every ray registers. A miss has no distance.
    [[gnu::noinline]] static Crossing crossing_of(const Revolved& shape, Vec3f origin,
                                                  Vec3f direction, float reach) {
        const std::optional<double> distance = intersect(shape, origin, direction, reach);
        if (!distance) return {};
        return {cast<float>(cast<double>(origin) + cast<double>(direction) * *distance),
                static_cast<float>(*distance)};
    }

    template <class Meet>
    [[gnu::always_inline]] bool meet_revolved(const BvhPrimitive& primitive, Meet& meet) {
        const Crossing crossing =
            crossing_of(scene_.geometry.revolved[{primitive.shape}], origin_, direction_, reach_);
        return crossing.distance > 0 &&
               meet(Hit{{primitive.owner}, instance_, {0, crossing.position}, crossing.distance},
                    reach_);
    }

    const Scene& scene_;
    const WideBvh& bvh_;
    const Segment& segment_;
    Stack& stack_;
    std::uint32_t height_ = 0;
    /// In the space of the instance, if it is in one.
    Vec3f origin_, direction_, inverse_;
    float reach_;
    Id<Instance> instance_;
};

[[gnu::always_inline]] inline Hit nearest_hit(const Scene& scene, const WideBvh& bvh,
                                              const Segment& segment) {
    BvhWalk::Stack stack;
    Hit nearest;
    BvhWalk(scene, bvh, segment, stack).run([&](const Hit& hit, float& reach) {
        nearest = hit;
        reach = hit.distance;
        return false;
    });
    return nearest;
}

}  // namespace balmer
