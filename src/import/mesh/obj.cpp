// tinyobjloader is not used because it reads a malformed number as zero, without a word.

#include <algorithm>
#include <map>

#include <fmt/core.h>

#include "balmer/import/line.hpp"
#include "balmer/import/polygons.hpp"
#include "balmer/support/words.hpp"

#include "formats.hpp"
#include "material_library.hpp"
#include "vertex_table.hpp"

namespace balmer::import::mesh {
namespace {

constexpr std::uint32_t absent = ~std::uint32_t{0};

struct Corner {
    std::uint32_t position = absent, uv = absent, normal = absent;
};

struct Attributes {
    Vec3d anchor;
    std::vector<Vec3f> positions;
    std::vector<Vec2f> uvs;
    /// Unit or zero.
    std::vector<Vec3f> normals;
    /// None, or one for each position.
    std::vector<Vec3f> colours;
};

Vec3d read_vector(Line& line) { return {line.number(), line.number(), line.number()}; }

/// Weights, alpha and a third texture coordinate.
void skip_numbers(Line& line) {
    while (!line.at_end()) line.any_number();
}

/// Takes the rest of a `v` statement: a weight, or a colour.
std::optional<Vec3d> read_vertex_colour(Line& line) {
    Vec3d colour;
    int count = 0;
    for (; count < 3 && !line.at_end(); ++count) colour[count] = line.any_number();
    skip_numbers(line);
    return count == 3 ? std::optional(colour) : std::nullopt;
}

/// Some programs write colours from 0 to 255. A vertex without one is white.
std::vector<Vec3f> decode_colours(std::vector<std::optional<Vec3d>> written, std::size_t count) {
    std::vector<Vec3f> colours;
    if (written.empty()) return colours;
    const bool are_bytes = std::ranges::any_of(
        written, [](const auto& colour) { return colour && max_component(*colour) >= 2; });
    written.resize(count);
    colours.reserve(count);
    for (const std::optional<Vec3d>& colour : written)
        colours.push_back(colour ? vertex_colour(*colour, are_bytes ? 255 : 1) : Vec3f{1, 1, 1});
    return colours;
}

/// Exporters write NaN for a face of no area, and each C library spells that its own way.
Vec3f read_normal(Line& line) {
    const std::string_view first = Line(line).word();
    if (std::ranges::any_of(first, [](char letter) { return letter == 'n' || letter == 'N'; }) &&
        is_among(lower_case(first.substr(first.starts_with('-') ? 1 : 0, 3)), {"nan", "1.#"})) {
        return {};
    }
    const Vec3f normal = unit_or_zero(read_vector(line));
    line.expect_end();
    return normal;
}

/// The first pass, so that a face may come before its vertices or its material's library.
Attributes read_attributes(const StatementFile& text, MaterialLibrary* library) {
    Attributes attributes;
    std::vector<Vec3d> points;
    std::vector<std::optional<Vec3d>> colours;
    text.for_each([&](std::string_view keyword, Line& line) {
        if (keyword == "v") {
            points.push_back(read_vector(line));
            if (const auto colour = read_vertex_colour(line); colour && library != nullptr) {
                colours.resize(points.size());
                colours.back() = colour;
            }
        } else if (keyword == "vt") {
            const Vec2d uv{line.number(), line.at_end() ? 0 : line.number()};
            attributes.uvs.push_back(cast<float>(uv));
            skip_numbers(line);
        } else if (keyword == "vn") {
            attributes.normals.push_back(read_normal(line));
        } else if (keyword == "mtllib" && library != nullptr) {
            library->load(line);
        }
    });
    attributes.colours = decode_colours(std::move(colours), points.size());
    AnchoredPositions anchored = anchor_positions(points);
    attributes.anchor = anchored.anchor;
    attributes.positions = std::move(anchored.positions);
    return attributes;
}

/// Resolves the indices into one of the file's lists.
struct IndexRange {
    const char* keyword;
    std::int64_t total;
    std::int64_t so_far = 0;

