#pragma once

#include "balmer/accel/accelerator.hpp"
#include "balmer/quick/quick_look.hpp"

#include "shader.hpp"

namespace balmer::quick {

/// What one ray and all that follow from it have found.
struct Gathered {
    Spectrum light = 0.0F;
    /// The share that found nothing: a hole in the picture or, for a probe, the sky.
    float missing = 0;
};

/// Whitted 1980, "An Improved Illumination Model for Shaded Display". Rays are traced a generation
/// at a time, so that they fill packets. Each thread needs its own.
class WhittedTracer {
public:
    /// A probe finds only scattered light: it sees neither lamps nor the sky.
    enum class Start : std::uint8_t { camera, probe };

    WhittedTracer(const Scene& scene, const Accelerator& accelerator, const Recursion& recursion);

    /// `u` chooses among many lights.
    void add(const Segment& segment, float u);
    /// Gives a result for each ray added since the last call, in order.
    std::span<const Gathered> trace(const Shader& shader, Start start);

    std::uint64_t ray_count() const { return ray_count_; }

private:
    struct Branch {
        Spectrum weight = 1.0F;
        std::uint32_t root = 0;
        float u = 0;
        RayKinds kind = rays::camera;
        /// What lies behind it: reflections and refractions, holes, and places where rays parted.
        int depth = 0, layers = 0, forks = 0;
    };

    template <class Load>
    struct Queue {
        std::vector<Segment> segments;
        std::vector<Load> loads;

        void push(const Segment& segment, const Load& load) {
            segments.push_back(segment);
            loads.push_back(load);
        }
        void clear() {
            segments.clear();
            loads.clear();
        }
    };

    struct Shadow {
        Spectrum light;
        std::uint32_t root = 0;
    };

    void escape(const Branch& branch, Vec3f direction);
    void arrive(Branch& branch, const Hit& hit, Vec3f direction);
    void light(const Branch& branch, const Spot& spot, const Finish& finish);
    void branch_out(const Branch& branch, const Spot& spot, const Finish& finish);
    void test_shadows(Queue<Shadow>& shadows);
    void filter_shadows(Queue<Shadow>& shadows);

    const Scene& scene_;
    const Accelerator& accelerator_;
    Recursion recursion_;
    const Shader* shader_ = nullptr;
    Start start_ = Start::camera;
    Queue<Branch> current_, next_;
    /// Rays to the same light go together.
    std::array<Queue<Shadow>, 16> shadows_;
    std::vector<Hit> hits_, shadow_hits_;
    std::vector<Incidence> lights_;
    std::vector<Gathered> results_;
    std::uint64_t ray_count_ = 0;
};

}  // namespace balmer::quick
