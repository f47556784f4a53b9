// The constants are those of Radiance 6's gensky and gendaylit, so that a line gives the same sky.

#include <chrono>
#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "balmer/import/text.hpp"
#include "balmer/model/sky_formula.hpp"
#include "balmer/support/words.hpp"

#include "colour.hpp"
#include "commands.hpp"
#include "skies.hpp"

namespace balmer::import::radiance {
namespace {

constexpr double half_turn = std::numbers::pi;

/// Hours ahead of Greenwich.
constexpr std::pair<std::string_view, double> time_zones[] = {
    {"yst", -9},   {"ydt", -8},   {"pst", -8}, {"pdt", -7}, {"mst", -7},  {"mdt", -6},
    {"cst", -6},   {"cdt", -5},   {"est", -5}, {"edt", -4}, {"ast", -4},  {"adt", -3},
    {"nst", -3.5}, {"ndt", -2.5}, {"gmt", 0},  {"bst", 1},  {"cet", 1},   {"cest", 2},
    {"eet", 2},    {"eest", 3},   {"gst", 4},  {"gdt", 5},  {"ist", 5.5}, {"idt", 6.5},
    {"jst", 9},    {"nzst", 12},  {"nzdt", 13}};

/// The arguments that the two programs share. Angles are in radians, and count westwards.
class SkyClock {
public:
    double ground = 0.2;

    explicit SkyClock(Arguments& arguments) {
        if (arguments.take("-ang")) {
            angles_ = {arguments.number(-90, 90), arguments.number() + 180};
            return;
        }
        month_ = arguments.integer(1, 12);
        day_ = arguments.integer(1, 31);
        read_time(arguments);
    }

    bool take_option(Arguments& arguments) {
        if (arguments.take("-a")) {
            latitude_ = radians(arguments.number(-90, 90));
        } else if (arguments.take("-o")) {
            longitude_ = radians(arguments.number(-360, 360));
        } else if (arguments.take("-m")) {
            meridian_ = radians(arguments.number(-360, 360));
        } else if (arguments.take("-y")) {
            year_ = arguments.integer(1000, 3000);
        } else if (arguments.take("-g")) {
            ground = arguments.number(0, 1);
        } else {
            return false;
        }
        return true;
    }

    model::SunPosition sun() const {
        if (angles_) return *angles_;
        const auto [declination, solar_hour] = year_ != 0 ? by_almanac() : by_handbook();
        const double turn = solar_hour * half_turn / 12;
        const Vec2d meridian{std::sin(declination), std::cos(declination) * std::cos(turn)};
        const double up = std::sin(latitude_) * meridian.x - std::cos(latitude_) * meridian.y;
        const double north = std::cos(latitude_) * meridian.x + std::sin(latitude_) * meridian.y;
        return {in_degrees(std::asin(std::clamp(up, -1.0, 1.0))),
                in_degrees(std::atan2(std::cos(declination) * std::sin(turn), north)),
                1 - 0.0167 * std::cos(2 * half_turn * (day_of_year() - 3) / 365)};
    }

private:
    /// Such as 14.5, 14:30, 14:30CET, or +14:30 for solar time.
    void read_time(Arguments& arguments) {
        const std::string text = lower_case(arguments.word());
        is_solar_ = text.starts_with('+');
        const std::string digits = text.substr(0, text.find_first_not_of("+0123456789.:"));
        const std::size_t colon = digits.find(':');
        const auto hours = as_number(digits.substr(0, colon));
        const auto minutes = colon == std::string::npos ? 0.0 : as_number(digits.substr(colon + 1));
        for (const auto& [name, ahead] : time_zones) {
            if (text.substr(digits.size()) == name) zone_ = radians(-15 * ahead);
        }
        if (!hours || !minutes || *hours > 24 || *minutes > 60 || (digits != text && !zone_))
            arguments.fail("expected a time such as 14:30 or 14.5CET, found " + quoted_word(text));
        hour_ = *hours + *minutes / 60;
    }

    double days_in(int year) const {
        using namespace std::chrono;
        const sys_days first = std::chrono::year(year) / month_ / 1;
        return static_cast<double>(first.time_since_epoch().count()) + day_ - 1;
    }

    double day_of_year() const { return days_in(1970) + 1; }
    double zone_hours() const { return zone_.value_or(meridian_) * 12 / half_turn; }

    /// The declination and the solar hour, by the formulas of the IES Lighting Handbook.
    std::pair<double, double> by_handbook() const {
        const double day = day_of_year();
        const double shift = 0.170 * std::sin(4 * half_turn * (day - 80) / 373) -
                             0.129 * std::sin(2 * half_turn * (day - 8) / 355) + zone_hours() -
                             longitude_ * 12 / half_turn;
        return {0.4093 * std::sin(2 * half_turn * (day - 81) / 365),
                is_solar_ ? hour_ : hour_ + shift};
    }

