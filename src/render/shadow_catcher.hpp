#pragma once

#include "enclosures.hpp"
#include "frame_tracer.hpp"

namespace balmer {

/// Renders the shadow catchers twice more, with the other objects and without, and compares the
/// two. Both use the same numbers, so their noise cancels where those objects change nothing.
class ShadowCatcher {
public:
    static bool is_needed_by(const Scene& scene);

    /// `scene` is the prepared one, as the frame's rounds trace it.
    ShadowCatcher(const PreparedScene& prepared, const Scene& scene,
                  const Accelerator& accelerator);

    /// Traces its own share of one of the frame's rounds.
    RenderCounts trace(const Round& round);

    /// Adds what multiplies the photograph, and darkens the alpha by it.
    void develop(image::Picture& picture, bool is_part) const;

    void transfer(Archive& archive) {
        for (View* view : {&with_others_, &alone_}) archive(view->film, view->tracer);
        archive(coverage_.surfaces);
    }

private:
    /// The catchers as the camera would see them if nothing else were in its way.
    struct View {
        View(const Scene& whole, const Accelerator& accelerator, const PixelRegion& region,
             bool has_others);

        Scene scene;
        std::vector<Object> objects;
        std::vector<LightSurroundings> surroundings;
        Film film;
        FrameTracer tracer;
    };

    View with_others_, alone_;
    /// Only for the share of each pixel that catchers cover.
    PassFilm coverage_;
};

}  // namespace balmer
