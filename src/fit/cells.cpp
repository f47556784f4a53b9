#include "cells.hpp"

namespace balmer::fit {

Cells Cells::across(const PixelRegion& region, int count) {
    return {region, (std::max(region.size.x, region.size.y) + count - 1) / count};
}

PixelRegion Cells::pixels_of(std::size_t cell) const {
    const Vec2i first = PixelRegion{{}, size()}.pixel_at(cell) * side;
    const Vec2i left = region.size - first;
    return {region.origin + first, {std::min(side, left.x), std::min(side, left.y)}};
}

Plane Cells::means_of(const image::Picture& picture) const {
    const PixelRegion window{picture.origin, picture.size};
    Plane means(count());
    for (std::size_t cell = 0; cell < means.size(); ++cell) {
        const PixelRegion own = pixels_of(cell);
        Vec3d sum;
        for (std::size_t i = 0; i < own.pixel_count(); ++i)
            sum += cast<double>(picture.pixels[window.index_of(own.pixel_at(i))]);
        means[cell] = cast<float>(sum / static_cast<double>(own.pixel_count()));
    }
    return means;
}

Plane Cells::blurred(const Plane& plane) const {
    const auto along = [](const Plane& sharp, std::size_t stride, std::size_t length) {
        Plane soft(sharp.size());
        for (std::size_t i = 0; i < sharp.size(); ++i) {
            const std::size_t place = i / stride % length;
            soft[i] = sharp[i] * 0.5F;
            if (place > 0) soft[i] += sharp[i - stride] * 0.25F;
            if (place + 1 < length) soft[i] += sharp[i + stride] * 0.25F;
        }
        return soft;
    };
    return along(along(plane, 1, size().x), size().x, size().y);
}

}  // namespace balmer::fit
