#include "luminaire_design.hpp"

namespace balmer {
namespace {

using Face = LuminaireDesign::Face;
using AreaShape = model::LuminousArea::Shape;

/// The two sides of a flat luminaire lie this far from its middle, so that one which is put exactly
/// on a ceiling is not inside it. A tiny one must stay flat all the same.
double least_half_thickness(const model::LuminousArea& area) {
    return std::min(0.00025, 0.002 * max_component(area.size));
}

/// Steps of C and gamma. The planes square to the axes lie between cells.
constexpr Vec2i direction_grid{72, 180};

Vec3d along_axis(int axis, double length) {
    Vec3d vector;
    vector[axis % 3] = length;
    return vector;
}

model::Shape square_of_radius_one() {
    return std::make_shared<const model::Mesh>(
        model::Mesh{.positions = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}},
                    .triangles = {{0, 1, 2}, {0, 2, 3}}});
}

/// The side of a box, or the end of a cylinder, that looks along `axis` times `sign`.
Face flat_face(const model::LuminousArea& area, int axis, int sign) {
    const bool is_box = area.shape == AreaShape::box;
    Vec3d half = area.size / 2;
    Vec3d centre = along_axis(axis, sign * std::max(half[axis], least_half_thickness(area)));
    if (is_box && axis < 2) {
        const double share = area.side_shares[axis + 1 - sign];
        centre.z = half.z * (share - 1);
        half.z *= share;
    }
    const double first = half[(axis + 1) % 3];
    const double second = half[(axis + 2) % 3];
    Face face{is_box ? square_of_radius_one() : model::Disc{},
              {along_axis(axis + 1, sign * first), along_axis(axis + 2, second),
               along_axis(axis, sign), centre}};
    (sign > 0 ? face.silhouette.along : face.silhouette.against)[axis] =
        static_cast<float>((is_box ? 4 : std::numbers::pi) * first * second);
    return face;
}

Face tube_face(const model::LuminousArea& area) {
    const int axis = area.axis;
    const double length = area.size[axis];
    const double first = area.size[(axis + 1) % 3];
    const double second = area.size[(axis + 2) % 3];
    const Vec3d shown = (along_axis(axis + 1, second) + along_axis(axis + 2, first)) * length;
    return {model::Cylinder{},
            {along_axis(axis + 1, first / 2), along_axis(axis + 2, second / 2),
             along_axis(axis, length), along_axis(axis, -length / 2)},
            {.curved = cast<float>(shown)}};
}

Face ellipsoid_face(Vec3d half) {
    const Vec3d shown = Vec3d{half.y * half.z, half.z * half.x, half.x * half.y} * std::numbers::pi;
    return {model::Sphere{}, scaling(half), {.curved = cast<float>(shown)}};
}

float largest_area(const Silhouette& silhouette) {
    return max_component(max(silhouette.along, silhouette.against) + silhouette.curved);
}

/// Those that have an area, and light to give.
std::vector<Face> faces_of(const model::LuminousArea& area, const model::Photometry& photometry) {
    if (area.shape == AreaShape::point) return {{.silhouette = {.curved = {1, 1, 1}}}};
    if (area.shape == AreaShape::ellipsoid) return {ellipsoid_face(area.size / 2)};
    std::vector<Face> faces;
    if (area.shape == AreaShape::cylinder) faces.push_back(tube_face(area));
    for (int axis = 0; axis < 3; ++axis) {
        if (area.shape == AreaShape::cylinder && axis != area.axis) continue;
        if (axis < 2 || flux_of(photometry, 0, 90) > 0) faces.push_back(flat_face(area, axis, -1));
        if (axis < 2 || flux_of(photometry, 90, 180) > 0) faces.push_back(flat_face(area, axis, 1));
    }
    std::erase_if(faces, [](const Face& face) { return largest_area(face.silhouette) == 0; });
    return faces;
}

struct DirectionCell {
    Vec3f direction;
    float solid_angle = 0;
    /// For a unit of flux.
    float radiance = 0;
};

std::vector<DirectionCell> cells_of(const BeamPattern& pattern) {
    constexpr double height = std::numbers::pi / direction_grid.y;
    constexpr double width = 2 * std::numbers::pi / direction_grid.x;
    std::vector<DirectionCell> cells;
    for (int row = 0; row < direction_grid.y; ++row) {
        const auto solid_angle =
            static_cast<float>(width * height * std::sin((row + 0.5) * height));
        for (int column = 0; column < direction_grid.x; ++column) {
            const Vec3f direction = cast<float>(photometric_direction(
                (column + 0.5) * 360 / direction_grid.x, (row + 0.5) * 180 / direction_grid.y));
            cells.push_back({direction, solid_angle, pattern.radiance_towards(direction)});
        }
    }
    return cells;
}

