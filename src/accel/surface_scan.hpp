#pragma once

#include <memory>
#include <vector>

#include "balmer/geometry/segment.hpp"
#include "balmer/scene/scene.hpp"

#include "triangle_pair.hpp"

namespace balmer {

/// Tests every ray against every surface. That has no branches and keeps all SIMD lanes busy, so in
/// a plain room or a table-top experiment it is several times quicker than walking a tree.
class SurfaceScan {
public:
    /// Nothing if a tree would be quicker.
    static std::unique_ptr<SurfaceScan> of(const Scene& scene);

    void intersect(std::span<const Segment> segments, std::span<Hit> hits) const;
    void test_shadows(std::span<const Segment> segments, std::span<bool> blocked) const;

private:
    struct Rays;

    /// A triangle, or two that make a parallelogram.
    struct Patch {
        Vec3f corner, normal;
        /// Their products with an offset from the corner give its place along the two sides.
        Vec3f u_axis, v_axis;
        /// 1 for a triangle and 0 for a parallelogram.
        float taper = 1;
    };

    struct Source {
        Id<Object> object;
        TrianglePair triangles;
    };

    struct RoundShape {
        const Revolved* shape = nullptr;
        Id<Object> object;
        /// Of a ball round it.
        Vec3f centre;
        float radius = 0;
    };

    void add(const MeshArrays& arrays, const Mesh& mesh, Id<Object> object);
    void scan(Rays& rays) const;
    Hit hit_of(const Rays& rays, std::size_t i) const;

    std::vector<Patch> patches_;
    std::vector<Source> sources_;
    std::vector<RoundShape> round_shapes_;
};

}  // namespace balmer
