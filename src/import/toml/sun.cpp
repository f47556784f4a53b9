#include "sun.hpp"

#include <charconv>
#include <chrono>

#include <fmt/core.h>

namespace balmer::import::scene_file {
namespace {

// Functions, because tables of other files are built from them before `main`.
Words sun_angle_keys() { return {"sun_altitude", "sun_azimuth"}; }
Words sun_clock_keys() { return {"latitude", "longitude", "date", "time", "time_zone"}; }

const Value* first_present(const Fields& fields, const Words& keys) {
    for (const std::string_view key : keys) {
        if (const Value* value = fields.find(key)) return value;
    }
    return nullptr;
}

/// The whole numbers of a date or a time, quoted or not. None if it holds anything else.
std::vector<unsigned> numbers_between(const Value& value, char separator) {
    const auto* date = get_if<Value::Date>(&value.data);
    if (date == nullptr && !value.is_text()) return {};
    const std::string& text = date != nullptr ? date->text : value.text();
    const char* end = text.data() + text.size();
    std::vector<unsigned> numbers;
    for (const char* next = text.data();;) {
        const auto [stop, error] = std::from_chars(next, end, numbers.emplace_back());
        if (error != std::errc{} || (stop != end && *stop != separator)) return {};
        if (stop == end) return numbers;
        next = stop + 1;
    }
}

/// In days since 1970 began.
double read_date(const Value& value) {
    const std::vector<unsigned> parts = numbers_between(value, '-');
    if (parts.size() == 3 && parts[0] >= 1000 && parts[0] <= 3000 && parts[1] <= 12 &&
        parts[2] <= 31) {
        const auto date = std::chrono::year(static_cast<int>(parts[0])) /
                          std::chrono::month(parts[1]) / std::chrono::day(parts[2]);
        if (date.ok()) return std::chrono::sys_days(date).time_since_epoch().count();
    }
    value.must_be("a day of the years 1000 to 3000, such as 2026-06-21");
}

double read_hours(const Value& value) {
    std::vector<unsigned> parts = numbers_between(value, ':');
    if (parts.size() == 2) parts.push_back(0);
    if (parts.size() == 3 && parts[1] < 60 && parts[2] < 60) {
        const double hours = parts[0] + parts[1] / 60.0 + parts[2] / 3600.0;
        if (hours <= 24) return hours;
    }
    value.must_be("a time on the 24-hour clock, such as \"14:30\"");
}

}  // namespace

Words with_sun_keys(Words keys) {
    for (const Words& more : {sun_angle_keys(), sun_clock_keys()}) {
        keys.append_range(more);
    }
    return keys;
}

bool has_sun_position(const Fields& fields) {
    return first_present(fields, with_sun_keys({})) != nullptr;
}

model::SunPosition read_sun_position(const Fields& fields) {
    const Value* angle = first_present(fields, sun_angle_keys());
    const Value* clock = first_present(fields, sun_clock_keys());
    if (angle != nullptr && clock != nullptr) {
        fields.fail({angle->key, clock->key},
                    fmt::format("\"{}\" and \"{}\" both place the sun; give its angles, or a "
                                "place and a time",
                                angle->key, clock->key));
    }
    if (angle != nullptr) {
        return {fields.at("sun_altitude").number({-90, 90}),
                fields.at("sun_azimuth").number({-360, 360})};
    }
    if (clock == nullptr) {
        throw InputError(fields.where(),
                         "this sky needs the sun's position: give \"latitude\", \"longitude\", "
                         "\"date\", \"time\" and \"time_zone\", or \"sun_altitude\" and "
                         "\"sun_azimuth\"");
    }
    const double latitude = fields.at("latitude").number({-90, 90});
    const double longitude = fields.at("longitude").number({-180, 180});
    const double days = read_date(fields.at("date"));
    const double hours = read_hours(fields.at("time"));
    const double zone = fields.at("time_zone").number({-12, 14});
    return model::sun_position(latitude, longitude, days + (hours - zone) / 24);
}

}  // namespace balmer::import::scene_file