/// Most of a face's light paths follow its flux. The rest go as from a diffuse face, which covers
/// the spill round a narrow beam and whatever lies between the centres of the cells.
void survey(Face& face, std::span<const DirectionCell> cells) {
    constexpr double diffuse_share = 0.15;
    const auto etendue = [&](const DirectionCell& cell) {
        return cell.solid_angle * face.silhouette.area_towards(cell.direction);
    };
    double whole_etendue = 0;
    face.flux_share = 1e-4;
    for (const DirectionCell& cell : cells) {
        whole_etendue += etendue(cell);
        face.flux_share += etendue(cell) * cell.radiance;
    }
    face.direction_shares.resize(GridDistribution::share_count(direction_grid));
    const std::span<float> rows = std::span(face.direction_shares).last(direction_grid.y + 1);
    double concentration = 0;
    for (std::size_t y = 0; y < direction_grid.y; ++y) {
        const std::span<float> row = std::span(face.direction_shares)
                                         .subspan(y * (direction_grid.x + 1), direction_grid.x + 1);
        for (std::size_t x = 0; x < direction_grid.x; ++x) {
            const DirectionCell& cell = cells[y * direction_grid.x + x];
            row[x] = static_cast<float>(etendue(cell) * mix(cell.radiance / face.flux_share,
                                                            1 / whole_etendue, diffuse_share));
            concentration += square(row[x]) / cell.solid_angle;
        }
        rows[y] = static_cast<float>(accumulate_shares(row));
    }
    face.solid_angle = static_cast<float>(square(accumulate_shares(rows)) / concentration);
}

/// Of those tried, the one that leaves the least variance if the face is chosen by it.
BeamCore<float> fitted_core(const Face& face, std::span<const DirectionCell> cells) {
    std::array<double, direction_grid.y / 2> squares{};
    for (std::size_t i = 0; i < squares.size() * direction_grid.x; ++i) {
        const DirectionCell& cell = cells[i];
        squares[i / direction_grid.x] +=
            cell.solid_angle * square(cell.radiance * face.silhouette.area_towards(cell.direction));
    }
    const auto second_moment = [&](const BeamCore<float>& core) {
        double moment = 0;
        double total = 0;
        for (std::size_t y = 0; y < squares.size(); ++y) {
            const DirectionCell& cell = cells[y * direction_grid.x];
            const double rating = -cell.direction.z * core.gain(-cell.direction.z);
            moment += squares[y] / rating;
            total += rating * cell.solid_angle;
        }
        return moment * total;
    };
    std::vector<BeamCore<float>> tried{{}};
    for (int step = 0; step < 24; ++step) {
        for (const float share : {0.3F, 0.5F, 0.7F, 0.9F})
            tried.push_back({std::exp2(-0.5F * step), share});
    }
    return std::ranges::min(tried, {}, second_moment);
}

}  // namespace

LuminaireDesign::LuminaireDesign(const model::Luminaire& luminaire)
    : photometry(luminaire.photometry),
      area(luminaire.area),
      faces(faces_of(area, *photometry)),
      flux(flux_of(*photometry)),
      shines_upwards(flux_of(*photometry, 90, 180) > 0) {
    for (const Face& face : faces) {
        silhouette.along += face.silhouette.along;
        silhouette.against += face.silhouette.against;
        silhouette.curved += face.silhouette.curved;
    }
    const std::vector<DirectionCell> cells = cells_of(pattern_of({}, {}));
    double total = 0;
    for (Face& face : faces) {
        survey(face, cells);
        if (face.silhouette.against.z > 0 || (!face.shape && !shines_upwards))
            face.core = fitted_core(face, cells);
        total += face.flux_share;
    }
    for (Face& face : faces) face.flux_share /= total;
}

BeamPattern LuminaireDesign::pattern_of(const Face& face, const Framef& frame) const {
    // A thin tube truly shows little of itself from its end, so only flat faces set the floor.
    const float least_area = 1e-3F * largest_area({silhouette.along, silhouette.against});
    return {frame,
            photometry->table(),
            static_cast<float>(flux),
            silhouette,
            least_area,
            {face.direction_shares, direction_grid},
            face.solid_angle,
            face.core,
            shines_upwards};
}

}  // namespace balmer
