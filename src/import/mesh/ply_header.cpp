#include "ply_header.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "balmer/import/polygons.hpp"
#include "balmer/support/words.hpp"

namespace balmer::import::mesh {
namespace {

PlyType to_type(std::string_view word, const Line& line) {
    // Each type has two names. Both runs are in the order of PlyType.
    static const std::array<std::string, 16> names{
        "char", "uchar", "short", "ushort", "int",   "uint",   "float",   "double",
        "int8", "uint8", "int16", "uint16", "int32", "uint32", "float32", "float64"};
    const auto found = std::ranges::find(names, word);
    if (found == names.end()) line.fail(unknown_word("type", word, names));
    return static_cast<PlyType>((found - names.begin()) % (names.size() / 2));
}

std::optional<std::endian> read_format(Line& line) {
    static const std::array<std::string, 3> names{"ascii", "binary_little_endian",
                                                  "binary_big_endian"};
    const std::string_view word = line.word();
    if (word == names[0]) return std::nullopt;
    if (word == names[1]) return std::endian::little;
    if (word == names[2]) return std::endian::big;
    line.fail(unknown_word("format", word, names));
}

PlyElement read_element(Line& line, std::uint64_t most_bytes) {
    PlyElement element{.name = lower_case(line.word()), .count = line.integer()};
    element.where = line.where();
    if (element.count < 0 || element.count > most_elements) {
        line.fail(fmt::format("the count must be from 0 to {}", most_elements));
    }
    if (static_cast<std::uint64_t>(element.count) > most_bytes) {
        line.fail("the file is too short to hold this many");
    }
    line.expect_end();
    return element;
}

PlyProperty read_property(Line& line) {
    PlyProperty property;
    std::string_view word = line.word();
    if (word == "list") {
        property.length_type = to_type(line.word(), line);
        word = line.word();
    }
    property.type = to_type(word, line);
    property.name = lower_case(line.name());
    if (property.name.empty()) line.fail("the property has no name");
    property.where = line.where();
    return property;
}

bool starts_as_ply(ByteStream& stream) {
    const auto take_three = [&] {
        const char* bytes = stream.take(3);
        return bytes != nullptr ? lower_case({bytes, 3}) : "";
    };
    const std::string start = take_three();
    return (start == "\xEF\xBB\xBF" ? take_three() : start) == "ply";
}

}  // namespace

PlyHeader read_ply_header(ByteStream& stream) {
    if (!starts_as_ply(stream)) {
        throw InputError(stream.file(), "not a PLY file: it does not start with \"ply\"");
    }
    PlyHeader header;
    bool has_format = false;
    while (std::optional<Line> line = stream.take_line()) {
        const std::string_view keyword = line->word();
        if (keyword == "end_header") {
            if (!has_format) line->fail("the header has no format line");
            return header;
        }
        if (keyword == "format") {
            header.byte_order = read_format(*line);
            has_format = true;
        } else if (keyword == "element") {
            header.elements.push_back(read_element(*line, stream.most_bytes()));
        } else if (keyword == "property") {
            if (header.elements.empty()) line->fail("a property comes before any element");
            header.elements.back().properties.push_back(read_property(*line));
        } else if (keyword != "comment" && keyword != "obj_info") {
            line->fail("expected format, element, property, comment or end_header, found " +
                       quoted_word(keyword));
        }
    }
    throw InputError(stream.file(),
                     "the file ends before end_header; lines must end in LF or CRLF");
}

}  // namespace balmer::import::mesh
