#pragma once

#include <cstdint>
#include <vector>

#include "balmer/image/picture.hpp"

namespace balmer::image {

/// The automatic exposure that the frames of an animation share.
inline constexpr const char* held_exposure_attribute = "balmer/heldExposure";

/// The sRGB curve, from 0 to 1.
double srgb_encoded(double linear);

/// The factor on a picture's pixels that shows it well, whatever its units.
double automatic_exposure(const Picture& picture);

/// From exposed linear Rec.709, of any size and perhaps out of gamut, to linear values in [0, 1].
Vec3f tone_curve(Vec3f colour);

/// The pixels times `exposure`, through the tone curve, as dithered 8-bit sRGB triples. A
/// picture that is for display already skips the curve, and one of levels skips it all.
std::vector<std::uint8_t> tone_map(const Picture& picture, double exposure);

}  // namespace balmer::image
