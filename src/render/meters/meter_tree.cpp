#include "meter_tree.hpp"

namespace balmer {

MeterTree::MeterTree(std::span<const PlacedMeter> meters, std::span<const std::uint32_t> chosen,
                     float reach) {
    std::vector<std::uint32_t> members;
    for (const std::uint32_t i : chosen) {
        if (meters[i].kind != MeterKind::luminance) members.push_back(i);
    }
    if (!members.empty()) add_nodes(meters, members, reach);
}

void MeterTree::add_nodes(std::span<const PlacedMeter> meters, std::span<std::uint32_t> members,
                          float reach) {
    Bounds bounds;
    for (const std::uint32_t member : members) bounds.add(meters[member].position);
    const std::size_t own = nodes_.size();
    const Vec3f margin{reach, reach, reach};
    nodes_.push_back({{bounds.lower - margin, bounds.upper + margin}, 0, members.front()});
    if (members.size() > 1) {
        const int axis = largest_axis(bounds.size());
        const std::size_t half = members.size() / 2;
        std::ranges::nth_element(members, members.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](std::uint32_t i) { return meters[i].position[axis]; });
        add_nodes(meters, members.first(half), reach);
        add_nodes(meters, members.subspan(half), reach);
    }
    nodes_[own].next = nodes_.size();
}

}  // namespace balmer
