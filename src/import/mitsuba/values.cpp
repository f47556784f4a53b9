#include "values.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "balmer/import/text.hpp"
#include "balmer/math/frame.hpp"

namespace balmer::import::mitsuba {
namespace {

using Value = Property::Value;

double only_number(const Element& element, std::string_view name) {
    const std::vector<double> numbers = numbers_in(element.require(name), element.where);
    if (numbers.size() == 1) return numbers[0];
    throw InputError(element.where, fmt::format("\"{}\" takes one number", name));
}

/// One number stands for all three.
Vec3d triple(const Element& element, std::string_view name) {
    const std::vector<double> numbers = numbers_in(element.require(name), element.where);
    if (numbers.size() == 1) return {numbers[0], numbers[0], numbers[0]};
    if (numbers.size() == 3) return {numbers[0], numbers[1], numbers[2]};
    throw InputError(element.where, fmt::format("\"{}\" takes one number or three", name));
}

Vec3d coordinates(const Element& element, double fallback) {
    if (element.find("value") != nullptr) {
        element.allow({"name", "value", "angle"});
        return triple(element, "value");
    }
    element.allow({"name", "x", "y", "z", "angle"});
    const auto along = [&](std::string_view axis) {
        return element.find(axis) != nullptr ? only_number(element, axis) : fallback;
    };
    return {along("x"), along("y"), along("z")};
}

Value number_value(const Element& element, Context& /*context*/) {
    element.allow({"name", "value"});
    return only_number(element, "value");
}

Value boolean_value(const Element& element, Context& /*context*/) {
    constexpr Word<bool> truths[] = {{"true", true}, {"false", false}};
    element.allow({"name", "value"});
    return look_up(truths, "boolean", lower_case(element.require("value")), element.where);
}

Value string_value(const Element& element, Context& /*context*/) {
    element.allow({"name", "value"});
    return element.require("value");
}

Value point_value(const Element& element, Context& /*context*/) { return coordinates(element, 0); }

Value rgb_value(const Element& element, Context& /*context*/) {
    element.allow({"name", "value"});
    return Rgb{triple(element, "value")};
}

model::Spectrum spectrum_file(const std::string& name, const SourceLocation& where,
                              Context& context) {
    const SourceLocation file = whole_file(find_input(name, context.folder_of(name), where));
    const std::string text = context.read(*file.file, where);
    std::vector<double> numbers;
    SourceLocation line = file;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view row = rest.substr(0, rest.find('\n'));
        rest.remove_prefix(std::min(row.size() + 1, rest.size()));
        ++line.line;
        numbers.append_range(numbers_in(row.substr(0, row.find('#')), line));
    }
    return spectrum_of_pairs(numbers, file);
}

Value spectrum_value(const Element& element, Context& context) {
    if (const std::string* name = element.find("filename")) {
        element.allow({"name", "filename"});
        return spectrum_file(*name, element.where, context);
    }
    element.allow({"name", "value"});
    const std::string& text = element.require("value");
    if (!text.contains(':')) {
        return model::Spectrum{model::ConstantSpectrum{only_number(element, "value")}};
    }
    return model::Spectrum{spectrum_of_pairs(numbers_in(text, element.where), element.where)};
}

Value reference_value(const Element& element, Context& /*context*/) {
    element.allow({"name", "id"});
    return Reference{element.require("id")};
}

Transformd translate_step(const Element& element) { return translation(coordinates(element, 0)); }

Transformd scale_step(const Element& element) { return scaling(coordinates(element, 1)); }

Transformd rotate_step(const Element& element) {
    const Vec3d axis = coordinates(element, 0);
    if (!(length(axis) > 0))
        throw InputError(element.where, "the axis of a rotation cannot be zero");
    return rotation(normalize(axis), radians(only_number(element, "angle")));
}

Transformd look_at_step(const Element& element) {
    element.allow({"origin", "target", "up"});
    const Vec3d eye = triple(element, "origin");
    const Vec3d target = triple(element, "target");
    Vec3d up = element.find("up") != nullptr ? triple(element, "up") : Vec3d{};
    if (up == Vec3d{}) up = Framed::about(normalize(target - eye)).x;
    return look_at(eye, target, up, element.where, element.where);
}

Transformd matrix_step(const Element& element) {
    element.allow({"value"});
    const std::vector<double> m = numbers_in(element.require("value"), element.where);
    if (m.size() == 9) return {{m[0], m[3], m[6]}, {m[1], m[4], m[7]}, {m[2], m[5], m[8]}};
    if (m.size() != 16) throw InputError(element.where, "a matrix takes 9 or 16 numbers");
    if (std::abs(m[12]) + std::abs(m[13]) + std::abs(m[14]) + std::abs(m[15] - 1) > 1e-5) {
        refuse(element.where, "a projective matrix (its last row is not 0 0 0 1)");
    }
    return {{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}, {m[3], m[7], m[11]}};
}

}  // namespace

const std::string* Element::find(std::string_view name) const {
    for (const auto& [key, value] : attributes) {
        if (key == name) return &value;
    }
    return nullptr;
}

const std::string& Element::require(std::string_view name) const {
    if (const std::string* value = find(name)) return *value;
    throw InputError(where, fmt::format("<{}> needs the attribute \"{}\"", tag, name));
}

std::string Element::optional(std::string_view name) const {
    const std::string* value = find(name);
    return value != nullptr ? *value : "";
}

void Element::allow(std::initializer_list<std::string_view> names) const {
    for (const auto& attribute : attributes) {
        if (is_among(attribute.first, names)) continue;
        const std::vector<std::string> valid(names.begin(), names.end());
        throw InputError(where, unknown_word("attribute", attribute.first, valid));
    }
}

std::vector<double> numbers_in(std::string_view text, const SourceLocation& where) {
    const auto is_gap = [](unsigned char c) { return c <= ' ' || c == ',' || c == ':'; };
    std::vector<double> numbers;
    const char* const last = text.data() + text.size();
    const char* start = text.data();
    while ((start = std::find_if_not(start, last, is_gap)) != last) {
        const char* const end = std::find_if(start, last, is_gap);
        const Maybe<double> number = parse_number({start, end});
        if (!number || !(std::abs(*number) <= largest_number))
            throw InputError(where, quoted_word({start, end}) + " is not a finite number");
        numbers.push_back(*number);
        start = end;
    }
    return numbers;
}

Property::Value read_value(const Element& element, Context& context) {
    constexpr Word<Value (*)(const Element&, Context&)> tags[] = {
        {"float", number_value},  {"integer", number_value},    {"boolean", boolean_value},
        {"string", string_value}, {"point", point_value},       {"vector", point_value},
        {"rgb", rgb_value},       {"spectrum", spectrum_value}, {"ref", reference_value}};
    return look_up(tags, "element", element.tag, element.where)(element, context);
}

Transformd read_step(const Element& element) {
    constexpr Word<Transformd (*)(const Element&)> steps[] = {
        {"translate", translate_step}, {"scale", scale_step},    {"rotate", rotate_step},
        {"matrix", matrix_step},       {"lookat", look_at_step}, {"lookAt", look_at_step}};
    return look_up(steps, "transform", element.tag, element.where)(element);
}

}  // namespace balmer::import::mitsuba
