#pragma once

#include <array>
#include <optional>

#include "balmer/model/film.hpp"

namespace balmer::study {

model::Observer cie_1964_observer();

/// A camera's red, green and blue responses to equal power at each wavelength.
using Sensitivities = std::array<model::Spectrum, 3>;

/// A camera with the matrix that best gives the XYZ of the 99 TM-30 samples under D65, and D65's
/// own exactly. Nothing unless the three curves are independent in visible light.
std::optional<model::Observer> calibrated_camera(const Sensitivities& camera);

/// One whose pixels are the camera's own channels, with a green of 1 for 1 cd/m² of D65.
model::Observer raw_camera(const Sensitivities& camera);

}  // namespace balmer::study
