#include <cmath>

#include <fmt/core.h>

#include "shapes.hpp"

namespace balmer::import::scene_file {
namespace {

/// How far the middle of a face lies along the axis beyond its rim: zero if it is flat.
double read_bulge(const Value& radius, double rim_radius) {
    if (radius.is_text() && radius.text() == "flat") return 0;
    if (!radius.is_number() || radius.number(any_coordinate) == 0) {
        radius.must_be("a radius of curvature, or \"flat\"");
    }
    const double signed_radius = radius.number(any_coordinate);
    const double size = std::abs(signed_radius);
    if (size < rim_radius) {
        radius.fail(fmt::format("a sphere of radius {} cannot span a \"diameter\" of {}", size,
                                2 * rim_radius));
    }
    // This form of R - sqrt(R² - r²) keeps its digits when the face is nearly flat.
    const double sag = square(rim_radius) / (size + std::sqrt(square(size) - square(rim_radius)));
    return -std::copysign(sag, signed_radius);
}

/// A face whose middle stands `height` out from its rim; a hollow one's is negative.
Part lens_face(Vec3d rim_centre, Vec3d outward, double rim_radius, double height) {
    if (height == 0) {
        return {model::Disc{}, round_about(rim_centre, outward, rim_radius, rim_radius)};
    }
    // The renderer keeps the cut as a float. Stretching the sphere to suit the rounded value holds
    // the rim and the middle in place, which keeps the curvature too.
    const double sag = std::abs(height);
    const double exact_cut =
        (square(rim_radius) - square(sag)) / (square(rim_radius) + square(sag));
    const double cut = std::min(static_cast<float>(exact_cut), just_below_one);
    const double across = rim_radius / std::sqrt(1 - square(cut));
    const double along = sag / (1 - cut);
    const Vec3d pole = height > 0 ? outward : -outward;
    return {.shape = model::Sphere{.z_min = cut},
            .body_from_part = round_about(rim_centre - pole * (along * cut), pole, across, along),
            .flipped = height < 0};
}

}  // namespace

Body read_lens(const Fields& fields, Context& context) {
    const Vec3d centre = fields.triple("center", {});
    const Vec3d axis = fields.direction("axis", context.up());
    const double rim_radius = fields.at("diameter").number(any_size) / 2;
    const double thickness = fields.at("thickness").number(any_size);
    const auto radii = fields.at("radii").items(2);
    const double first_bulge = read_bulge(radii[0], rim_radius);
    const double second_bulge = read_bulge(radii[1], rim_radius);

    const double first_rim = -thickness / 2 - first_bulge;
    const double second_rim = thickness / 2 - second_bulge;
    const double edge = second_rim - first_rim;
    const double knife_edge = 1e-9 * rim_radius;
    if (edge < -knife_edge) {
        fields.fail({"thickness", "diameter", "radii"},
                    fmt::format("the faces meet before the rim; this lens needs a \"thickness\" "
                                "of at least {:.10g}",
                                thickness - edge));
    }
    Body body{.parts = {lens_face(centre + axis * first_rim, -axis, rim_radius, -first_bulge),
                        lens_face(centre + axis * second_rim, axis, rim_radius, second_bulge)},
              .pivot = centre};
    if (edge > knife_edge) {
        body.parts.push_back(
            {model::Cylinder{}, round_about(centre + axis * first_rim, axis, rim_radius, edge)});
    }
    body.extent.add(transformed(Extent{{-1, -1, std::min(first_rim, -thickness / 2)},
                                       {1, 1, std::max(second_rim, thickness / 2)}},
                                round_about(centre, axis, rim_radius, 1)));
    share_flux_by_area(body, fields);
    return body;
}

}  // namespace balmer::import::scene_file
