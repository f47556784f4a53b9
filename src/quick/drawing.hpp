#pragma once

#include "clusters.hpp"
#include "headlight.hpp"
#include "z_buffer.hpp"

namespace balmer::quick {

/// Finds what each pixel of one viewpoint sees, with a z-buffer. Triangles are filled by their edge
/// functions. Round shapes are solved at each pixel of their boxes, and so have no facets.
class Drawing {
public:
    /// `holes` tells where surfaces are cut out.
    Drawing(const Scene& scene, const Clusters& clusters, const Headlight& holes,
            const Viewpoint& viewpoint);

    /// Of one row of the region. Any number of threads may read at once.
    void read_row(int y, std::span<Hit> hits) const;

private:
    struct Round {
        PixelBox box;
        std::uint32_t label = 0;
    };

    /// A run of clusters in one place, and what comes of it on the screen.
    struct Task {
        const Clusters::Run* run = nullptr;
        Id<Instance> instance;
        PixelBox box;
        std::vector<ScreenTriangle> triangles;
        std::vector<Round> rounds;
    };

    Transformd render_from_group(Id<Instance> instance) const;
    /// A fragment's label is its cluster's number and its triangle's place there.
    const Cluster& cluster_of(std::uint32_t label) const {
        return clusters_.all[label / Cluster::most_triangles];
    }
    Hit hit_of(std::uint32_t label, Id<Instance> instance) const;
    ClipTriangle in_clip_space(const Hit& hit, const Transformd& clip_from_group) const;
    CameraRay ray_through(Vec2i pixel) const;
    bool is_hole(const Hit& hit) const;

    void carry_out(std::span<Task> tasks, bool is_first);
    void project(Task& task) const;
    void fill(const Task& task, int top, int bottom);
    void fill_round(const Round& round, Id<Instance> instance);

    const Scene& scene_;
    const Clusters& clusters_;
    const Headlight& holes_;
    const Viewpoint& viewpoint_;
    Screen screen_;
    ZBuffer buffer_;
};

}  // namespace balmer::quick
