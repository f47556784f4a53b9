#pragma once

#include "delivery.hpp"
#include "render_request.hpp"

namespace balmer::cli {

/// Gets one frame into its files with the Whitted tracer or the rasteriser. `delivery` has adjusted
/// the scene. `pictures` is null if no other frame needs them.
void take_quick_look(const RenderRequest& request, const Delivery& delivery,
                     const model::Scene& scene, DecodedPictures* pictures);

}  // namespace balmer::cli
