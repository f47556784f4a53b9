#include "serialized.hpp"

#include <algorithm>
#include <bit>
#include <fstream>

#include <fmt/core.h>
#include <zlib.h>

#include "balmer/import/polygons.hpp"
#include "balmer/import/vocabulary.hpp"

namespace balmer::import::mitsuba {
namespace {

static_assert(std::endian::native == std::endian::little, "the format is little-endian");

class BinaryFile {
public:
    explicit BinaryFile(const std::filesystem::path& path)
        : where_(whole_file(path)),
          stream_(path, std::ios::binary | std::ios::ate),
          size_(stream_.tellg()) {
        stream_.seekg(0);
    }

    std::int64_t size() const { return size_; }
    std::int64_t bytes_left() { return size_ - stream_.tellg(); }
    void seek(std::int64_t offset) { stream_.seekg(offset); }

    void read(void* target, std::size_t bytes) {
        if (!stream_.read(static_cast<char*>(target), static_cast<std::streamsize>(bytes)))
            fail("the file is cut short");
    }

    [[noreturn]] void fail(const std::string& cause) const { throw InputError(where_, cause); }

private:
    SourceLocation where_;
    std::ifstream stream_;
    std::int64_t size_;
};

/// The zlib stream that starts where a file stands.
class Inflater {
public:
    explicit Inflater(BinaryFile& file) : file_(file) {
        if (inflateInit(&stream_) != Z_OK) throw std::bad_alloc();
    }
    Inflater(const Inflater&) = delete;
    Inflater& operator=(const Inflater&) = delete;
    ~Inflater() { inflateEnd(&stream_); }

    void read(void* target, std::size_t bytes) {
        stream_.next_out = static_cast<Bytef*>(target);
        stream_.avail_out = static_cast<uInt>(bytes);
        while (stream_.avail_out > 0) {
            if (stream_.avail_in == 0) {
                stream_.avail_in = std::min(file_.bytes_left(), std::ssize(buffer_));
                stream_.next_in = buffer_.data();
                file_.read(buffer_.data(), stream_.avail_in);
            }
            const int status = inflate(&stream_, Z_NO_FLUSH);
            if (status != Z_OK && !(status == Z_STREAM_END && stream_.avail_out == 0))
                file_.fail("the mesh is cut short or corrupt");
        }
    }

private:
    BinaryFile& file_;
    z_stream stream_{};
    std::array<Bytef, 1 << 14> buffer_{};
};

template <class Value, class Source>
Value take(Source& source) {
    Value value{};
    source.read(&value, sizeof value);
    return value;
}

/// Memory grows with what is really there, whatever `count` claims.
template <class Value, class Source>
std::vector<Value> take_many(Source& source, std::size_t count) {
    constexpr std::size_t chunk = 1 << 16;
    std::vector<Value> values;
    while (values.size() < count) {
        const std::size_t start = values.size();
        values.resize(std::min(count, start + chunk));
        source.read(&values[start], (values.size() - start) * sizeof(Value));
    }
    return values;
}

/// Leaves the file at the mesh's zlib stream, and gives the format's version.
int seek_mesh(BinaryFile& file, std::uint32_t index) {
    const auto magic = take<std::uint16_t>(file);
    const auto version = take<std::uint16_t>(file);
    if (magic != 0x041C || (version != 3 && version != 4))
        file.fail("this is not a serialized mesh of version 3 or 4");
    if (index == 0) return version;
    // The file ends with each mesh's offset, and then their number.
    file.seek(file.size() - 4);
    const auto count = take<std::uint32_t>(file);
    if (index >= count) file.fail(fmt::format("there is no mesh {} among its {}", index, count));
    file.seek(file.size() - 4 - std::int64_t{count - index} * (version == 4 ? 8 : 4));
    const std::uint64_t offset =
        version == 4 ? take<std::uint64_t>(file) : take<std::uint32_t>(file);
    file.seek(static_cast<std::int64_t>(std::min<std::uint64_t>(offset, file.size())) + 4);
    return version;
}

constexpr std::uint32_t has_normals = 0x1, has_uvs = 0x2, has_colours = 0x8, has_doubles = 0x2000;

template <class Real>
model::Mesh read_vertices(Inflater& stream, std::size_t count, std::uint32_t flags,
                          const BinaryFile& file) {
    const auto numbers = [&](std::size_t for_each_vertex) {
        std::vector<Real> values = take_many<Real>(stream, count * for_each_vertex);
        if (!std::ranges::all_of(values, [](Real x) { return std::abs(x) <= largest_number; }))
            file.fail("the mesh holds a number that is not finite");
        return values;
    };
    const auto triples = [&] {
        const std::vector<Real> values = numbers(3);
        std::vector<Vec3d> result(count);
        for (std::size_t i = 0; i < count; ++i)
            result[i] = {values[3 * i], values[3 * i + 1], values[3 * i + 2]};
        return result;
    };
    auto [anchor, positions] = mesh::anchor_positions(triples());
    model::Mesh result{.anchor = anchor, .positions = std::move(positions)};
    if ((flags & has_normals) != 0) {
        for (const Vec3d normal : triples()) result.normals.push_back(mesh::unit_or_zero(normal));
    }
    if ((flags & has_uvs) != 0) {
        const std::vector<Real> values = numbers(2);
        for (std::size_t i = 0; i < count; ++i)
            result.uvs.push_back(cast<float>(Vec2d{values[2 * i], values[2 * i + 1]}));
    }
    if ((flags & has_colours) != 0) numbers(3);
    return result;
}

}  // namespace

model::Mesh read_serialized(const std::filesystem::path& path, std::uint32_t index) {
    BinaryFile file(path);
    const int version = seek_mesh(file, index);
    Inflater stream(file);
    const auto flags = take<std::uint32_t>(stream);
    constexpr int longest_name = 4096;
    for (int letters = 0; version == 4 && take<char>(stream) != 0; ++letters) {
        if (letters == longest_name) file.fail("the mesh's name has no end");
    }
    const auto vertices = take<std::uint64_t>(stream);
    const auto faces = take<std::uint64_t>(stream);
    if (vertices == 0 || faces == 0) file.fail("the mesh has no faces");
    if (std::max(vertices, faces) > mesh::most_elements)
        file.fail(fmt::format("a mesh may have at most {} vertices or faces", mesh::most_elements));

    model::Mesh result = (flags & has_doubles) != 0
                             ? read_vertices<double>(stream, vertices, flags, file)
                             : read_vertices<float>(stream, vertices, flags, file);
    result.triangles = take_many<mesh::Triangle>(stream, faces);
    for (const auto& [a, b, c] : result.triangles) {
        if (std::max({a, b, c}) >= vertices) file.fail("a face names a vertex that is not there");
    }
    return result;
}

}  // namespace balmer::import::mitsuba
