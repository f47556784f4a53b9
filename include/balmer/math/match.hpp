#pragma once

#include <utility>
#include <variant>

namespace balmer {

template <class... Cases>
struct Overloads : Cases... {
    using Cases::operator()...;
};

/// Calls the case that takes the variant's alternative. Argument-dependent lookup finds `visit`, so
/// this serves std::variant and boost::variant2 without core code including Boost.
template <class Variant, class... Cases>
constexpr decltype(auto) match(Variant&& variant, Cases&&... cases) {
    return visit(Overloads<std::decay_t<Cases>...>{std::forward<Cases>(cases)...},
                 std::forward<Variant>(variant));
}

/// Past 11 alternatives g++ visits through a table of functions, which stops inlining.
template <class Variant>
inline constexpr bool is_core_variant =
    std::variant_size_v<Variant> <= 11 && std::is_trivially_copyable_v<Variant>;

}  // namespace balmer
