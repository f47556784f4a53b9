#pragma once

#include <array>
#include <numeric>
#include <span>
#include <vector>

namespace balmer {

/// The film's pixels are dealt into this many bands, which threads fill at once.
inline constexpr std::uint32_t band_count = 64;

/// Things that have a `pixel`, by band, and in their first order within each.
template <class Item>
class Banded {
public:
    Banded() = default;

    explicit Banded(std::span<const Item> items) : items_(items.size()) {
        const auto band_of = [](const Item& item) { return item.pixel / 64 % band_count; };
        for (const Item& item : items) ++ends_[band_of(item)];
        std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), 0U);
        for (const Item& item : items) items_[ends_[band_of(item)]++] = item;
    }

    std::span<const Item> band(std::uint32_t index) const {
        return {items_.data() + (index > 0 ? ends_[index - 1] : 0), items_.data() + ends_[index]};
    }

private:
    std::vector<Item> items_;
    std::array<std::uint32_t, band_count> ends_{};
};

}  // namespace balmer
