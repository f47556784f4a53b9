#include "json_figures.hpp"

#include <fmt/core.h>

namespace balmer::cli {

double rounded(double value) {
    return std::abs(value) < 1e-9 ? 0 : std::stod(fmt::format("{:.6g}", value));
}

Json json_of(Vec3d v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

}  // namespace balmer::cli
