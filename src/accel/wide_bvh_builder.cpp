#include "balmer/accel/wide_bvh_builder.hpp"

#include <algorithm>
#include <memory>
#include <new>

#include "embree.hpp"

namespace balmer {
namespace {

/// A node or a leaf, as Embree's builder leaves it.
struct Draft {
    static constexpr std::size_t largest_leaf = 4;
    /// For a leaf, its `children` are places in the list of primitives.
    WideNode node;
    std::array<const Draft*, WideNode::width> children{};
    std::size_t primitive_count = 0;
};

Bounds bounds_from(const RTCBounds& box) {
    return {{box.lower_x, box.lower_y, box.lower_z}, {box.upper_x, box.upper_y, box.upper_z}};
}

/// The boxes only grow, by enough to cover the rounding of a ray's test as well.
void quantise(WideNode& node, std::span<const RTCBounds* const> children) {
    Bounds whole;
    for (const RTCBounds* child : children) whole.add(bounds_from(*child));
    const Vec3f margin = (whole.size() + max(abs(whole.lower), abs(whole.upper))) * relative_error +
                         Vec3f{1e-30F, 1e-30F, 1e-30F};
    node.origin = whole.lower - margin * 2;
    node.step = (whole.size() + margin * 5) / 255;
    for (std::size_t child = 0; child < children.size(); ++child) {
        const Bounds box = bounds_from(*children[child]);
        for (int axis = 0; axis < 3; ++axis) {
            const auto steps_to = [&](double side) {
                return std::clamp((side - node.origin[axis]) / node.step[axis], 0.0, 255.0);
            };
            const double lower = std::floor(steps_to(double{box.lower[axis]} - margin[axis]));
            const double upper = std::ceil(steps_to(double{box.upper[axis]} + margin[axis]));
            node.lower[axis] |= static_cast<std::uint32_t>(lower) << 8 * child;
            node.upper[axis] |= static_cast<std::uint32_t>(upper) << 8 * child;
        }
    }
}

Draft* new_draft(RTCThreadLocalAllocator allocator) {
    void* room = rtcThreadLocalAlloc(allocator, sizeof(Draft), alignof(Draft));
    if (room == nullptr) throw std::bad_alloc();
    return new (room) Draft;
}

RTCBuildArguments arguments_for(RTCBVH bvh, std::span<RTCBuildPrimitive> boxes) {
    RTCBuildArguments arguments = rtcDefaultBuildArguments();
    arguments.maxBranchingFactor = WideNode::width;
    arguments.maxDepth = WideBvh::deepest;
    arguments.maxLeafSize = Draft::largest_leaf;
    arguments.bvh = bvh;
    arguments.primitives = boxes.data();
    arguments.primitiveCount = arguments.primitiveArrayCapacity = boxes.size();
    arguments.createNode = [](RTCThreadLocalAllocator allocator, unsigned, void*) -> void* {
        return new_draft(allocator);
    };
    arguments.setNodeChildren = [](void* draft, void** children, unsigned count, void*) {
        for (unsigned i = 0; i < count; ++i)
            static_cast<Draft*>(draft)->children[i] = static_cast<Draft*>(children[i]);
    };
    arguments.setNodeBounds = [](void* draft, const RTCBounds** bounds, unsigned count, void*) {
        quantise(static_cast<Draft*>(draft)->node, {bounds, count});
    };
    arguments.createLeaf = [](RTCThreadLocalAllocator allocator, const RTCBuildPrimitive* own,
                              std::size_t count, void*) -> void* {
        Draft* leaf = new_draft(allocator);
        leaf->primitive_count = count;
        leaf->node.children.fill(BvhLink::none);
        for (std::size_t i = 0; i < count; ++i) leaf->node.children[i] = own[i].primID;
        // Threads deal them in any order, which would decide between surfaces that coincide.
        std::ranges::sort(leaf->node.children);
        return leaf;
    };
    return arguments;
}

class WideBvhBuilder {
public:
    explicit WideBvhBuilder(const Scene& scene)
        : scene_(scene), group_bounds_(scene.groups.size()) {
        arrays_.roots.resize(scene.groups.size());
    }

