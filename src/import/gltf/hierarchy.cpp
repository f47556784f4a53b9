#include "hierarchy.hpp"

#include <algorithm>
#include <array>
#include <set>

#include <fmt/core.h>

#include "keyframes.hpp"

namespace balmer::import::gltf {

Transformd Hierarchy::Pose::at(double frame) const {
    std::array<double, 3> by{}, factors{};
    std::array<double, 4> quaternion{};
    offset.read(frame, by);
    rotation.read(frame, quaternion);
    scale.read(frame, factors);
    return compose(by, quaternion, factors);
}

Hierarchy::Hierarchy(Document& document, double frames_per_second)
    : document_(document), list_(document["nodes"]) {
    for (std::size_t i = 0; i < list_.size(); ++i) {
        document.spend(sizeof(Node) / sizeof(float), list_);
        nodes_.push_back(read_node(list_.item(i)));
    }
    add_animations(frames_per_second);
    link_nodes();
}

Hierarchy::Node Hierarchy::read_node(const Json& json) {
    Node node{{Track(json["translation"].numbers_or({0, 0, 0})),
               Track(json["rotation"].numbers_or({0, 0, 0, 1})),
               Track(json["scale"].numbers_or({1, 1, 1}))}};
    if (const Json matrix = json["matrix"])
        node.matrix = matrix_at(matrix.numbers_or(std::vector<double>(16)).data());
    if (const Json weights = json["weights"])
        node.weights.emplace(weights.numbers_or(std::vector<double>(weights.size())));
    return node;
}

void Hierarchy::add_animations(double frames_per_second) {
    std::set<std::pair<std::size_t, std::string_view>> driven;
    const auto add_channel = [&](const Json& target, const Json& sampler) {
        const std::size_t index = target["node"].index_in(list_);
        const std::string_view path = target["path"].text();
        if (!driven.emplace(index, path).second)
            return document_.warn("where several animations drive one thing, only the first plays");
        Node& node = nodes_[index];
        if (path == "weights") {
            const Json mesh = list_.item(index)["mesh"].pick_from(document_["meshes"]);
            node.weights.emplace(document_, sampler, mesh["primitives"].item(0)["targets"].size(),
                                 false, frames_per_second);
            return;
        }
        if (path != "translation" && path != "rotation" && path != "scale")
            target["path"].fail("must be translation, rotation, scale or weights");
        Track& track = path == "translation" ? node.pose.offset
                       : path == "rotation"  ? node.pose.rotation
                                             : node.pose.scale;
        track = Track(document_, sampler, track.width(), path == "rotation", frames_per_second);
        node.matrix.reset();
    };
    for (const Json& animation : document_["animations"].items()) {
        for (const Json& channel : animation["channels"].items()) {
            if (channel["target"]["node"])
                add_channel(channel["target"], channel["sampler"].pick_from(animation["samplers"]));
        }
    }
}

/// A node has one parent at most, so no scene is larger than its list of nodes.
void Hierarchy::link_nodes() {
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        for (const Json& child : list_.item(i)["children"].items()) {
            if (std::exchange(nodes_[child.index_in(list_)].parent, i) != none)
                child.fail(fmt::format("is node {}, which has a parent already", child.whole()));
        }
    }
    std::vector<std::size_t> roots;
    for (std::size_t i = 0; i < nodes_.size(); ++i) {
        if (nodes_[i].parent == none) roots.push_back(i);
    }
    for (const std::size_t index : descendants_of(roots)) settle(index);
    const auto unreached = std::ranges::find(nodes_, none, &Node::top);
    if (unreached != nodes_.end())
        list_.item(unreached - nodes_.begin()).fail("lies in or under a cycle of children");
}

void Hierarchy::settle(std::size_t index) {
    constexpr std::size_t deepest = 4096;
    Node& node = nodes_[index];
    node.top = index;
    if (node.parent != none) {
        const Node& parent = nodes_[node.parent];
        node.top = parent.top;
        node.depth = parent.depth + 1;
        node.mover = parent.mover;
        node.mover_from_node = parent.mover_from_node;
    }
    if (node.depth > deepest) list_.item(index).fail(fmt::format("lies over {} deep", deepest));
    if (node.pose.moves()) {
        node.mover = index;
        node.mover_from_node = {};
    } else {
        node.mover_from_node = node.mover_from_node * node.matrix.value_or(node.pose.at(0));
    }
}

std::vector<std::size_t> Hierarchy::descendants_of(std::vector<std::size_t> roots) const {
    std::vector<std::size_t> order, waiting = std::move(roots);
    std::ranges::reverse(waiting);
    std::vector<bool> is_listed(nodes_.size());
    while (!waiting.empty()) {
        const std::size_t index = waiting.back();
        waiting.pop_back();
        if (is_listed[index]) continue;
        is_listed[index] = true;
        order.push_back(index);
        const Json children = list_.item(index)["children"];
        for (std::size_t i = children.size(); i-- > 0;) waiting.push_back(children.item(i).whole());
    }
    return order;
}

std::vector<std::size_t> Hierarchy::shown_nodes() const {
    const Json scenes = document_["scenes"], chosen = document_["scene"];
    std::vector<std::size_t> roots;
    if (scenes.size() == 0) {
        for (const Node& node : nodes_) roots.push_back(node.top);
    } else {
        const Json scene = chosen ? chosen.pick_from(scenes) : scenes.item(0);
        for (const Json& root : scene["nodes"].items()) roots.push_back(root.index_in(list_));
    }
    return descendants_of(std::move(roots));
}

std::size_t Hierarchy::mover_above(std::size_t node) const {
    return nodes_[node].parent == none ? none : nodes_[nodes_[node].parent].mover;
}

Transformd Hierarchy::world_from_node(std::size_t node, double frame) const {
    Transformd result = nodes_[node].mover_from_node;
    for (std::size_t mover = nodes_[node].mover; mover != none; mover = mover_above(mover)) {
        document_.spend(4, list_);
        result = nodes_[mover].pose.at(frame) * result;
        if (const std::size_t parent = nodes_[mover].parent; parent != none)
            result = nodes_[parent].mover_from_node * result;
    }
    for (const Vec3d column : {result.x, result.y, result.z, result.origin}) {
        if (!(length(column) < 1e30)) list_.item(node).fail("has a transform that is too large");
    }
    return result;
}

std::vector<model::Keyframe> Hierarchy::keys_of(
    std::size_t node, const std::function<Transformd(const Transformd&)>& adjust) const {
    std::vector<double> breaks;
    for (std::size_t mover = nodes_[node].mover; mover != none; mover = mover_above(mover)) {
        const Pose& pose = nodes_[mover].pose;
        for (const Track* track : {&pose.offset, &pose.rotation, &pose.scale}) {
            document_.spend(track->key_count(), list_.item(node));
            track->add_breaks(breaks);
        }
    }
    if (breaks.empty()) breaks.push_back(0);
    return fit_keys(std::move(breaks), [&](double frame) {
        document_.spend(sizeof(model::Keyframe) / sizeof(float), list_.item(node));
        return adjust(world_from_node(node, frame));
    });
}

}  // namespace balmer::import::gltf
