#pragma once

#include <optional>

#include "balmer/image/picture.hpp"

#include "canvas.hpp"

namespace balmer::preview {

/// Turns light into the colours on the screen, as a PNG of it would have them, or into false ones.
class Darkroom {
public:
    /// An automatic exposure is then held, so that a change of light shows.
    void brighten(double more_stops);
    /// Goes back to the scene's exposure, or to an automatic one.
    void release() { chosen_ = std::nullopt; }
    void toggle_false_colour() { is_false_colour_ = !is_false_colour_; }

    /// The picture has a record of its white balance.
    Swatch develop(const image::Picture& picture);

    // These are of the last picture.

    /// The factor on its pixels.
    double gain() const;
    /// As `film.exposure` has it.
    double stops() const { return std::log2(gain() / white_luminance_.value_or(1)); }
    bool is_automatic() const { return !chosen_ && !white_luminance_; }
    /// In cd/m², if it was in false colour.
    const std::optional<image::ColourScale>& scale() const { return scale_; }

private:
    Swatch false_colours_of(image::Picture picture);

    /// The pixel value that 1 cd/m² is to give.
    std::optional<double> chosen_;
    std::optional<double> white_luminance_;
    double own_gain_ = 1;
    bool is_false_colour_ = false;
    std::optional<image::ColourScale> scale_;
};

}  // namespace balmer::preview
