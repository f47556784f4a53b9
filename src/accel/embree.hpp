#pragma once

// Embree's device, and the parts of its interface that differ by version or by instruction set.

#include <array>
#include <cstddef>
#include <memory>
#include <new>
#include <stdexcept>
#include <string>

#if __has_include(<embree4/rtcore.h>)
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace balmer {

using EmbreeDevice = std::unique_ptr<RTCDeviceTy, decltype(&rtcReleaseDevice)>;

#ifdef __SANITIZE_THREAD__
/// ThreadSanitizer cannot see how Embree's own threads are ordered, and they would call our code.
inline constexpr const char* embree_settings = "threads=1";
#else
inline constexpr const char* embree_settings = nullptr;
#endif

inline EmbreeDevice new_embree_device() {
    return {rtcNewDevice(embree_settings), rtcReleaseDevice};
}

inline void check_embree(RTCDevice device) {
    const RTCError error = rtcGetDeviceError(device);
    if (error == RTC_ERROR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (error != RTC_ERROR_NONE)
        throw std::runtime_error("Embree failed with error " + std::to_string(error));
}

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
