#pragma once

#include <memory>
#include <vector>

#include "balmer/geometry/segment.hpp"
#include "balmer/scene/scene.hpp"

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

    /// The triangle that one half of a patch is, and the map to its own coordinates.
    struct Half {
        Id<Object> object;
        std::uint32_t triangle = 0;
        Corners<Vec2f> weights;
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
    std::vector<std::array<Half, 2>> halves_;
    std::vector<RoundShape> round_shapes_;
};

}  // namespace balmer
