#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "balmer/import/text.hpp"

#include "commands.hpp"

namespace balmer::import::radiance {
namespace {

/// A box with a corner at the origin. Its core is what is left when `inset` is taken off each side.
struct Box {
    std::string material, name;
    Vec3d size;
    double inset = 0;
    bool is_round = false, faces_inwards = false;
    std::string text;

    /// `signs` is -1 or 1 along each axis.
    Vec3d core(Vec3d signs) const { return size / 2 + signs * (size / 2 - Vec3d{1, 1, 1} * inset); }

    /// The point that lies out from a corner of the core, on the side across `axis`.
    Vec3d rim(Vec3d signs, int axis) const {
        Vec3d point = core(signs);
        point[axis] = signs[axis] > 0 ? size[axis] : 0;
        return point;
    }

    void write(std::string_view type, const std::vector<Vec3d>& points, bool has_radius) {
        text += fmt::format("'{}' {} '{}' 0 0 {}", material, type, name,
                            3 * points.size() + (has_radius ? 1 : 0));
        for (const Vec3d point : points)
            text += fmt::format(" {} {} {}", point.x, point.y, point.z);
        text += has_radius ? fmt::format(" {}\n", inset) : "\n";
    }

    void write_face(std::vector<Vec3d> corners) {
        const Vec3d normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
        if ((dot(normal, corners[0] - size / 2) < 0) != faces_inwards)
            std::ranges::reverse(corners);
        write("polygon", corners, false);
    }

    void write_edge(Vec3d from, Vec3d to, int axis) {
        const int first = (axis + 1) % 3;
        const int second = (axis + 2) % 3;
        if (is_round) {
            write("cylinder", {core(from), core(to)}, true);
        } else {
            write_face({rim(from, first), rim(to, first), rim(to, second), rim(from, second)});
        }
    }

    void write_corner(Vec3d signs) {
        if (is_round) {
            write("sphere", {core(signs)}, true);
        } else {
            write_face({rim(signs, 0), rim(signs, 1), rim(signs, 2)});
        }
    }
};

/// The corners of a side, in their order round it.
std::array<Vec3d, 4> corner_signs(int axis, double side) {
    std::array<Vec3d, 4> corners;
    for (int i = 0; i < 4; ++i) {
        corners[i][axis] = side;
        corners[i][(axis + 1) % 3] = i < 2 ? -1 : 1;
        corners[i][(axis + 2) % 3] = i == 1 || i == 2 ? 1 : -1;
    }
    return corners;
}

Box read_box(Arguments& arguments) {
    Box box{arguments.word(), arguments.word()};
    if ((box.material + box.name).find_first_of("'!#") != std::string::npos)
        arguments.fail("these names cannot hold ', ! or #");
    for (int axis = 0; axis < 3; ++axis) box.size[axis] = arguments.number(1e-12);
    while (!arguments.at_end()) {
        const std::string option = arguments.word();
        if (option == "-i") {
            box.faces_inwards = true;
        } else if (option == "-b" || option == "-r") {
            box.is_round = option == "-r";
            box.inset = arguments.number(1e-12, -max_component(-box.size) / 2);
        } else {
            arguments.refuse("genbox's option " + quoted_word(option));
        }
    }
    if (box.is_round && box.faces_inwards) arguments.refuse("genbox with both -r and -i");
    return box;
}

}  // namespace

std::string genbox(Arguments& arguments) {
    Box box = read_box(arguments);
    for (int axis = 0; axis < 3; ++axis) {
        const std::array sides{corner_signs(axis, -1), corner_signs(axis, 1)};
        for (const auto& side : sides) {
            std::vector<Vec3d> corners;
            for (const Vec3d signs : side) {
                corners.push_back(box.rim(signs, axis));
                if (axis == 0 && box.inset > 0) box.write_corner(signs);
            }
            box.write_face(corners);
        }
        for (int i = 0; i < 4 && box.inset > 0; ++i) box.write_edge(sides[0][i], sides[1][i], axis);
    }
    return box.text;
}

}  // namespace balmer::import::radiance
