#pragma once

#include "balmer/scene/scene.hpp"

namespace balmer::gpu {

/// Textures and mixes call themselves, so the compiler cannot tell how much stack a thread needs.
std::size_t stack_bytes_for(const Scene& scene);

}  // namespace balmer::gpu
