#include "balmer/accel/accelerator.hpp"

#include <algorithm>
#include <cstring>
#include <new>
#include <vector>

#include <tbb/parallel_for.h>

#include "embree.hpp"
#include "revolved_geometry.hpp"
#include "surface_scan.hpp"

namespace balmer {
namespace {

/// Embree owns the geometry from here on.
void attach(RTCScene scene, RTCGeometry geometry, std::uint32_t id) {
    rtcCommitGeometry(geometry);
    rtcAttachGeometryByID(scene, geometry, id);
    rtcReleaseGeometry(geometry);
}

std::vector<TrianglePair> pairs_of(std::span<const TriangleIndices> triangles) {
    std::vector<TrianglePair> pairs;
    pairs.reserve(triangles.size() / 2 + 1);
    for (std::uint32_t i = 0; i < triangles.size(); i = pairs.back().next())
        pairs.push_back(TrianglePair::at(triangles, i));
    return pairs;
}

/// It is of quads if there are pairs.
RTCGeometry mesh_geometry(RTCDevice device, const MeshArrays& arrays, const Mesh& mesh,
                          std::span<const TrianglePair> pairs) {
    RTCGeometry geometry =
        rtcNewGeometry(device, pairs.empty() ? RTC_GEOMETRY_TYPE_TRIANGLE : RTC_GEOMETRY_TYPE_QUAD);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                               &arrays.positions[mesh.first_position], 0, sizeof(Vec3f),
                               mesh.vertex_count);
    const std::span<const TriangleIndices> triangles = triangles_of(arrays, mesh);
    if (pairs.empty()) {
        rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3,
                                   triangles.data(), 0, sizeof(TriangleIndices), triangles.size());
        return geometry;
    }
    using Quad = std::array<std::uint32_t, 4>;
    auto* quads = static_cast<Quad*>(rtcSetNewGeometryBuffer(
        geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT4, sizeof(Quad), pairs.size()));
    if (quads == nullptr) throw std::bad_alloc();
    std::ranges::transform(pairs, quads,
                           [&](const TrianglePair& pair) { return pair.corners(triangles); });
    return geometry;
}

RTCGeometry instance_geometry(RTCDevice device, RTCScene group, std::span<const Transformf> keys) {
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, group);
    rtcSetGeometryTimeStepCount(geometry, keys.size());
    for (std::size_t step = 0; step < keys.size(); ++step) {
        rtcSetGeometryTransform(geometry, step, RTC_FORMAT_FLOAT3X4_COLUMN_MAJOR, &keys[step]);
    }
    return geometry;
}

/// Fills a packet, and marks which of its lanes are in use.
void load(std::span<const Segment> segments, RayPacket& rays, PacketMask& valid) {
    for (std::size_t lane = 0; lane < packet_width; ++lane) {
        const Segment& segment = segments[std::min(lane, segments.size() - 1)];
        valid.lanes[lane] = lane < segments.size() ? -1 : 0;
        rays.org_x[lane] = segment.origin.x;
        rays.org_y[lane] = segment.origin.y;
        rays.org_z[lane] = segment.origin.z;
        rays.dir_x[lane] = segment.direction.x;
        rays.dir_y[lane] = segment.direction.y;
        rays.dir_z[lane] = segment.direction.z;
        rays.time[lane] = segment.time;
        rays.tnear[lane] = 0;
        rays.tfar[lane] = segment.length;
        rays.mask[lane] = ~0U;
        rays.flags[lane] = 0;
    }
    // Embree may abort on a ray that has overflowed, and the whole render would be lost with it.
    for (std::size_t lane = 0; lane < packet_width; ++lane) {
        const float size = std::abs(rays.org_x[lane]) + std::abs(rays.org_y[lane]) +
                           std::abs(rays.org_z[lane]) +
                           std::abs(rays.dir_x[lane] + rays.dir_y[lane] + rays.dir_z[lane]);
        valid.lanes[lane] &= -(int{size < 1e18F} & int{rays.tfar[lane] >= 0});
    }
}

}  // namespace

/// Each group is an Embree scene in which a mesh's id is its object's place in the group. The next
/// id goes to all the round shapes together, and in the first group instances take those after it.
struct Accelerator::Embree {
    const Scene& scene;
    EmbreeDevice device = new_embree_device();
    std::vector<RTCScene> groups;
    std::vector<RevolvedSet> revolved;
    /// For each object; empty unless Embree has it as quads.
    std::vector<std::vector<TrianglePair>> pairs;

    explicit Embree(const Scene& source)
        : scene(source),
          groups(scene.groups.size()),
          revolved(scene.groups.size()),
          pairs(scene.objects.size()) {}
    Embree(const Embree&) = delete;
    Embree& operator=(const Embree&) = delete;
    ~Embree() {
        for (RTCScene group : groups) {
            if (group != nullptr) rtcReleaseScene(group);
        }
    }

    std::uint32_t first_instance_id() const { return scene.groups.front().object_count + 1; }

    void check() const { check_embree(device.get()); }

