#include "card.hpp"

namespace balmer::gpu {

const std::span<const unsigned long long> kernel_image;

}  // namespace balmer::gpu
