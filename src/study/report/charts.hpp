#pragma once

#include <span>

#include "balmer/model/luminaire.hpp"
#include "balmer/study/light_spectrum.hpp"

#include "html.hpp"

namespace balmer::study::report {

/// SVG path data for straight lines through the points.
Html path_through(std::span<const Vec2d> points);

/// Nothing if there is no light. Without a unit, it is scaled to a peak of 1.
Html spectrum_chart(const LightSpectrum& light, std::string_view unit, const Html& caption);

/// The planes C0-C180 and C90-C270.
Html polar_chart(const model::Photometry& photometry);

const char* intensity_unit(const model::Photometry& photometry);

}  // namespace balmer::study::report
