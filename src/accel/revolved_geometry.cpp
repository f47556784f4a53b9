#include "revolved_geometry.hpp"

namespace balmer {
namespace {

template <class Arguments>
const RevolvedMember& member_of(const Arguments* arguments) {
    return static_cast<const RevolvedMember*>(arguments->geometryUserPtr)[arguments->primID];
}

/// Calls `on_hit` with the lane, distance and position of each ray that meets the shape.
template <class Arguments, class OnHit>
void for_each_hit(const Arguments* arguments, RTCRayN* rays, OnHit on_hit) {
    const Revolved& shape = *member_of(arguments).shape;
    const unsigned n = arguments->N;
    for (unsigned i = 0; i < n; ++i) {
        if (arguments->valid[i] == 0) continue;
        const Vec3f origin{RTCRayN_org_x(rays, n, i), RTCRayN_org_y(rays, n, i),
                           RTCRayN_org_z(rays, n, i)};
        const Vec3f direction{RTCRayN_dir_x(rays, n, i), RTCRayN_dir_y(rays, n, i),
                              RTCRayN_dir_z(rays, n, i)};
        if (const auto distance = intersect(shape, origin, direction, RTCRayN_tfar(rays, n, i))) {
            on_hit(i, static_cast<float>(*distance),
                   cast<float>(cast<double>(origin) + cast<double>(direction) * *distance));
        }
    }
}

void bound(const RTCBoundsFunctionArguments* arguments) {
    const Bounds b = bounds_of(*member_of(arguments).shape);
    *arguments->bounds_o = {b.lower.x, b.lower.y, b.lower.z, 0, b.upper.x, b.upper.y, b.upper.z, 0};
}

void find_hits(const RTCIntersectFunctionNArguments* arguments) {
    const unsigned n = arguments->N;
    RTCRayN* rays = RTCRayHitN_RayN(arguments->rayhit, n);
    RTCHitN* hits = RTCRayHitN_HitN(arguments->rayhit, n);
    for_each_hit(arguments, rays, [&](unsigned i, float distance, Vec3f position) {
        RTCRayN_tfar(rays, n, i) = distance;
        RTCHitN_Ng_x(hits, n, i) = position.x;
        RTCHitN_Ng_y(hits, n, i) = position.y;
        RTCHitN_Ng_z(hits, n, i) = position.z;
        RTCHitN_primID(hits, n, i) = revolved_primitive;
        RTCHitN_geomID(hits, n, i) = member_of(arguments).object;
        RTCHitN_instID(hits, n, i, 0) = arguments->context->instID[0];
    });
}

void find_blockers(const RTCOccludedFunctionNArguments* arguments) {
    for_each_hit(arguments, arguments->ray,
                 [&](unsigned i, float /*distance*/, Vec3f /*position*/) {
                     RTCRayN_tfar(arguments->ray, arguments->N, i) = -infinity;
                 });
}

}  // namespace

RTCGeometry revolved_geometry(RTCDevice device, RevolvedSet& shapes) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_USER);
    rtcSetGeometryUserPrimitiveCount(geometry, shapes.size());
    rtcSetGeometryUserData(geometry, shapes.data());
    rtcSetGeometryBoundsFunction(geometry, bound, nullptr);
    rtcSetGeometryIntersectFunction(geometry, find_hits);
    rtcSetGeometryOccludedFunction(geometry, find_blockers);
    return geometry;
}

}  // namespace balmer
