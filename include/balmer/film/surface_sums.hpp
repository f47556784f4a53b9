#pragma once

#include "balmer/film/cryptomatte.hpp"
#include "balmer/film/passes.hpp"
#include "balmer/prepare/prepared_scene.hpp"

namespace balmer {

/// What camera paths first meet, weighed as their light is. Each list has a sum for every pixel of
/// the frame, or is empty if it is not wanted.
struct SurfaceSums {
    SurfaceSums(const PreparedScene& prepared, const Passes& passes);

    bool is_wanted() const { return !weights.empty(); }

    float alpha_at(std::size_t pixel) const {
        return weights[pixel] != 0 ? std::clamp(1 - holes[pixel] / weights[pixel], 0.0F, 1.0F) : 0;
    }

    void develop(image::Picture& picture) const;

    void transfer(Archive& archive) {
        archive(weights, holes, normals, albedos, path_counts);
        if (cryptomatte) archive(*cryptomatte);
    }

    /// Of all paths. These round as a cover's do, so a pixel that is wholly covered gives
    /// exactly 1.
    std::vector<float> weights;
    /// Of the paths that end in a hole of the picture, by how much of them gets there.
    std::vector<float> holes;
    std::vector<Vec3f> normals, albedos;
    std::vector<std::uint64_t> path_counts;
    std::optional<Cryptomatte> cryptomatte;
    std::vector<WavelengthSet> daylit_sets;
};

}  // namespace balmer
