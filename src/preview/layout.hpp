#pragma once

#include "panels.hpp"

namespace balmer::preview {

/// Where a frame's region lies in a window: as large as fits above the status line.
class Layout {
public:
    Layout(const PixelRegion& region, Vec2i window) : region_(region) {
        const Vec2i room{std::max(window.x, 1), std::max(window.y - status_height, 1)};
        scale_ = scale_to_fit(region.size, room);
        box_.size = scaled(region.size, scale_);
        box_.origin = {(room.x - box_.size.x) / 2, (room.y - box_.size.y) / 2};
    }

    /// A small picture is enlarged by a whole factor, and there is always room for the panels.
    static Vec2i window_for(Vec2i picture, Vec2i desktop) {
        constexpr Vec2i least{800, 450};
        const double most = scale_to_fit(picture, scaled(desktop, 0.9) - Vec2i{0, status_height});
        const double wanted = std::ceil(scale_to_fit(picture, least));
        const Vec2i size = scaled(picture, std::min(wanted, most < 1 ? most : std::floor(most)));
        return {std::max(size.x, least.x), std::max(size.y, least.y) + status_height};
    }

    /// In the window.
    const PixelRegion& box() const { return box_; }
    /// The window's pixels along one of the frame's.
    double scale() const { return scale_; }

    /// Nothing outside the picture.
    std::optional<Vec2f> raster_at(Vec2i place) const {
        const Vec2i inside = place - box_.origin;
        if (inside.x < 0 || inside.y < 0 || inside.x >= box_.size.x || inside.y >= box_.size.y)
            return std::nullopt;
        return cast<float>(cast<double>(region_.origin) +
                           (cast<double>(inside) + Vec2d{0.5, 0.5}) * (1 / scale_));
    }

    PixelRegion box_of(const PixelRegion& pixels) const {
        return {box_.origin + cast<int>(cast<double>(pixels.origin - region_.origin) * scale_),
                scaled(pixels.size, scale_)};
    }

private:
    static double scale_to_fit(Vec2i size, Vec2i room) {
        return std::min(1.0 * room.x / size.x, 1.0 * room.y / size.y);
    }

    static Vec2i scaled(Vec2i size, double scale) {
        const auto side = [&](int pixels) { return std::max<int>(std::lround(pixels * scale), 1); };
        return {side(size.x), side(size.y)};
    }

    PixelRegion region_, box_;
    double scale_ = 1;
};

}  // namespace balmer::preview
