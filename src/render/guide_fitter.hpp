#pragma once

#include <vector>

#include "balmer/sampling/random_stream.hpp"
#include "balmer/transport/guided.hpp"

namespace balmer {

/// Noise that guided paths could lessen. With q of them per area of the outlet's map for each
/// camera path, it adds `moment` / (1 + q `lead.gain`) to the relative variance of one sample.
struct Evidence {
    Lead lead;
    float moment = 0;
};

/// What the guide is to be weighed against. Costs are in rays.
struct GuideBudget {
    /// Of one sample, from the light that guided paths cannot find.
    double other_variance = 0;
    double camera_path_cost = 1, guided_path_cost = 1;
    /// See `LightGuide::worth`.
    double worth = 1;
};

/// Finds the number and the spread of guided paths that make variance times cost least.
class GuideFitter {
public:
    /// The first guide explores: it sends paths from the local lights in all directions.
    explicit GuideFitter(const Scene& scene);

    /// Lasts until the next `fit`.
    const LightGuide& guide() const { return guide_; }

    /// The guide's paths that get as far as choosing a place, for each camera path.
    double accepted_per_pixel() const { return accepted_per_pixel_; }

    /// Blends in fresh evidence with this weight, and makes a new guide. Returns the variance of
    /// one sample that is to be expected with it.
    double fit(std::vector<Evidence> fresh, float weight, const GuideBudget& budget);

private:
    struct Leaf {
        std::uint32_t outlet = 0, node = 0;
        GuideSquare square;
        std::span<const Evidence> evidence;
        /// Paths per area, for each camera path.
        float density = 0;
    };

    void thin_evidence();
    void grow_trees();
    void grow(Leaf leaf, std::span<Evidence> evidence, int depth);
    float paths_into(const Leaf& leaf) const;
    double choose_densities(const GuideBudget& budget);
    void spread_among_siblings();
    void publish(float worth);

    LightGuide guide_;
    /// For each outlet, the chance that a path from its source goes through it.
    std::vector<float> breadths_;
    std::vector<Evidence> evidence_;
    std::uint32_t thinnings_ = 0;
    double accepted_per_pixel_ = 0;
    std::vector<Leaf> leaves_;

    std::vector<Outlet> outlets_;
    std::vector<GuideNode> nodes_;
    std::vector<GuideSquare> squares_;
    std::vector<float> leaf_shares_, source_shares_;
};

}  // namespace balmer
