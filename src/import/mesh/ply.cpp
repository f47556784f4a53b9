#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <ranges>

#include <fmt/core.h>

#include "balmer/import/polygons.hpp"
#include "balmer/import/warnings.hpp"

#include "formats.hpp"
#include "ply_records.hpp"
#include "vertex_table.hpp"

namespace balmer::import::mesh {
namespace {

/// The values of a vertex that we keep.
enum Slot : std::uint8_t { x, y, z, nx, ny, nz, u, v, red, green, blue, unused };

Slot slot_of(const PlyProperty& property) {
    static constexpr std::array<std::pair<std::string_view, Slot>, 20> slots{
        {{"x", x},
         {"y", y},
         {"z", z},
         {"nx", nx},
         {"ny", ny},
         {"nz", nz},
         {"u", u},
         {"v", v},
         {"s", u},
         {"t", v},
         {"texture_u", u},
         {"texture_v", v},
         {"texture_s", u},
         {"texture_t", v},
         {"red", red},
         {"green", green},
         {"blue", blue},
         {"diffuse_red", red},
         {"diffuse_green", green},
         {"diffuse_blue", blue}}};
    if (property.length_type) return unused;
    for (const auto& [name, slot] : slots) {
        if (name == property.name) return slot;
    }
    return unused;
}

bool is_colour(Slot slot) { return slot >= red && slot <= blue; }

/// The value of white in an element's colours, or 0 if it has none.
double white_of(const PlyElement& element) {
    double white = 0;
    int channels = 0;
    for (const PlyProperty& property : element.properties) {
        if (!is_colour(slot_of(property))) continue;
        ++channels;
        white = property.type == PlyType::float32 || property.type == PlyType::float64 ? 1
                : property.type == PlyType::uint16                                     ? 65535
                                                                                       : 255;
    }
    return channels == 3 ? white : 0;
}

/// Splits the vertices that triangles of different colours share.
void paint_triangles(model::Mesh& mesh, std::span<const Vec3f> colours) {
    model::Mesh result{.anchor = mesh.anchor, .triangles = std::move(mesh.triangles)};
    VertexTable<4> vertices(mesh.positions.size());
    const auto bits = [](float value) { return std::bit_cast<std::uint32_t>(value); };
    for (std::size_t i = 0; i < colours.size(); ++i) {
        const Vec3f colour = colours[i];
        for (std::uint32_t& corner : result.triangles[i]) {
            const std::uint32_t old = corner;
            corner = vertices.number({old, bits(colour.x), bits(colour.y), bits(colour.z)});
            if (corner < result.positions.size()) continue;
            result.positions.push_back(mesh.positions[old]);
            result.colours.push_back(colour);
            if (!mesh.normals.empty()) result.normals.push_back(mesh.normals[old]);
            if (!mesh.uvs.empty()) result.uvs.push_back(mesh.uvs[old]);
        }
    }
    mesh = std::move(result);
}

const PlyElement& only_element(const PlyHeader& header, std::string_view name,
                               const SourceLocation& file) {
    const PlyElement* found = nullptr;
    for (const PlyElement& element : header.elements) {
        if (element.name != name) continue;
        if (found != nullptr)
            throw InputError(element.where, fmt::format("a second {} element", name));
        found = &element;
    }
    if (found == nullptr)
        throw InputError(file, fmt::format("a mesh needs an \"element {}\"", name));
    return *found;
}

const PlyProperty& index_list(const PlyElement& faces) {
    for (const PlyProperty& property : faces.properties) {
        const bool named = property.name == "vertex_indices" || property.name == "vertex_index";
        if (named && property.length_type) return property;
    }
    throw InputError(faces.where, "faces need a list property named vertex_indices");
}

template <class Records>
class BodyReader {
public:
    BodyReader(ByteStream& stream, const PlyHeader& header, Materials materials)
        : records_(stream),
          header_(header),
          vertices_(only_element(header, "vertex", stream.file())),
          faces_(only_element(header, "face", stream.file())),
          vertex_white_(materials != Materials::ignored ? white_of(vertices_) : 0),
          face_white_(materials != Materials::ignored ? white_of(faces_) : 0) {}