    std::uint32_t resolve(std::string_view digits, const Line& line) const {
        const std::int64_t written = line.to_integer(digits);
        const std::int64_t index = written < 0 ? so_far + written : written - 1;
        if (index < 0 || index >= total) {
            line.fail(fmt::format("index {} is out of range: there are {} \"{}\" lines{}", written,
                                  written < 0 ? so_far : total, keyword,
                                  written < 0 ? " above" : ", counted from 1"));
        }
        return static_cast<std::uint32_t>(index);
    }
};

/// The second pass, which makes a mesh of each material's faces.
class FaceReader {
public:
    FaceReader(const Attributes& attributes, MaterialLibrary* library, bool splits_objects,
               Warnings& warnings)
        : attributes_(attributes),
          library_(library),
          splits_objects_(splits_objects),
          warnings_(warnings) {}

    void read(std::string_view keyword, Line& line) {
        if (keyword == "v") {
            ++positions_.so_far;
        } else if (keyword == "vt") {
            ++uvs_.so_far;
        } else if (keyword == "vn") {
            ++normals_.so_far;
        } else if (keyword == "f" || keyword == "fo") {
            read_face(line);
        } else if (keyword == "s") {
            const std::string_view group = line.word();
            smoothing_group_ = is_among(group, {"off", "null", ""}) ? 0
                               : group == "on"                      ? 1
                                                                    : line.to_integer(group);
        } else if (keyword == "usemtl") {
            if (library_ != nullptr) material_ = library_->use(line);
            part_ = absent;
        } else if (keyword == "o" || keyword == "g") {
            has_objects_ |= keyword == "o";
            if (splits_objects_ && (keyword == "o" || !has_objects_)) object_ = line.name();
            part_ = absent;
        } else if (is_among(keyword, {"l", "p", "curv", "curv2", "surf"})) {
            warnings_.once(line.where(), "ignoring points, lines, curves and free-form surfaces");
        } else if (!is_among(keyword, {"mtllib",     "vp",        "vc",       "mg",     "lod",
                                       "bevel",      "c_interp",  "d_interp", "usemap", "maplib",
                                       "shadow_obj", "trace_obj", "cstype",   "deg",    "bmat",
                                       "step",       "parm",      "trim",     "hole",   "scrv",
                                       "sp",         "con",       "ctech",    "stech",  "end"})) {
            line.fail("unknown OBJ statement " + quoted_word(keyword));
        }
    }

    std::vector<MeshPart> finish() && {
        std::vector<std::uint32_t> index_in_part;
        index_in_part.reserve(vertices_.keys().size());
        for (const auto& [position, uv, normal, part] : vertices_.keys()) {
            index_in_part.push_back(add_vertex({position, uv, normal}, parts_[part].mesh));
        }
        for (MeshPart& part : parts_) {
            model::Mesh& mesh = part.mesh;
            if (library_ != nullptr) library_->supply_coordinates(part);
            if (!mesh.uvs.empty()) mesh.uvs.resize(mesh.positions.size());
            if (!mesh.normals.empty()) mesh.normals.resize(mesh.positions.size());
            for (Triangle& triangle : mesh.triangles) {
                for (std::uint32_t& vertex : triangle) vertex = index_in_part[vertex];
            }
        }
        return std::move(parts_);
    }

private:
    /// "v", "v/vt", "v//vn" or "v/vt/vn".
    Corner read_corner(Line& line) const {
        std::string_view rest = line.word();
        const auto take_field = [&] {
            const std::string_view field(rest.begin(), std::ranges::find(rest, '/'));
            rest.remove_prefix(std::min(field.size() + 1, rest.size()));
            return field;
        };
        Corner corner{positions_.resolve(take_field(), line)};
        if (const std::string_view uv = take_field(); !uv.empty())
            corner.uv = uvs_.resolve(uv, line);
        if (!rest.empty()) corner.normal = normals_.resolve(rest, line);
        return corner;
    }

    void read_face(Line& line) {
        corners_.clear();
        points_.clear();
        while (!line.at_end()) {
            corners_.push_back(read_corner(line));
            points_.push_back(attributes_.positions[corners_.back().position]);
            if (corners_.size() > most_face_corners) {
                line.fail(fmt::format("a face may have at most {} corners", most_face_corners));
            }
        }
        if (corners_.size() < 3) {
            warnings_.once(line.where(), "ignoring faces with fewer than three corners");
            return;
        }
        triangles_.clear();
        triangulate(points_, triangles_);
        settle_normals(line);

        const std::uint32_t part = current_part();
        for (Triangle triangle : triangles_) {
            for (std::uint32_t& index : triangle) {
                const Corner& corner = corners_[index];
                index = vertices_.number({corner.position, corner.uv, corner.normal, part});
            }
            parts_[part].mesh.triangles.push_back(triangle);
        }
    }