    /// The same by those of the Astronomical Almanac (Michalsky 1988).
    std::pair<double, double> by_almanac() const {
        const double universal = hour_ + zone_hours();
        const double days = days_in(year_) + universal / 24 - 10957.5;
        const double anomaly = radians(357.528 + 0.9856003 * days);
        const double along = radians(280.460 + 0.9856474 * days + 1.915 * std::sin(anomaly) +
                                     0.020 * std::sin(2 * anomaly));
        const double tilt = radians(23.439 - 4e-7 * days);
        const double ascension = std::atan2(std::sin(along) * std::cos(tilt), std::cos(along));
        const double sidereal = 6.697375 + 0.0657098242 * days + universal;
        return {std::asin(std::sin(tilt) * std::sin(along)),
                is_solar_ ? hour_ : sidereal - (longitude_ + ascension) * 12 / half_turn + 12};
    }

    std::optional<model::SunPosition> angles_;
    int year_ = 0, month_ = 1, day_ = 1;
    double hour_ = 12;
    bool is_solar_ = false;
    double latitude_ = 0.66, longitude_ = 2.13, meridian_ = radians(120);
    std::optional<double> zone_;
};

/// The formulas for skies with a sun fail at the zenith.
model::SunPosition below_zenith(model::SunPosition sun) {
    sun.altitude_degrees = std::min(sun.altitude_degrees, 87.0);
    return sun;
}

struct SkyNorm {
    /// The formula's value at the zenith.
    double zenith = 1;
    /// The horizontal irradiance over π times the zenith's radiance.
    double mean = 1;
};

SkyNorm norm_of(SkyType type, const model::SunPosition& sun) {
    if (type == SkyType::uniform) return {};
    if (type == SkyType::overcast) return {1, 7.0 / 9};
    const double altitude = radians(sun.altitude_degrees);
    const double zenith = half_turn / 2 - altitude;
    const double x = altitude / (half_turn / 4) - 1;
    if (type == SkyType::clear) {
        const double top =
            0.274 * (0.91 + 10 * std::exp(-3 * zenith) + 0.45 * square(std::sin(altitude)));
        const double fit =
            2.766521 + x * (0.547665 + x * (-0.369832 + x * (0.009237 + x * 0.059229)));
        return {top, fit / top / half_turn};
    }
    const double top = (2.739 + 0.9891 * std::sin(0.3119 + 2.6 * altitude)) *
                       std::exp(-zenith * (0.4441 + 1.48 * altitude));
    return {top, (3.5556 + x * (-2.7152 + x * (-1.3081 + x * (1.0660 + x * 0.60227)))) / top /
                     half_turn};
}

std::string sun_text(double radiance, Vec3d sun, double diameter_degrees) {
    return fmt::format(
        "void light solar 0 0 3 {0} {0} {0}\nsolar source sun 0 0 4 {1} {2} {3} {4}\n", radiance,
        sun.x, sun.y, sun.z, diameter_degrees);
}

std::string sky_text(std::string_view function, std::vector<double> reals, Vec3d sun) {
    reals.insert(reals.end(), {sun.x, sun.y, sun.z});
    return fmt::format("void brightfunc skyfunc 2 {} 0 {} {}\n", function, reals.size(),
                       fmt::join(reals, " "));
}

/// A radiance, or the horizontal irradiance that it is to give.
struct Strength {
    double value = 0;
    bool is_irradiance = false;
};

struct GenskyOptions {
    SkyType type = SkyType::clear;
    bool shows_sun = true;
    double turbidity = 2.45;
    std::optional<Strength> zenith, solar;

    bool is_cloudy() const { return type == SkyType::overcast || type == SkyType::uniform; }

    void read(Arguments& arguments) {
        const std::string option = arguments.word();
        if (is_among(option, {"-s", "+s", "-i", "+i"})) {
            type = option[1] == 's' ? SkyType::clear : SkyType::intermediate;
            shows_sun = option[0] == '+';
        } else if (is_among(option, {"-c", "+c", "-u", "+u"})) {
            type = option[1] == 'c' ? SkyType::overcast : SkyType::uniform;
        } else if (option == "-b" || option == "-B") {
            zenith = {arguments.number(0), option == "-B"};
        } else if (option == "-r" || option == "-R") {
            solar = {arguments.number(0), option == "-R"};
        } else if (option == "-t") {
            turbidity = arguments.number(0, 1000);
        } else {
            arguments.fail("gensky has no option " + quoted_word(option));
        }
    }

