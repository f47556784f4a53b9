#pragma once

#include "delivery.hpp"
#include "render_request.hpp"
#include "safekeeping.hpp"

namespace balmer::cli {

/// Loads the scene and stages it, with the request's film.
model::Scene scene_to_render(const Arguments& arguments, const RenderRequest& request,
                             Delivery& delivery);

/// Gets one frame, or a part of one, into its files: from nothing, from a checkpoint, or from a
/// finished picture that is to have more samples.
class FrameJob {
public:
    /// `delivery` has adjusted the scene, and `of_scene` is the scene's identity. The job does not
    /// refer to the scene afterwards. `pictures` is null if no other frame needs them.
    FrameJob(const Arguments& arguments, const RenderRequest& request, const Delivery& delivery,
             const model::Scene& scene, Identity of_scene, DecodedPictures* pictures = nullptr);

    void run();

private:
    Identity identity_of_checkpoint() const;
    std::optional<image::Picture> finished_picture() const;
    void choose_start();
    bool is_enough(const image::Picture& finished) const;
    RenderResult trace();
    void complete(RenderResult& result);

    const Arguments& arguments_;
    const RenderRequest& request_;
    const Delivery& delivery_;
    RenderOptions options_;
    /// Of all the parts together.
    std::uint32_t total_samples_;
    PreparedScene prepared_;
    /// What the frame's parts and regions share.
    Identity identity_;
    Safekeeping safekeeping_;
    /// The finished picture that gets more samples.
    std::optional<image::Picture> earlier_;
};

}  // namespace balmer::cli
