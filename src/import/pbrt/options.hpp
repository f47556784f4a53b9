#pragma once

#include "context.hpp"
#include "statement.hpp"
#include "transforms.hpp"

namespace balmer::import::pbrt {

/// The statements before WorldBegin, starting as pbrt's defaults. The last of each sort counts.
struct Options {
    Statement camera{"perspective", {}};
    Statement film{"rgb", {}};
    Statement filter{"gaussian", {}};
    Statement sampler{"zsobol", {}};
    Statement integrator{"volpath", {}};
    CurrentTransform world_from_camera;
    model::MediumId camera_medium;
};

/// Sets the scene's camera, film and render settings.
void apply_options(Options& options, Context& context);

/// Reads what follows `Option`, and refuses the settings that change the picture.
void read_global_option(Tokens& tokens);

}  // namespace balmer::import::pbrt