    WideBvhArrays build() && {
        // The first comes last, since it holds instances of the others.
        for (std::uint32_t group = scene_.groups.size(); group-- > 0;) {
            primitives_.clear();
            boxes_.clear();
            const auto [first, count] = scene_.groups[{group}];
            for (std::uint32_t object = first; object < first + count; ++object) add_object(object);
            if (group == 0) add_instances();
            group_bounds_[group] = std::exchange(bounds_, {});
            arrays_.roots[group] = boxes_.empty() ? BvhLink::none : build_tree();
        }
        return std::move(arrays_);
    }

private:
    void add(const BvhPrimitive& primitive, const Bounds& box) {
        if (!is_finite(box.size())) return;
        boxes_.push_back({box.lower.x, box.lower.y, box.lower.z, 0, box.upper.x, box.upper.y,
                          box.upper.z, static_cast<unsigned>(primitives_.size())});
        primitives_.push_back(primitive);
        bounds_.add(box);
    }

    void add_object(std::uint32_t object) {
        const Geometry& geometry = scene_.geometry;
        match(
            scene_.objects[{object}].shape,
            [&](const Mesh& mesh) {
                for (std::uint32_t i = 0; i < mesh.triangle_count; ++i) {
                    const Triangle t = triangle_of(geometry.meshes, mesh, i);
                    add({t.a, object, t.b - t.a, i, t.c - t.a}, bounds_of(t));
                }
            },
            [&](Id<Revolved> id) {
                add({.owner = object, .shape = id.index, .kind = BvhPrimitive::Kind::revolved},
                    bounds_of(geometry.revolved[id]));
            });
    }

    /// Keys are blended linearly, so their boxes hold all that lies between them.
    void add_instances() {
        for (std::uint32_t i = 0; i < scene_.instances.size(); ++i) {
            const auto& [group, motion] = scene_.instances[{i}];
            Bounds box;
            for (const Transformf& key : motion.own(scene_.geometry.motion_keys))
                box.add(transformed(group_bounds_[group.index], key));
            add({.owner = i, .kind = BvhPrimitive::Kind::instance}, box);
        }
    }

    std::uint32_t build_tree() {
        const RTCBuildArguments arguments = arguments_for(bvh_.get(), boxes_);
        const auto* root = static_cast<const Draft*>(rtcBuildBVH(&arguments));
        check_embree(device_.get());
        if (root->primitive_count > 0) return place_leaf(*root);
        const std::uint32_t link = arrays_.nodes.size();
        arrays_.nodes.push_back(root->node);
        place_children(*root, link);
        return link;
    }

    std::uint32_t place_leaf(const Draft& leaf) {
        const std::uint32_t link = BvhLink::leaf | arrays_.primitives.size();
        for (std::size_t i = 0; i < leaf.primitive_count; ++i)
            arrays_.primitives.push_back(primitives_[leaf.node.children[i]]);
        arrays_.primitives.back().is_last = true;
        return link;
    }

    /// Siblings lie side by side, as a ray often wants more than one.
    void place_children(const Draft& parent, std::uint32_t index) {
        std::array<std::uint32_t, WideNode::width> links;
        for (int i = 0; i < WideNode::width; ++i) {
            const Draft* child = parent.children[i];
            if (child == nullptr) {
                links[i] = BvhLink::none;
            } else if (child->primitive_count > 0) {
                links[i] = place_leaf(*child);
            } else {
                links[i] = arrays_.nodes.size();
                arrays_.nodes.push_back(child->node);
            }
        }
        arrays_.nodes[index].children = links;
        for (int i = 0; i < WideNode::width; ++i) {
            if (links[i] < BvhLink::leaf) place_children(*parent.children[i], links[i]);
        }
    }

    const Scene& scene_;
    EmbreeDevice device_ = new_embree_device();
    std::unique_ptr<RTCBVHTy, decltype(&rtcReleaseBVH)> bvh_{rtcNewBVH(device_.get()),
                                                             rtcReleaseBVH};
    WideBvhArrays arrays_;
    std::vector<Bounds> group_bounds_;
    /// Of the group at hand.
    std::vector<BvhPrimitive> primitives_;
    std::vector<RTCBuildPrimitive> boxes_;
    Bounds bounds_;
};

}  // namespace

WideBvhArrays build_wide_bvh(const Scene& scene) { return WideBvhBuilder(scene).build(); }

}  // namespace balmer
