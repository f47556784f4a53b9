#include "balmer/image/false_colour.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace balmer::image {
namespace {

/// Lets an end that rounding has moved still count as round.
constexpr double scale_slack = 1e-9;

/// 1, 2 or 5 times a power of ten, which cuts `range` into at most `most_steps`.
double round_step(double range, int most_steps) {
    const double least = range / most_steps * (1 - scale_slack);
    const double decade = std::pow(10, std::floor(std::log10(least)));
    for (const double digit : {1, 2, 5}) {
        if (digit * decade >= least) return digit * decade;
    }
    return 10 * decade;
}

std::vector<double> linear_ticks(double lowest, double highest) {
    const double step = round_step(highest - lowest, 10);
    const double first = std::ceil(lowest / step - scale_slack);
    std::vector<double> ticks;
    for (int i = 0; i <= 10 && first + i <= highest / step + scale_slack; ++i) {
        ticks.push_back((first + i) * step);
    }
    return ticks;
}

std::vector<double> logarithmic_ticks(double lowest, double highest) {
    const double decades = std::log10(highest / lowest) - scale_slack;
    if (decades < 0.9) return linear_ticks(lowest, highest);
    std::vector<double> digits{1};
    if (decades <= 5) digits = {1, 3};
    if (decades <= 3) digits = {1, 2, 5};
    const int stride = static_cast<int>(std::ceil(decades / 10));
    std::vector<double> ticks;
    for (int power = static_cast<int>(std::floor(std::log10(lowest)));
         power <= std::log10(highest) + scale_slack; power += stride) {
        for (const double digit : digits) {
            const double tick = digit * std::pow(10, power);
            if (tick >= lowest * (1 - scale_slack) && tick <= highest * (1 + scale_slack)) {
                ticks.push_back(tick);
            }
        }
    }
    return ticks;
}

}  // namespace

DisplayColour false_colour(double position) {
    constexpr Vec3d stops[] = {{8, 10, 48},    {28, 36, 124},  {84, 48, 168},
                               {148, 52, 164}, {204, 64, 120}, {238, 98, 64},
                               {250, 152, 36}, {252, 208, 64}, {255, 252, 196}};
    constexpr int last = std::size(stops) - 1;
    const double scaled = position > 0 ? std::min(position, 1.0) * last : 0;
    const int stop = std::min(static_cast<int>(scaled), last - 1);
    return cast<std::uint8_t>(mix(stops[stop], stops[stop + 1], scaled - stop) +
                              Vec3d{0.5, 0.5, 0.5});
}

double ColourScale::position(double value) const {
    const double held = std::clamp(value, lowest, highest);
    if (is_logarithmic) return std::log(held / lowest) / std::log(highest / lowest);
    return (held - lowest) / (highest - lowest);
}

std::vector<double> ColourScale::ticks() const {
    return is_logarithmic ? logarithmic_ticks(lowest, highest) : linear_ticks(lowest, highest);
}

ColourScale scale_covering(double least, double most, bool is_logarithmic) {
    if (!(most > 0)) most = 1;
    if (is_logarithmic) {
        const double highest = std::pow(10, std::ceil(std::log10(most) - scale_slack));
        const double bottom = std::clamp(least, highest / 1e6, highest / 10);
        return {std::pow(10, std::floor(std::log10(bottom) + scale_slack)), highest, true};
    }
    // Rounding the ends outwards can add two steps.
    const double step = round_step(most > least ? most - least : most, 8);
    const double lowest = std::floor(least / step + scale_slack) * step;
    return {lowest, std::max(std::ceil(most / step - scale_slack) * step, lowest + step)};
}

}  // namespace balmer::image
