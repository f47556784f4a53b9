#pragma once

#include <functional>

#include "animation.hpp"

namespace balmer::import::gltf {

/// Where each node is at any frame, with all the file's animations playing.
class Hierarchy {
public:
    Hierarchy(Document& document, double frames_per_second);

    /// The nodes of the scene to show, each before its children.
    std::vector<std::size_t> shown_nodes() const;
    std::size_t top_of(std::size_t node) const { return nodes_[node].top; }

    bool moves(std::size_t node) const { return nodes_[node].mover != none; }
    /// It may be singular.
    Transformd world_from_node(std::size_t node, double frame) const;

    /// Keys that follow `adjust` of that. What it gives must not be singular, but may change hands.
    std::vector<model::Keyframe> keys_of(
        std::size_t node, const std::function<Transformd(const Transformd&)>& adjust) const;

    /// The weights of its morph targets, if the node or an animation sets them.
    const std::optional<Track>& weights_of(std::size_t node) const { return nodes_[node].weights; }

private:
    static constexpr std::size_t none = ~std::size_t{0};

    struct Pose {
        Track offset, rotation, scale;

        bool moves() const { return offset.moves() || rotation.moves() || scale.moves(); }
        Transformd at(double frame) const;
    };

    struct Node {
        Pose pose;
        /// Stands in for a pose that is not animated.
        std::optional<Transformd> matrix;
        std::optional<Track> weights;
        std::size_t parent = none, top = none, depth = 0;
        /// The nearest node whose own pose moves, from this one upwards.
        std::size_t mover = none;
        /// Into the world if there is none.
        Transformd mover_from_node;
    };

    static Node read_node(const Json& json);
    void add_animations(double frames_per_second);
    void link_nodes();
    void settle(std::size_t index);
    std::vector<std::size_t> descendants_of(std::vector<std::size_t> roots) const;
    std::size_t mover_above(std::size_t node) const;

    Document& document_;
    Json list_;
    std::vector<Node> nodes_;
};

}  // namespace balmer::import::gltf