    /// Embree makes a tree for each kind of primitive, so all of a group's meshes go one way.
    /// Returns the number of primitives.
    std::size_t pair_triangles(const Group& group) {
        const auto own = std::span(pairs).subspan(group.first_object, group.object_count);
        std::size_t triangle_count = 0;
        std::size_t pair_count = 0;
        for (std::uint32_t i = 0; i < group.object_count; ++i) {
            const Mesh* mesh = std::get_if<Mesh>(&scene.objects[{group.first_object + i}].shape);
            if (mesh == nullptr) continue;
            own[i] = pairs_of(triangles_of(scene.geometry.meshes, *mesh));
            triangle_count += mesh->triangle_count;
            pair_count += own[i].size();
        }
        if (3 * pair_count <= 2 * triangle_count) return pair_count;
        for (std::vector<TrianglePair>& unwanted : own) unwanted = std::vector<TrianglePair>();
        return triangle_count;
    }

    void add_objects(std::uint32_t index) {
        const Group& group = scene.groups[{index}];
        groups[index] = rtcNewScene(device.get());
        // A compact tree saves a third of the memory or more, and its rays take a quarter longer.
        constexpr std::size_t most_in_quick_tree = 6'000'000;
        if (pair_triangles(group) > most_in_quick_tree)
            rtcSetSceneFlags(groups[index], RTC_SCENE_FLAG_COMPACT);
        for (std::uint32_t i = 0; i < group.object_count; ++i) {
            match(
                scene.objects[{group.first_object + i}].shape,
                [&](const Mesh& mesh) {
                    attach(groups[index],
                           mesh_geometry(device.get(), scene.geometry.meshes, mesh,
                                         pairs[group.first_object + i]),
                           i);
                },
                [&](Id<Revolved> id) {
                    revolved[index].push_back({&scene.geometry.revolved[id], i});
                });
        }
        if (!revolved[index].empty()) {
            attach(groups[index], revolved_geometry(device.get(), revolved[index]),
                   group.object_count);
        }
    }

    void build() {
        check();
        tbb::parallel_for(std::size_t{1}, groups.size(), [&](std::size_t index) {
            add_objects(index);
            rtcCommitScene(groups[index]);
            check();
        });
        add_objects(0);
        std::uint32_t id = first_instance_id();
        for (const Instance& instance : scene.instances) {
            const auto keys = instance.render_from_group.own(scene.geometry.motion_keys);
            attach(groups[0], instance_geometry(device.get(), groups[instance.group.index], keys),
                   id++);
        }
        rtcCommitScene(groups[0]);
        check();
    }

    Hit hit_in(const HitPacket& packet, std::size_t lane) const {
        const auto& found = packet.hit;
        if (found.geomID[lane] == RTC_INVALID_GEOMETRY_ID) return {};
        Hit hit{.object = {found.geomID[lane]}, .distance = packet.ray.tfar[lane]};
        if (found.instID[0][lane] != RTC_INVALID_GEOMETRY_ID) {
            hit.instance = {found.instID[0][lane] - first_instance_id()};
            hit.object.index += scene.groups[scene.instances[hit.instance].group].first_object;
        }
        const std::uint32_t primitive = found.primID[lane];
        const std::vector<TrianglePair>& quads = pairs[hit.object.index];
        if (primitive == revolved_primitive) {
            hit.location = {0, {found.Ng_x[lane], found.Ng_y[lane], found.Ng_z[lane]}};
        } else if (quads.empty()) {
            hit.location = {primitive, {found.u[lane], found.v[lane], 0}};
        } else {
            hit.location = quads[primitive].location_of({found.u[lane], found.v[lane]});
        }
        return hit;
    }
};

Accelerator::Accelerator(const Scene& scene) : scan_(SurfaceScan::of(scene)) {
    if (scan_) return;
    embree_ = std::make_unique<Embree>(scene);
    embree_->build();
}

Accelerator::~Accelerator() = default;

void Accelerator::intersect(std::span<const Segment> segments, std::span<Hit> hits) const {
    if (scan_) return scan_->intersect(segments, hits);
    for (std::size_t first = 0; first < segments.size(); first += packet_width) {
        const std::size_t count = std::min(packet_width, segments.size() - first);
        HitPacket packet;
        PacketMask valid;
        load(segments.subspan(first, count), packet.ray, valid);
        std::ranges::fill(packet.hit.geomID, RTC_INVALID_GEOMETRY_ID);
        std::ranges::fill(packet.hit.instID[0], RTC_INVALID_GEOMETRY_ID);
        intersect_packet(embree_->groups[0], valid, packet);
        for (std::size_t lane = 0; lane < count; ++lane) {
            hits[first + lane] = embree_->hit_in(packet, lane);
        }
    }
}

void Accelerator::test_shadows(std::span<const Segment> segments, std::span<bool> blocked) const {
    if (scan_) return scan_->test_shadows(segments, blocked);
    for (std::size_t first = 0; first < segments.size(); first += packet_width) {
        const std::size_t count = std::min(packet_width, segments.size() - first);
        RayPacket packet;
        PacketMask valid;
        load(segments.subspan(first, count), packet, valid);
        occlude_packet(embree_->groups[0], valid, packet);
        for (std::size_t lane = 0; lane < count; ++lane)
            blocked[first + lane] = packet.tfar[lane] < 0;
    }
}

}  // namespace balmer
