#include "distribution.hpp"

#include <cmath>

#include "balmer/texture/intensity_table.hpp"

#include "words.hpp"

namespace balmer::import::radiance {
namespace {

double degrees_round(Vec3d out) { return photometric_angles(cast<float>(out)).x; }
double degrees_from_nadir(Vec3d out) { return photometric_angles(cast<float>(out)).y; }
double folded(double degrees, double fold) { return std::abs(std::remainder(degrees, 2 * fold)); }
double type_b_vertical(Vec3d out) { return in_degrees(std::atan2(out.x, -out.z)); }
double type_b_horizontal(Vec3d out) { return in_degrees(std::atan2(-out.y, -out.z)); }

/// Those of source.cal.
constexpr std::pair<std::string_view, double (*)(Vec3d)> coordinates[] = {
    {"src_theta", degrees_from_nadir},
    {"src_phi", degrees_round},
    {"src_phi2", [](Vec3d out) { return folded(degrees_round(out), 180); }},
    {"src_phi2+90", [](Vec3d out) { return folded(degrees_round(out), 180) + 90; }},
    {"src_phi4", [](Vec3d out) { return folded(degrees_round(out), 90); }},
    {"srcB_vert", type_b_vertical},
    {"srcB_horiz", type_b_horizontal},
    {"srcB_vert2", [](Vec3d out) { return std::abs(type_b_vertical(out)); }},
    {"srcB_horiz2", [](Vec3d out) { return std::abs(type_b_horizontal(out)); }}};

/// "first last count", or "0 0 count" and then each.
std::vector<float> read_knots(Words& words) {
    constexpr std::size_t most_knots = 10000;
    const double first = words.number();
    const double last = words.number();
    const std::size_t count = words.count();
    if (count < 2 || count > most_knots) words.fail("an axis needs from 2 to 10000 angles");
    std::vector<float> knots;
    for (std::size_t i = 0; i < count; ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(count - 1);
        knots.push_back(first == last ? words.number() : mix(first, last, share));
        if (i > 0 && !(knots[i] > knots[i - 1])) words.fail("the angles must rise");
    }
    return knots;
}

}  // namespace

Distribution::Distribution(const Primitive& pattern, const std::filesystem::path& data_file)
    : correction_(pattern.strings()[0]), reals_(pattern.reals()) {
    if (correction_ == "cylcorr") {
        pattern.reals(3);
    } else if (correction_ == "boxcorr" || correction_ == "lboxcorr") {
        pattern.reals(4);
    } else if (correction_ != "corr" && correction_ != "flatcorr") {
        pattern.fail("is not as ies2rad writes it");
    }
    const SourceLocation start = whole_file(data_file);
    const std::string text = read_lines(data_file);
    Words words(start, text);
    const std::size_t dimensions = words.count();
    if (dimensions < 1 || dimensions > 2 || pattern.string_count < 3 + dimensions)
        pattern.fail("needs one or two coordinates, as many as its data file has");
    std::size_t count = 1;
    for (const std::string_view name : pattern.strings().subspan(3, dimensions)) {
        Axis& axis = axes_.emplace_back(Axis{nullptr, read_knots(words)});
        for (const auto& [known, function] : coordinates) {
            if (name == known) axis.degrees_of = function;
        }
        if (axis.degrees_of == nullptr) pattern.fail("has the unknown angle " + quoted_word(name));
        count *= axis.knots.size();
    }
    while (values_.size() < count) values_.push_back(words.number());
}

double Distribution::look_up(Vec3d direction, std::size_t axis, std::size_t row) const {
    if (axis == axes_.size()) return values_[row];
    const auto& [degrees_of, knots] = axes_[axis];
    const auto degrees = static_cast<float>(degrees_of(direction));
    const Bracket bracket = Bracket::among(knots, degrees);
    // The planes go all round, even if the last is not stated.
    constexpr float rounding = 1e-3F;
    if (degrees_of != degrees_round &&
        (degrees < knots.front() - rounding || degrees > knots.back() + rounding)) {
        return 0;
    }
    return mix(look_up(direction, axis + 1, row * knots.size() + bracket.first),
               look_up(direction, axis + 1, row * knots.size() + bracket.second),
               static_cast<double>(std::clamp(bracket.share, 0.0F, 1.0F)));
}

double Distribution::value_towards(Vec3d direction) const {
    const double value = look_up(direction, 0, 0) * (reals_.empty() ? 1 : reals_[0]);
    const Vec3d d = abs(direction);
    double shown = 1;
    if (correction_ == "cylcorr") {
        shown =
            reals_[1] * (reals_[2] * std::hypot(d.x, d.y) + std::numbers::pi / 4 * reals_[1] * d.z);
    } else if (correction_.ends_with("boxcorr")) {
        shown = dot(d, {reals_[2] * reals_[3], reals_[1] * reals_[3], reals_[1] * reals_[2]});
    }
    return shown > 0 ? std::max(value, 0.0) / shown : 0;
}

}  // namespace balmer::import::radiance
