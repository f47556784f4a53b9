#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace balmer {

/// An index into the array of one kind of thing. By default it refers to nothing.
template <class Kind>
struct Id {
    static constexpr std::uint32_t none = ~std::uint32_t{0};
    std::uint32_t index = none;

    constexpr explicit operator bool() const { return index != none; }
    friend constexpr bool operator==(const Id&, const Id&) = default;
};

/// A view of an array that only its own kind of id can index.
template <class Kind>
struct Table : std::span<const Kind> {
    using std::span<const Kind>::span;

    constexpr const Kind& operator[](Id<Kind> id) const { return this->data()[id.index]; }
};

template <class Kind>
Id<Kind> append(std::vector<Kind>& items, std::type_identity_t<Kind> item) {
    items.push_back(std::move(item));
    return {static_cast<std::uint32_t>(items.size() - 1)};
}

}  // namespace balmer
