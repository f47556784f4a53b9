#pragma once

#include <algorithm>

#include "balmer/spectrum/cie.hpp"

namespace balmer {

/// The length of a table with an entry at each nm of the visible range.
inline constexpr int visible_nm_count = static_cast<int>(visible_to_nm - visible_from_nm) + 1;

/// Reads such a table of colours: linear between its entries, and 0 outside them.
template <class Table>
Vec3d between_visible_nm(const Table& table, double wavelength_nm) {
    const double position = wavelength_nm - visible_from_nm;
    if (!(position >= 0 && position <= visible_nm_count - 1)) return {};
    const int below = std::min(static_cast<int>(position), visible_nm_count - 2);
    return mix(cast<double>(table[below]), cast<double>(table[below + 1]), position - below);
}

}  // namespace balmer
