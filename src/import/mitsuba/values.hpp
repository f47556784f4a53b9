#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "context.hpp"
#include "plugin.hpp"

namespace balmer::import::mitsuba {

/// An XML element, with every $name replaced.
struct Element {
    std::string_view tag;
    std::vector<std::pair<std::string_view, std::string>> attributes;
    SourceLocation where;

    const std::string* find(std::string_view name) const;
    const std::string& require(std::string_view name) const;
    /// Empty if it is absent.
    std::string optional(std::string_view name) const;
    /// Throws if it has any other attribute.
    void allow(std::initializer_list<std::string_view> names) const;
};

/// They are parted by blanks, commas or colons.
std::vector<double> numbers_in(std::string_view text, const SourceLocation& where);

/// Of an element that holds no others, such as `<float>`.
Property::Value read_value(const Element& element, Context& context);

/// Of one element within a `<transform>`.
Transformd read_step(const Element& element);

}  // namespace balmer::import::mitsuba
