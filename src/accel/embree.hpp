#pragma once

// The parts of Embree's interface that differ by version or by instruction set.

#include <array>
#include <cstddef>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace balmer {

#ifdef __AVX512F__
inline constexpr std::size_t packet_width = 16;
using RayPacket = RTCRay16;
using HitPacket = RTCRayHit16;
inline constexpr auto rtc_intersect = rtcIntersect16;
inline constexpr auto rtc_occluded = rtcOccluded16;
#else
inline constexpr std::size_t packet_width = 8;
using RayPacket = RTCRay8;
using HitPacket = RTCRayHit8;
inline constexpr auto rtc_intersect = rtcIntersect8;
inline constexpr auto rtc_occluded = rtcOccluded8;
#endif

struct alignas(packet_width * sizeof(int)) PacketMask {
    std::array<int, packet_width> lanes;
};

#if RTC_VERSION_MAJOR >= 4

inline void intersect_packet(RTCScene scene, const PacketMask& valid, HitPacket& packet) {
    rtc_intersect(valid.lanes.data(), scene, &packet, nullptr);
}

inline void occlude_packet(RTCScene scene, const PacketMask& valid, RayPacket& packet) {
    rtc_occluded(valid.lanes.data(), scene, &packet, nullptr);
}

#else

inline void intersect_packet(RTCScene scene, const PacketMask& valid, HitPacket& packet) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtc_intersect(valid.lanes.data(), scene, &context, &packet);
}

inline void occlude_packet(RTCScene scene, const PacketMask& valid, RayPacket& packet) {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    rtc_occluded(valid.lanes.data(), scene, &context, &packet);
}

#endif

}  // namespace balmer
