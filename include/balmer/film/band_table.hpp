#pragma once

#include <vector>

#include "balmer/film/light_layout.hpp"
#include "balmer/image/spectral_bands.hpp"

namespace balmer {

/// The storage behind `BandShares`.
class BandTable {
public:
    BandTable() = default;
    BandTable(const image::BandLayout& layout, std::span<const WavelengthSet> sets);

    BandShares shares() const { return {shares_, starts_}; }

private:
    std::vector<BandShares::Share> shares_;
    std::vector<std::uint32_t> starts_{0};
};

}  // namespace balmer
