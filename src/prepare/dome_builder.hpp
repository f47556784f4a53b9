#pragma once

#include "balmer/model/sky.hpp"

#include "scene_arrays.hpp"
#include "spectrum_store.hpp"

namespace balmer {

/// All of a sky but its sun's disc.
DomeSky add_dome(const model::Sky& sky, const Framef& frame, SceneArrays& arrays,
                 SpectrumStore& spectra);

}  // namespace balmer
