#pragma once

#include <cstdint>
#include <vector>

#include "balmer/geometry/revolved.hpp"

#include "embree.hpp"

namespace balmer {

struct RevolvedMember {
    const Revolved* shape;
    /// Its object's place in its group.
    std::uint32_t object;
};

using RevolvedSet = std::vector<RevolvedMember>;

/// The primitive id of a hit on a round shape. Such a hit has its object as the geometry id, and
/// its position in place of the normal.
inline constexpr std::uint32_t revolved_primitive = RTC_INVALID_GEOMETRY_ID - 1;

/// One Embree geometry for all the shapes. It keeps a pointer to their elements.
RTCGeometry revolved_geometry(RTCDevice device, RevolvedSet& shapes);

}  // namespace balmer