    model::Mesh read() && {
        for (const PlyElement& element : header_.elements) {
            if (&element == &vertices_) {
                read_vertices();
            } else if (&element == &faces_) {
                read_faces();
            } else if (!element.properties.empty()) {
                skip_element(element);
            }
        }
        for (const auto& [polygon, colour] : early_polygons_) {
            add_polygon(polygon);
            if (face_white_ > 0) triangle_colours_.resize(mesh_.triangles.size(), colour);
        }
        // MeshLab saves both kinds, and leaves the one that is not in use all of one colour.
        if (face_white_ > 0 && (!is_varied(mesh_.colours) || is_varied(triangle_colours_)))
            paint_triangles(mesh_, triangle_colours_);
        return std::move(mesh_);
    }

private:
    /// A count is only a claim until its records are read, so it reserves no more than this.
    static std::size_t room_for(const PlyElement& element) {
        return std::min<std::int64_t>(element.count, 1 << 25);
    }

    static bool is_varied(const std::vector<Vec3f>& colours) {
        return std::adjacent_find(colours.begin(), colours.end(), std::not_equal_to{}) !=
               colours.end();
    }

    static std::vector<Slot> slots_of(const PlyElement& element, bool with_colours) {
        auto slots =
            std::ranges::to<std::vector>(std::views::transform(element.properties, slot_of));
        if (!with_colours) std::ranges::replace_if(slots, is_colour, unused);
        return slots;
    }

    void read_vertices() {
        const std::vector<Slot> slots = slots_of(vertices_, vertex_white_ > 0);
        const auto has = [&](Slot slot) { return std::ranges::contains(slots, slot); };
        if (!has(x) || !has(y) || !has(z)) {
            throw InputError(vertices_.where, "vertices need the properties x, y and z");
        }
        const bool has_normals = has(nx) && has(ny) && has(nz);
        const bool has_uvs = has(u) && has(v);
        // Positions with more digits than a float's wait in `precise` until the anchor is known.
        const bool is_precise = std::ranges::any_of(vertices_.properties, [](const auto& property) {
            return slot_of(property) <= z && !Records::holds_float(property.type);
        });
        std::vector<Vec3d> precise;
        if (is_precise) precise.reserve(room_for(vertices_));
        if (!is_precise) mesh_.positions.reserve(room_for(vertices_));
        if (has_normals) mesh_.normals.reserve(room_for(vertices_));
        if (has_uvs) mesh_.uvs.reserve(room_for(vertices_));

        for (std::int64_t i = 0; i < vertices_.count; ++i) {
            const std::array<double, unused> values = read_vertex(i, slots);
            if (is_precise) {
                precise.push_back({values[x], values[y], values[z]});
            } else {
                mesh_.positions.push_back(cast<float>(Vec3d{values[x], values[y], values[z]}));
            }
            if (has_normals) {
                mesh_.normals.push_back(cast<float>(Vec3d{values[nx], values[ny], values[nz]}));
            }
            if (has_uvs) mesh_.uvs.push_back(cast<float>(Vec2d{values[u], values[v]}));
            if (vertex_white_ > 0) {
                mesh_.colours.push_back(
                    vertex_colour({values[red], values[green], values[blue]}, vertex_white_));
            }
        }
        if (!is_precise) return;
        AnchoredPositions anchored = anchor_positions(precise);
        mesh_.anchor = anchored.anchor;
        mesh_.positions = std::move(anchored.positions);
    }

    std::array<double, unused> read_vertex(std::int64_t index, const std::vector<Slot>& slots) {
        std::array<double, unused> values{};
        records_.begin(vertices_, index);
        for (std::size_t i = 0; i < slots.size(); ++i) {
            if (slots[i] == unused) {
                skip(vertices_.properties[i]);
            } else if (slots[i] >= nx && slots[i] <= nz) {
                // Scanners' software writes NaN where it could not estimate a normal.
                const double value = records_.value(vertices_.properties[i].type);
                values[slots[i]] = std::abs(value) <= std::numeric_limits<float>::max() ? value : 0;
            } else {
                values[slots[i]] = finite_value(vertices_.properties[i]);
            }
        }
        records_.end();
        return values;
    }

    void read_faces() {
        const PlyProperty& indices = index_list(faces_);
        mesh_.triangles.reserve(room_for(faces_));
        const std::vector<Slot> slots = slots_of(faces_, face_white_ > 0);
        for (std::int64_t i = 0; i < faces_.count; ++i) {
            Vec3d colour;
            const std::size_t early_count = early_polygons_.size();
            records_.begin(faces_, i);
            for (std::size_t j = 0; j < slots.size(); ++j) {
                const PlyProperty& property = faces_.properties[j];
                if (&property == &indices && property.length_type) {
                    read_face(*property.length_type, property.type);
                } else if (is_colour(slots[j])) {
                    colour[slots[j] - red] = finite_value(property);
                } else {
                    skip(property);
                }
            }
            records_.end();
            if (face_white_ == 0) continue;
            const Vec3f linear = vertex_colour(colour, face_white_);
            triangle_colours_.resize(mesh_.triangles.size(), linear);
            if (early_polygons_.size() > early_count) early_polygons_.back().second = linear;
        }
    }

