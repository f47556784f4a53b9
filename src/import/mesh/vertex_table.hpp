#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <vector>

namespace balmer::import::mesh {

/// Numbers distinct vertices in order of first use. A key is a position's index, then whatever else
/// tells vertices apart.
template <std::size_t KeySize>
class VertexTable {
public:
    using Key = std::array<std::uint32_t, KeySize>;

    explicit VertexTable(std::size_t position_count) : newest_(position_count, none) {}

    std::uint32_t number(const Key& key) {
        std::uint32_t& newest = newest_[key[0]];
        int listed = 0;
        for (std::uint32_t i = newest; i != none; i = older_[i], ++listed) {
            if (keys_[i] == key) return i;
        }
        const auto fresh = static_cast<std::uint32_t>(keys_.size());
        older_.push_back(newest);
        if (listed < longest_list) {
            newest = fresh;
        } else if (const auto [entry, added] = crowded_.emplace(key, fresh); !added) {
            older_.pop_back();
            return entry->second;
        }
        keys_.push_back(key);
        return fresh;
    }

    const std::vector<Key>& keys() const { return keys_; }

private:
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    static constexpr int longest_list = 12;

    std::vector<Key> keys_;
    /// A short list of vertices for each position is quickest, and a tree takes the overflow from
    /// places like a cone's tip.
    std::vector<std::uint32_t> newest_, older_;
    std::map<Key, std::uint32_t> crowded_;
};

}  // namespace balmer::import::mesh
