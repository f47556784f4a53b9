#include "screen.hpp"

namespace balmer::quick {

Screen::Screen(const Viewpoint& viewpoint)
    : is_parallel_(std::holds_alternative<Orthographic>(viewpoint.camera.projection)),
      size_(viewpoint.region.size) {
    const Vec2d step = cast<double>(viewpoint.camera.pixel_step);
    const Vec2d first = cast<double>(viewpoint.camera.window_corner) +
                        cast<double>(centre_of(viewpoint.region.origin)) * step;
    Transformd clip_from_camera = scaling({1 / step.x, 1 / step.y, 1});
    (is_parallel_ ? clip_from_camera.origin : clip_from_camera.z) +=
        {-first.x / step.x, -first.y / step.y, 0};
    clip_from_render_ = clip_from_camera * inverse(cast<double>(viewpoint.render_from_camera));
}

std::array<double, Screen::plane_count> Screen::clearances(Vec3d point) const {
    // The sides lie a pixel beyond the outermost centres.
    const double w = w_of(point);
    return {point.z, point.x + w, size_.x * w - point.x, point.y + w, size_.y * w - point.y};
}

unsigned Screen::outcode(Vec3d point) const {
    const std::array clear = clearances(point);
    unsigned code = 0;
#pragma GCC unroll 5
    for (int plane = 0; plane < plane_count; ++plane)
        code |= static_cast<unsigned>(clear[plane] <= 0) << plane;
    return code;
}

Vec2f Screen::projected(Vec3d point) const {
    return cast<float>(Vec2d{point.x, point.y} * (1 / w_of(point)));
}

PixelBox Screen::centres_within(Vec2f lower, Vec2f upper) const {
    const auto held = [](float place, int most) {
        return static_cast<int>(std::min(std::max(0.0F, place), static_cast<float>(most)));
    };
    return {{held(std::ceil(lower.x), size_.x), held(std::ceil(lower.y), size_.y)},
            {held(std::floor(upper.x) + 1, size_.x), held(std::floor(upper.y) + 1, size_.y)}};
}

PixelBox Screen::box_round(const Bounds& bounds, const Transformd& clip_from_own) const {
    unsigned shared_outcode = ~0U;
    bool reaches_behind = false;
    Bounds outline;
    for (int i = 0; i < 8; ++i) {
        const Vec3d corner = clip_from_own.point(cast<double>(bounds.corner(i)));
        shared_outcode &= outcode(corner);
        reaches_behind |= w_of(corner) <= 0;
        const Vec2f place = projected(corner);
        outline.add(Vec3f{place.x, place.y, 0});
    }
    if (shared_outcode != 0) return {};
    if (reaches_behind) return {{}, size_};
    return centres_within({outline.lower.x, outline.lower.y}, {outline.upper.x, outline.upper.y});
}

void Screen::add_whole(const ClipTriangle& triangle, std::uint32_t label,
                       std::vector<ScreenTriangle>& triangles) const {
    const Vec2f a = projected(triangle[0]);
    const Vec2f b = projected(triangle[1]);
    const Vec2f c = projected(triangle[2]);
    const PixelBox box = centres_within({std::min({a.x, b.x, c.x}), std::min({a.y, b.y, c.y})},
                                        {std::max({a.x, b.x, c.x}), std::max({a.y, b.y, c.y})});
    if (box.empty()) return;
    triangles.push_back(
        {{a, b, c},
         {nearness(triangle[0].z), nearness(triangle[1].z), nearness(triangle[2].z)},
         box,
         label});
}

/// Sutherland and Hodgman's method. In perspective the near plane passes through the eye, which
/// the four sides cut off, so that nothing is too near to be drawn.
void Screen::add_clipped(const ClipTriangle& triangle, std::uint32_t label,
                         std::vector<ScreenTriangle>& triangles) const {
    // Each plane adds one corner, or half as many again if rounding dents the polygon.
    std::array<std::array<Vec3d, 20>, 2> polygons;
    std::ranges::copy(triangle, polygons[0].begin());
    std::size_t count = triangle.size();
    for (int plane = 0; plane < plane_count; ++plane) {
        const auto& polygon = polygons[plane % 2];
        auto& kept = polygons[1 - plane % 2];
        std::size_t kept_count = 0;
        for (std::size_t i = 0; i < count; ++i) {
            Vec3d inner = polygon[i];
            Vec3d outer = polygon[(i + 1) % count];
            const bool is_inside = clearances(inner)[plane] > 0;
            if (is_inside) kept[kept_count++] = inner;
            if (is_inside == (clearances(outer)[plane] > 0)) continue;
            // Always from the inside, so that the triangles on both sides of an edge cut it alike.
            if (!is_inside) std::swap(inner, outer);
            const double clear = clearances(inner)[plane];
            kept[kept_count++] = mix(inner, outer, clear / (clear - clearances(outer)[plane]));
        }
        count = kept_count;
    }
    const std::span polygon = std::span(polygons[plane_count % 2]).first(count);
    // Only a triangle through the eye, which is seen edge on, can leave a corner there.
    if (std::ranges::any_of(polygon, [&](Vec3d corner) { return !(w_of(corner) > 0); })) return;
    for (std::size_t i = 2; i < count; ++i)
        add_whole({polygon[0], polygon[i - 1], polygon[i]}, label, triangles);
}

void Screen::add(const ClipTriangle& triangle, std::uint32_t label,
                 std::vector<ScreenTriangle>& triangles) const {
    const unsigned a = outcode(triangle[0]);
    const unsigned b = outcode(triangle[1]);
    const unsigned c = outcode(triangle[2]);
    if ((a | b | c) == 0) return add_whole(triangle, label, triangles);
    if ((a & b & c) == 0) add_clipped(triangle, label, triangles);
}

PerspectiveWeights Screen::weights_of(const ClipTriangle& triangle) const {
    const auto homogeneous = [&](Vec3d point) { return Vec3d{point.x, point.y, w_of(point)}; };
    const Vec3d a = homogeneous(triangle[0]);
    const Vec3d to_b = homogeneous(triangle[1]) - a;
    const Vec3d to_c = homogeneous(triangle[2]) - a;
    return {cross(to_c, a), cross(a, to_b), cross(to_b, to_c)};
}

}  // namespace balmer::quick