    void read_face(PlyType length_type, PlyType index_type) {
        const std::uint32_t length =
            whole_value(length_type, most_face_corners + 1, "the number of corners");
        const auto next = [&] {
            return whole_value(index_type, vertices_.count, "a vertex index");
        };
        if (length == 3) {
            mesh_.triangles.push_back({next(), next(), next()});
            return;
        }
        polygon_.resize(length);
        std::ranges::generate(polygon_, next);
        if (length < 3) return;
        if (mesh_.positions.empty()) {
            early_polygons_.emplace_back(polygon_, Vec3f{});
        } else {
            add_polygon(polygon_);
        }
    }

    void add_polygon(const std::vector<std::uint32_t>& polygon) {
        corners_.clear();
        for (const std::uint32_t index : polygon) corners_.push_back(mesh_.positions[index]);
        const std::size_t first = mesh_.triangles.size();
        triangulate(corners_, mesh_.triangles);
        for (Triangle& triangle : std::span(mesh_.triangles).subspan(first)) {
            for (std::uint32_t& corner : triangle) corner = polygon[corner];
        }
    }

    void skip_element(const PlyElement& element) {
        for (std::int64_t i = 0; i < element.count; ++i) {
            records_.begin(element, i);
            for (const PlyProperty& property : element.properties) skip(property);
            records_.end();
        }
    }

    void skip(const PlyProperty& property) {
        const std::uint32_t length =
            property.length_type
                ? whole_value(*property.length_type, most_elements, "a list's length")
                : 1;
        for (std::uint32_t i = 0; i < length; ++i) records_.value(property.type);
    }

    [[gnu::always_inline]] double finite_value(const PlyProperty& property) {
        const double value = records_.value(property.type);
        if (!(std::abs(value) <= std::numeric_limits<float>::max())) {
            records_.fail(fmt::format("{} must be finite, but is {}", property.name, value));
        }
        return value;
    }

    [[gnu::always_inline]] std::uint32_t whole_value(PlyType type, std::int64_t end,
                                                     const char* what) {
        const double value = records_.value(type);
        if (!(value >= 0 && value < end) || value != static_cast<std::uint32_t>(value)) {
            fail_not_whole(value, end, what);
        }
        return static_cast<std::uint32_t>(value);
    }

    [[noreturn]] void fail_not_whole(double value, std::int64_t end, const char* what) const {
        records_.fail(
            fmt::format("{} must be a whole number from 0 to {}, but is {}", what, end - 1, value));
    }

    Records records_;
    const PlyHeader& header_;
    const PlyElement& vertices_;
    const PlyElement& faces_;
    /// Zero if that element's colours are absent or not wanted.
    double vertex_white_, face_white_;
    model::Mesh mesh_;
    std::vector<Vec3f> triangle_colours_;
    /// Those that come before the positions, without which they cannot be triangulated.
    std::vector<std::pair<std::vector<std::uint32_t>, Vec3f>> early_polygons_;
    /// Scratch space for one face.
    std::vector<std::uint32_t> polygon_;
    std::vector<Vec3f> corners_;
};

model::Mesh read_body(ByteStream& stream, const PlyHeader& header, Materials materials) {
    if (!header.byte_order) return BodyReader<TextRecords>(stream, header, materials).read();
    if (header.byte_order == std::endian::big) {
        return BodyReader<BinaryRecords<std::endian::big>>(stream, header, materials).read();
    }
    return BodyReader<BinaryRecords<std::endian::little>>(stream, header, materials).read();
}

}  // namespace

model::Mesh read_ply(const std::filesystem::path& file, Materials materials, model::Scene& scene) {
    ByteStream stream(file);
    const PlyHeader header = read_ply_header(stream);
    model::Mesh mesh = read_body(stream, header, materials);
    Warnings warnings(scene);
    if (header.byte_order ? !stream.only_blanks_remain() : stream.take_line().has_value()) {
        warnings.once(stream.file(), "ignoring data past the records that the header counts");
    }
    for (const PlyProperty& property : only_element(header, "face", stream.file()).properties) {
        if (property.name == "texcoord") {
            warnings.once(property.where, "ignoring texture coordinates that are given per face");
        }
    }
    return mesh;
}

}  // namespace balmer::import::mesh