    double zenith_radiance(double altitude, const SkyNorm& norm) const {
        if (zenith) return zenith->value / (zenith->is_irradiance ? half_turn * norm.mean : 1);
        const double cloudy = 8.6 * std::sin(altitude) + 0.123;
        const double clear = (1.376 * turbidity - 1.81) * std::tan(altitude) + 0.38;
        // From kcd/m², at 203 lm/W.
        const double sunny = type == SkyType::clear ? clear : (cloudy + clear) / 2;
        return std::max(is_cloudy() ? cloudy : sunny, 0.0) * 1000 / 203;
    }

    double solar_radiance(double height) const {
        if (is_cloudy() || height <= 0) return 0;
        if (solar) return solar->value / (solar->is_irradiance ? 5.98e-5 * height : 1);
        return 1.5e9 / 208 * (1.147 - 0.147 / std::max(height, 0.16)) *
               (type == SkyType::intermediate ? 0.15 : 1);
    }
};

struct GendaylitOptions {
    std::optional<model::Weather> weather;
    bool shows_sun = true, direct_is_horizontal = false;

    void read(Arguments& arguments) {
        const std::string option = arguments.word();
        if (is_among(option, {"-W", "-L", "-G"})) {
            const double direct = arguments.number(0, 1e6);
            weather = {arguments.number(0, 1e6), direct, option == "-L"};
            direct_is_horizontal = option == "-G";
        } else if (option == "-s" || option == "+s") {
            shows_sun = option == "+s";
        } else if (option != "-w" && !(option == "-O" && arguments.take("0"))) {
            arguments.refuse("gendaylit's option " + quoted_word(option));
        }
    }
};

}  // namespace

std::string gensky(Arguments& arguments) {
    SkyClock clock(arguments);
    GenskyOptions options;
    while (!arguments.at_end()) {
        if (!clock.take_option(arguments)) options.read(arguments);
    }
    const model::SunPosition position =
        options.is_cloudy() ? clock.sun() : below_zenith(clock.sun());
    const Vec3d sun = position.direction();
    const SkyNorm norm = norm_of(options.type, position);
    const double zenith = options.zenith_radiance(radians(position.altitude_degrees), norm);
    const double solar = options.solar_radiance(sun.z);
    const double ground = clock.ground * (zenith * norm.mean + 6e-5 / half_turn * solar * sun.z);
    return (options.shows_sun && solar > 0 ? sun_text(solar, sun, 0.5) : "") +
           sky_text("skybr skybright.cal",
                    {static_cast<double>(options.type), zenith, ground, norm.zenith}, sun);
}

std::string gendaylit(Arguments& arguments) {
    SkyClock clock(arguments);
    GendaylitOptions options;
    while (!arguments.at_end()) {
        if (!clock.take_option(arguments)) options.read(arguments);
    }
    if (!options.weather) arguments.fail("gendaylit needs -W, -L or -G");
    model::Weather weather = *options.weather;
    const model::SunPosition position = below_zenith(clock.sun());
    const Vec3d sun = position.direction();
    constexpr std::string_view function = "skybright perezlum.cal";
    if (sun.z <= 0) return sky_text(function, std::vector<double>(7), sun);
    if (options.direct_is_horizontal) weather.direct_normal /= sun.z;

    const model::PerezFit fit = model::perez_fit(weather, position);
    const auto shape = [&](double height, double angle) {
        return perez_formula(fit.terms, height, angle);
    };
    const double irradiance = model::tabulate_dome(shape, sun).irradiance;
    const double scale = irradiance > 0 ? fit.diffuse_lux / lumens_per_watt / irradiance : 0;
    const double solar = fit.direct_lux / lumens_per_watt /
                         (half_turn * square(std::sin(radians(model::sun_diameter_degrees / 2))));
    const bool has_sun = options.shows_sun && solar > 0;
    const SkyType likeness = fit.clearness >= 6  ? SkyType::clear
                             : fit.clearness > 1 ? SkyType::intermediate
                                                 : SkyType::overcast;
    const double sky_mean = scale * shape(1, std::acos(sun.z)) * norm_of(likeness, position).mean;
    const double sun_mean = has_sun ? 6.8e-5 / half_turn * solar * sun.z : 0;
    std::vector<double> reals{scale, clock.ground * (sky_mean + sun_mean)};
    reals.append_range(fit.terms);
    return (has_sun ? sun_text(solar, sun, model::sun_diameter_degrees) : "") +
           sky_text(function, reals, sun);
}

}  // namespace balmer::import::radiance
