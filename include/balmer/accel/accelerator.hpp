#pragma once

#include <memory>
#include <span>

#include "balmer/geometry/segment.hpp"
#include "balmer/scene/scene.hpp"

namespace balmer {

class SurfaceScan;

/// Finds what rays hit, with Embree unless the scene is very simple. Any number of threads may
/// trace at once.
class Accelerator {
public:
    /// The scene's arrays are shared, not copied, so they must outlive this.
    explicit Accelerator(const Scene& scene);
    ~Accelerator();

    void intersect(std::span<const Segment> segments, std::span<Hit> hits) const;
    void test_shadows(std::span<const Segment> segments, std::span<bool> blocked) const;

private:
    struct Embree;
    std::unique_ptr<SurfaceScan> scan_;
    std::unique_ptr<Embree> embree_;
};

}  // namespace balmer