    /// A face keeps its normals only if every corner has a usable one.
    void settle_normals(const Line& line) {
        const bool given = std::ranges::none_of(
            corners_, [](const Corner& corner) { return corner.normal == absent; });
        const auto is_zero = [&](const Corner& corner) {
            return attributes_.normals[corner.normal] == Vec3f{};
        };
        if (given && std::ranges::none_of(corners_, is_zero)) return;
        if (given) warnings_.once(line.where(), "faces with a zero normal are shaded flat");
        for (Corner& corner : corners_) corner.normal = absent;
        if (!given && smoothing_group_ != 0) add_to_smoothing_group();
    }

    /// A group's normals are numbered after the file's own.
    void add_to_smoothing_group() {
        for (const Triangle& triangle : triangles_) {
            const Facet facet =
                facet_of(points_[triangle[0]], points_[triangle[1]], points_[triangle[2]]);
            for (int i = 0; i < 3; ++i) {
                Corner& corner = corners_[triangle[i]];
                const std::uint32_t sum = smoothed_.number({corner.position, smoothing_group_});
                normal_sums_.resize(smoothed_.keys().size());
                normal_sums_[sum] += facet.normal * facet.angles[i];
                corner.normal = static_cast<std::uint32_t>(normals_.total) + sum;
            }
        }
    }

    std::uint32_t current_part() {
        if (part_ != absent) return part_;
        const auto [entry, added] = part_of_.try_emplace({material_.index, object_}, parts_.size());
        if (added) parts_.push_back({{.anchor = attributes_.anchor}, material_, object_});
        return part_ = entry->second;
    }

    /// Earlier vertices that lack what this one has are given zeros.
    std::uint32_t add_vertex(const Corner& corner, model::Mesh& mesh) const {
        const auto index = static_cast<std::uint32_t>(mesh.positions.size());
        mesh.positions.push_back(attributes_.positions[corner.position]);
        if (!attributes_.colours.empty())
            mesh.colours.push_back(attributes_.colours[corner.position]);
        if (corner.uv != absent) {
            mesh.uvs.resize(index);
            mesh.uvs.push_back(attributes_.uvs[corner.uv]);
        }
        if (corner.normal != absent) {
            mesh.normals.resize(index);
            mesh.normals.push_back(
                corner.normal < normals_.total
                    ? attributes_.normals[corner.normal]
                    : unit_or_zero(cast<double>(normal_sums_[corner.normal - normals_.total])));
        }
        return index;
    }

    const Attributes& attributes_;
    MaterialLibrary* library_;
    bool splits_objects_;
    Warnings& warnings_;
    IndexRange positions_{"v", std::ssize(attributes_.positions)};
    IndexRange uvs_{"vt", std::ssize(attributes_.uvs)};
    IndexRange normals_{"vn", std::ssize(attributes_.normals)};
    std::uint32_t smoothing_group_ = 0;
    model::MaterialId material_;
    /// From the last "o", or the last "g" while there has been no "o".
    std::string object_;
    bool has_objects_ = false;
    std::uint32_t part_ = absent;

    /// Until `finish`, the parts' triangles hold numbers from `vertices_`.
    std::vector<MeshPart> parts_;
    std::map<std::pair<std::uint32_t, std::string>, std::uint32_t> part_of_;
    VertexTable<4> vertices_{attributes_.positions.size()};
    VertexTable<2> smoothed_{attributes_.positions.size()};
    std::vector<Vec3f> normal_sums_;

    /// Scratch space for one face.
    std::vector<Corner> corners_;
    std::vector<Vec3f> points_;
    std::vector<Triangle> triangles_;
};

}  // namespace

std::vector<MeshPart> read_obj(const std::filesystem::path& file, Materials materials,
                               model::Scene& scene) {
    const StatementFile text(file);
    Warnings warnings(scene);
    MaterialLibrary library(file.parent_path(), scene, warnings);
    MaterialLibrary* wanted = materials != Materials::ignored ? &library : nullptr;
    const Attributes attributes = read_attributes(text, wanted);
    FaceReader faces(attributes, wanted, materials == Materials::read_by_object, warnings);
    text.for_each([&](std::string_view keyword, Line& line) { faces.read(keyword, line); });
    return std::move(faces).finish();
}

}  // namespace balmer::import::mesh
