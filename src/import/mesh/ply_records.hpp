#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include <fmt/core.h>

#include "ply_header.hpp"

// The two encodings of a PLY file's body. Each gives the values of one record after another,
// and `holds_float` tells if a float keeps all of a value.

namespace balmer::import::mesh {

/// Names a record, counting from 0 as the file's own indices do.
inline std::string record_name(const PlyElement& element, std::int64_t index) {
    return fmt::format("{} {} of {}", element.name, index, element.count);
}

/// A record is a line.
class TextRecords {
public:
    explicit TextRecords(ByteStream& stream) : stream_(stream), line_(stream.file(), 0, {}) {}

    void begin(const PlyElement& element, std::int64_t index) {
        const std::optional<Line> line = stream_.take_line();
        if (!line)
            throw InputError(element.where, "the file ends at " + record_name(element, index));
        line_ = *line;
    }

    double value(PlyType /*type*/) { return line_.any_number(); }
    static bool holds_float(PlyType /*type*/) { return false; }
    void end() { line_.expect_end(); }
    [[noreturn]] void fail(const std::string& cause) const { line_.fail(cause); }

private:
    ByteStream& stream_;
    Line line_;
};

template <std::endian ByteOrder>
class BinaryRecords {
public:
    explicit BinaryRecords(ByteStream& stream) : stream_(stream) {}

    void begin(const PlyElement& element, std::int64_t index) {
        element_ = &element;
        index_ = index;
    }

    [[gnu::always_inline]] double value(PlyType type) {
        switch (type) {
            case PlyType::int8:
                return take<std::int8_t>();
            case PlyType::uint8:
                return take<std::uint8_t>();
            case PlyType::int16:
                return take<std::int16_t>();
            case PlyType::uint16:
                return take<std::uint16_t>();
            case PlyType::int32:
                return take<std::int32_t>();
            case PlyType::uint32:
                return take<std::uint32_t>();
            case PlyType::float32:
                return take<float>();
            case PlyType::float64:
                break;
        }
        return take<double>();
    }

    static bool holds_float(PlyType type) { return type == PlyType::float32; }
    void end() {}

    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(stream_.file(), record_name(*element_, index_) + ": " + cause);
    }

private:
    [[noreturn]] void fail_cut_short() const { fail("the file ends here"); }

    template <class Stored>
    double take() {
        std::array<char, sizeof(Stored)> bytes;
        const char* stored = stream_.take(bytes.size());
        if (stored == nullptr) fail_cut_short();
        std::memcpy(bytes.data(), stored, bytes.size());
        if constexpr (ByteOrder != std::endian::native) std::ranges::reverse(bytes);
        return std::bit_cast<Stored>(bytes);
    }

    ByteStream& stream_;
    const PlyElement* element_ = nullptr;
    std::int64_t index_ = 0;
};

}  // namespace balmer::import::mesh
