#pragma once

#include "balmer/render/render.hpp"

#include "round.hpp"
#include "tile_effort.hpp"

namespace balmer {

/// Traces a round's camera paths into `tile`, in an order that depends on nothing else.
RenderCounts trace_tile(const Round& round, TileEffort::Share share, Film& tile,
                        std::vector<LedSplat>& leads);

}  // namespace balmer
