#include "balmer/image/contours.hpp"

#include <array>
#include <cmath>
#include <unordered_map>
#include <unordered_set>

namespace balmer::image {
namespace {

/// Twice the index of the value at which a side of a cell starts, plus 1 if it runs along y.
using CellSide = std::size_t;

/// Every piece keeps the high values on the same hand, so each side has one way in and one out.
class ContourTracer {
public:
    ContourTracer(std::span<const float> values, Vec2i size, double level)
        : values_(values), width_(size.x), level_(level) {
        for (int y = 0; y + 1 < size.y; ++y) {
            for (int x = 0; x + 1 < size.x; ++x) cross_cell(y * width_ + x);
        }
    }

    std::vector<Contour> join_pieces() {
        std::vector<Contour> contours;
        // Open lines go first, each from its start. All that is left then is loops.
        for (const bool loops : {false, true}) {
            for (const CellSide start : starts_) {
                if (next_.contains(start) && (loops || !ends_.contains(start))) {
                    contours.push_back(follow(start));
                }
            }
        }
        return contours;
    }

private:
    void cross_cell(std::size_t first) {
        const std::size_t above = first + width_;
        const std::array corners{values_[first], values_[first + 1], values_[above + 1],
                                 values_[above]};
        const std::array sides{2 * first, 2 * first + 3, 2 * above, 2 * first + 1};
        const double middle = (double{corners[0]} + corners[1] + corners[2] + corners[3]) / 4;
        if (std::isnan(middle)) return;
        const auto is_high = [&](int corner) { return corners[corner % 4] >= level_; };
        // At a saddle, the middle says which pair of corners is joined.
        const int turn = middle >= level_ ? 1 : 3;
        for (int entry = 0; entry < 4; ++entry) {
            if (!is_high(entry) || is_high(entry + 1)) continue;
            int exit = entry + turn;
            while (is_high(exit) || !is_high(exit + 1)) exit += turn;
            starts_.push_back(sides[entry]);
            ends_.insert(sides[exit % 4]);
            next_[sides[entry]] = sides[exit % 4];
        }
    }

    Vec2d crossing(CellSide side) const {
        const std::size_t from = side / 2;
        const std::size_t row = from / width_;
        const bool along_y = side % 2 == 1;
        const double start = values_[from];
        const double share = (level_ - start) / (values_[from + (along_y ? width_ : 1)] - start);
        return {from % width_ + (along_y ? 0 : share), row + (along_y ? share : 0)};
    }

    Contour follow(CellSide side) {
        Contour contour{crossing(side)};
        while (const auto piece = next_.extract(side)) {
            side = piece.mapped();
            contour.push_back(crossing(side));
        }
        return contour;
    }

    std::span<const float> values_;
    std::size_t width_;
    double level_;
    std::vector<CellSide> starts_;
    std::unordered_set<CellSide> ends_;
    std::unordered_map<CellSide, CellSide> next_;
};

}  // namespace

std::vector<Contour> trace_contours(std::span<const float> values, Vec2i size, double level) {
    return ContourTracer(values, size, level).join_pieces();
}

}  // namespace balmer::image
