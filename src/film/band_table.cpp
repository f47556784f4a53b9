#include "balmer/film/band_table.hpp"

namespace balmer {
namespace {

/// How much of a bin falls to a band, with all places in band widths from that band's centre.
double share_of_bin(double from, double to) {
    if (from == to) return std::max(1 - std::abs(from), 0.0);
    return std::max(std::min(to, 0.5) - std::max(from, -0.5), 0.0) / (to - from);
}

}  // namespace

BandTable::BandTable(const image::BandLayout& layout, std::span<const WavelengthSet> sets) {
    for (const WavelengthSet& set : sets) {
        for (std::uint16_t lane = 0; lane < wavelength_count; ++lane) {
            const double from = (set.start_nm[lane] - layout.first_centre_nm) / layout.width_nm;
            const double to = from + set.width_nm[lane] / layout.width_nm;
            const int last = std::min(static_cast<int>(std::ceil(to)), layout.count - 1);
            for (int band = std::max(static_cast<int>(std::floor(from)), 0); band <= last; ++band) {
                const double gain =
                    share_of_bin(from - band, to - band) / (wavelength_count * layout.width_nm);
                if (gain > 0)
                    shares_.push_back(
                        {lane, static_cast<std::uint16_t>(band), static_cast<float>(gain)});
            }
        }
        starts_.push_back(shares_.size());
    }
}

}  // namespace balmer
