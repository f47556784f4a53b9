#include "z_buffer.hpp"

#include <bit>

#include <xsimd/xsimd.hpp>

namespace balmer::quick {
namespace {

using Floats = xsimd::batch<float>;
using Labels = xsimd::batch<std::uint32_t>;
using Mask = Floats::batch_bool_type;
constexpr int pack_width = Floats::size;

/// Twice the area between an edge and a point, positive inside the triangle (Pineda 1988, "A
/// Parallel Algorithm for Polygon Rasterization").
struct EdgeFunction {
    Vec2f anchor, gradient;
    /// Zero on a top or left edge, which owns the pixels that lie exactly on it.
    float least_inside;

    /// Both triangles of an edge anchor it at the same end, so their values are exact opposites.
    EdgeFunction(Vec2f from, Vec2f to, float winding)
        : anchor(from.y < to.y || (from.y == to.y && from.x < to.x) ? from : to),
          gradient(Vec2f{from.y - to.y, to.x - from.x} * winding),
          least_inside(gradient.x > 0 || (gradient.x == 0 && gradient.y > 0)
                           ? 0
                           : std::numeric_limits<float>::min()) {}

    float along_row(float y) const { return gradient.y * (y - anchor.y); }

    Floats at(Floats x, float y) const {
        return xsimd::fma(x - anchor.x, Floats(gradient.x), Floats(along_row(y)));
    }

    /// Trims a row's columns to those that may be inside.
    void narrow(float y, float& first, float& end) const {
        const float crossing = anchor.x - along_row(y) / gradient.x;
        if (gradient.x > 0) first = std::max(first, crossing - 1);
        if (gradient.x < 0) end = std::min(end, crossing + 2);
    }
};

Floats columns_from(int first) {
    static constexpr std::array<float, 16> lanes{0, 1, 2,  3,  4,  5,  6,  7,
                                                 8, 9, 10, 11, 12, 13, 14, 15};
    return Floats::load_unaligned(lanes.data()) + static_cast<float>(first);
}

/// A select only moves bits, so labels pass through it as floats unharmed.
template <class Value>
void store_where(Mask condition, xsimd::batch<Value> value, Value* place) {
    const Floats chosen = xsimd::select(condition, std::bit_cast<Floats>(value),
                                        std::bit_cast<Floats>(value.load_unaligned(place)));
    std::bit_cast<xsimd::batch<Value>>(chosen).store_unaligned(place);
}

[[gnu::noinline]] Mask without_holes(Mask mask, Vec2i first,
                                     const std::function<bool(Vec2i)>& is_hole) {
    auto lanes =
        std::bit_cast<std::array<float, pack_width>>(xsimd::select(mask, Floats(1), Floats(0)));
    for (int lane = 0; lane < pack_width; ++lane) {
        if (lanes[lane] > 0 && is_hole(first + Vec2i{lane, 0})) lanes[lane] = 0;
    }
    return std::bit_cast<Floats>(lanes) > Floats(0);
}

}  // namespace

ZBuffer::ZBuffer(Vec2i size)
    : stride_(static_cast<std::size_t>((size.x + pack_width - 1) / pack_width) * pack_width),
      nearness_(std::make_unique_for_overwrite<float[]>(stride_ * size.y)),
      labels_(std::make_unique_for_overwrite<std::uint32_t[]>(stride_ * size.y)),
      instances_(std::make_unique_for_overwrite<std::uint32_t[]>(stride_ * size.y)) {}

void ZBuffer::clear_rows(int top, int bottom) {
    const Fragment blank;
    const std::size_t first = index_of({0, top});
    const std::size_t count = index_of({0, bottom}) - first;
    std::fill_n(&nearness_[first], count, blank.nearness);
    std::fill_n(&labels_[first], count, blank.label);
    std::fill_n(&instances_[first], count, blank.instance.index);
}

void ZBuffer::fill(const ScreenTriangle& triangle, const PixelBox& box, Id<Instance> instance,
                   const std::function<bool(Vec2i)>& is_hole) {
    const auto [a, b, c] = triangle.corners;
    const Vec2d to_b = cast<double>(b) - cast<double>(a);
    const Vec2d to_c = cast<double>(c) - cast<double>(a);
    const auto area = static_cast<float>(to_b.x * to_c.y - to_b.y * to_c.x);
    if (!std::isnormal(area)) return;
    const float winding = std::copysign(1.0F, area);
    // Each is in proportion to the weight of the corner that it faces.
    const std::array edges{EdgeFunction(b, c, winding), EdgeFunction(c, a, winding),
                           EdgeFunction(a, b, winding)};
    const auto [near_a, near_b, near_c] = triangle.nearness;
    const Vec3f slopes = Vec3f{near_a, near_b, near_c} / std::abs(area);
    // Rounding must not take a sliver out of the depths of its corners.
    const auto [furthest, nearest] = std::minmax({near_a, near_b, near_c});
    const bool is_wide = box.end.x - box.first.x > 2 * pack_width;

    for (int y = box.first.y; y < box.end.y; ++y) {
        const auto row = static_cast<float>(y);
        auto first = static_cast<float>(box.first.x);
        auto end = static_cast<float>(box.end.x);
        if (is_wide) {
            for (const EdgeFunction& edge : edges) edge.narrow(row, first, end);
            if (first >= end) continue;
        }
        const auto end_x = static_cast<int>(end);
        for (int x = static_cast<int>(first) & -pack_width; x < end_x; x += pack_width) {
            const Floats columns = columns_from(x);
            const Floats of_a = edges[0].at(columns, row);
            const Floats of_b = edges[1].at(columns, row);
            const Floats of_c = edges[2].at(columns, row);
            const Floats nearness = xsimd::clip(of_a * slopes.x + of_b * slopes.y + of_c * slopes.z,
                                                Floats(furthest), Floats(nearest));
            const std::size_t i = index_of({x, y});
            Mask wins = (of_a >= edges[0].least_inside) & (of_b >= edges[1].least_inside) &
                        (of_c >= edges[2].least_inside) & (columns < end) &
                        (nearness > Floats::load_unaligned(&nearness_[i]));
            if (is_hole) wins = without_holes(wins, {x, y}, is_hole);
            store_where(wins, nearness, &nearness_[i]);
            store_where(wins, Labels(triangle.label), &labels_[i]);
            store_where(wins, Labels(instance.index), &instances_[i]);
        }
    }
}

}  // namespace balmer::quick
