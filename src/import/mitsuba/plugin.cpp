#include "plugin.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "balmer/import/text.hpp"

namespace balmer::import::mitsuba {

Plugin* Property::plugin(std::string_view tag) const {
    Plugin* const* held = get_if<Plugin*>();
    return held != nullptr && (*held)->tag == tag ? *held : nullptr;
}

double Property::checked(double number, const Range& range) const {
    if (number >= range.lowest && number <= range.highest) return number;
    fail(fmt::format("must be {}, not {}", range.wording, number));
}

void Property::fail(std::string_view complaint) const {
    throw InputError(where, fmt::format("{} {}", quoted_word(name), complaint));
}

const Property* Plugin::find(std::string_view name) {
    if (!std::ranges::contains(asked_, name)) asked_.push_back(name);
    const Property* last = nullptr;
    for (Property& property : properties) {
        if (property.name != name) continue;
        property.is_used = true;
        last = &property;
    }
    return last;
}

const Property& Plugin::require(std::string_view name) {
    if (const Property* property = find(name)) return *property;
    throw InputError(where, fmt::format("this {} needs \"{}\"", tag, name));
}

double Plugin::number(std::string_view name, double fallback, const Range& range) {
    const Property* property = find(name);
    if (property == nullptr) return fallback;
    return property->checked(property->as<double>("a <float> or an <integer>"), range);
}

int Plugin::integer(std::string_view name, int fallback, const Range& range) {
    const double value = number(name, fallback, range);
    if (value != std::floor(value) || std::abs(value) > std::numeric_limits<int>::max()) {
        require(name).fail("must be a whole number below 2³¹");
    }
    return static_cast<int>(value);
}

bool Plugin::boolean(std::string_view name, bool fallback) {
    const Property* property = find(name);
    return property != nullptr ? property->as<bool>("a <boolean>") : fallback;
}

std::string Plugin::string(std::string_view name, std::string_view fallback) {
    const Property* property = find(name);
    return property != nullptr ? property->as<std::string>("a <string>") : std::string(fallback);
}

Vec3d Plugin::point(std::string_view name, Vec3d fallback) {
    const Property* property = find(name);
    return property != nullptr ? property->as<Vec3d>("a <point> or a <vector>") : fallback;
}

Transformd Plugin::to_world() {
    const Property* property = find("to_world");
    if (property == nullptr) return {};
    return checked_transform(property->as<Transformd>("a <transform>"), property->where);
}

std::vector<Plugin*> Plugin::children(std::string_view child_tag) {
    std::vector<Plugin*> found;
    for (Property& property : properties) {
        if (Plugin* plugin = property.plugin(child_tag)) {
            property.is_used = true;
            found.push_back(plugin);
        }
    }
    return found;
}

Plugin* Plugin::child(std::string_view child_tag) {
    const std::vector<Plugin*> found = children(child_tag);
    if (found.size() > 1) {
        throw InputError(where, fmt::format("this {} takes only one <{}>", tag, child_tag));
    }
    return found.empty() ? nullptr : found.front();
}

Plugin& Plugin::required_child(std::string_view child_tag) {
    if (Plugin* found = child(child_tag)) return *found;
    throw InputError(where, fmt::format("this {} needs a <{}>", tag, child_tag));
}

void Plugin::ignore(std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) find(name);
}

const SourceLocation& Plugin::where_is(std::string_view name) const {
    const auto found = std::find_if(properties.rbegin(), properties.rend(),
                                    [&](const Property& each) { return each.name == name; });
    return found != properties.rend() ? found->where : where;
}

void Plugin::check_all_used() const {
    const auto unused = std::ranges::find(properties, false, &Property::is_used);
    if (unused == properties.end()) return;
    if (unused->name.empty()) {
        throw InputError(unused->where, fmt::format("this {} has no use for a <{}>", tag,
                                                    get<Plugin*>(unused->value)->tag));
    }
    const std::vector<std::string> names(asked_.begin(), asked_.end());
    throw InputError(unused->where, unknown_word("property", unused->name, names));
}

Nesting::Nesting(int& depth, int deepest, std::string_view sort, const SourceLocation& where)
    : depth_(depth) {
    if (depth_ >= deepest) {
        throw InputError(
            where, fmt::format("this {} contains itself, or lies over {} deep", sort, deepest));
    }
    ++depth_;
}

}  // namespace balmer::import::mitsuba
