#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "byte_stream.hpp"

namespace balmer::import::mesh {

enum class PlyType { int8, uint8, int16, uint16, int32, uint32, float32, float64 };

struct PlyProperty {
    std::string name;
    PlyType type{};
    /// Only a list has one.
    std::optional<PlyType> length_type;
    SourceLocation where;
};

struct PlyElement {
    std::string name;
    std::int64_t count = 0;
    std::vector<PlyProperty> properties;
    SourceLocation where;
};

struct PlyHeader {
    /// None for ASCII.
    std::optional<std::endian> byte_order;
    std::vector<PlyElement> elements;
};

/// Leaves the stream at the first record. The counts are checked against the size of the file.
PlyHeader read_ply_header(ByteStream& stream);

}  // namespace balmer::import::mesh
