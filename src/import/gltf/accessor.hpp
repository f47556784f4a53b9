#pragma once

#include <cstdint>
#include <span>

#include "document.hpp"

namespace balmer::import::gltf {

/// Rising row numbers, or none for every row.
using Rows = std::span<const std::uint32_t>;

/// A typed table in a buffer, whose bounds are checked before anything is allocated.
class Accessor {
public:
    /// `types` lists those that are allowed, such as "VEC3".
    Accessor(Document& document, const Json& index, std::initializer_list<std::string_view> types);

    std::size_t count() const { return count_; }
    /// How many numbers a row holds.
    std::size_t width() const { return width_; }
    /// Throws unless it has this many rows.
    const Accessor& with_count(std::size_t count) const;

    /// Row after row, all finite.
    std::vector<float> floats(Rows rows = {}) const;
    /// Each must be below `end`.
    std::vector<std::uint32_t> indices(std::size_t end, Rows rows = {}) const;

private:
    /// Rows as they are stored.
    struct Run {
        const char* start = nullptr;
        std::size_t stride = 0;
    };

    Run run_of(const Json& source, std::size_t count, std::size_t row_size) const;
    template <class Value>
    std::vector<Value> read(Rows rows) const;
    template <class Stored, class Value>
    void fill(std::vector<Value>& values, Rows rows) const;

    Document& document_;
    Json json_;
    std::size_t count_, width_ = 0;
};

template <class T = float>
Vec3<T> triple_at(std::span<const float> values, std::size_t first) {
    return {values[first], values[first + 1], values[first + 2]};
}

/// From sixteen numbers, column by column.
template <class Number>
Transformd matrix_at(const Number* m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

}  // namespace balmer::import::gltf
