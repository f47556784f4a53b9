#pragma once

#include "balmer/prepare/camera_view.hpp"
#include "balmer/quick/raster.hpp"

#include "canvas.hpp"

namespace balmer::preview {

/// Rasterises views, with as many pixels as the machine can draw while keeping up with a drag.
class Sketcher {
public:
    /// With no more pixels than the view or the screen has.
    Swatch draw(const quick::Rasteriser& rasteriser, const CameraView& view, Vec2i on_screen);

private:
    double affordable_pixels_ = 250'000;
};

}  // namespace balmer::preview
