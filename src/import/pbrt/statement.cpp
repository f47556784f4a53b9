#include "statement.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

namespace balmer::import::pbrt {
namespace {

constexpr Word<Type> types[] = {
    {"bool", Type::boolean},        {"integer", Type::integer},   {"float", Type::real},
    {"point2", Type::point2},       {"vector2", Type::vector2},   {"point3", Type::point3},
    {"vector3", Type::vector3},     {"normal", Type::normal},     {"rgb", Type::rgb},
    {"blackbody", Type::blackbody}, {"spectrum", Type::spectrum}, {"string", Type::string},
    {"texture", Type::texture},     {"point", Type::point3},      {"vector", Type::vector3},
    {"normal3", Type::normal},
};

std::string_view name_of(Type type) {
    return std::ranges::find(types, type, &Word<Type>::meaning)->name;
}

std::string alternatives(std::initializer_list<Type> choices) {
    std::string text;
    for (const Type& type : choices) {
        if (!text.empty()) text += &type + 1 == choices.end() ? " or " : ", ";
        text += name_of(type);
    }
    return text;
}

/// Removes the first word from `text`.
std::string_view take_word(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    const std::string_view word = text.substr(0, text.find_first_of(" \t"));
    text.remove_prefix(word.size());
    return word;
}

Parameter read_declaration(Tokens& tokens) {
    const std::string_view quoted = tokens.peek().text;
    std::string_view rest = quoted.substr(1, quoted.size() - 2);
    const std::string_view type = take_word(rest);
    const std::string_view name = take_word(rest);
    if (name.empty() || !take_word(rest).empty()) {
        tokens.fail_expecting("a parameter's type and name, such as \"float radius\"");
    }
    Parameter parameter{.name = std::string(name), .where = tokens.where()};
    parameter.type = look_up(types, "parameter type", type, parameter.where);
    tokens.next();
    return parameter;
}

void read_value(Tokens& tokens, Parameter& parameter) {
    const Type type = parameter.type;
    const bool names_spectrum = type == Type::spectrum && parameter.numbers.empty() &&
                                (tokens.peek().is_string() || !parameter.strings.empty());
    if (type == Type::string || type == Type::texture || names_spectrum) {
        parameter.strings.push_back(tokens.string());
    } else if (type == Type::integer) {
        parameter.numbers.push_back(tokens.integer());
    } else if (type == Type::boolean) {
        parameter.numbers.push_back(tokens.boolean() ? 1 : 0);
    } else {
        parameter.numbers.push_back(tokens.number());
    }
}

}  // namespace

std::span<const double> Parameter::exactly(std::size_t count) const {
    if (numbers.size() != count) {
        fail(fmt::format("takes {} value{}, not {}", count, count == 1 ? "" : "s", numbers.size()));
    }
    return numbers;
}

double Parameter::only_number(const Range& range) const {
    check(exactly(1)[0], range);
    return numbers[0];
}

Vec3d Parameter::only_triple(const Range& range) const {
    for (const double value : exactly(3)) check(value, range);
    return {numbers[0], numbers[1], numbers[2]};
}

const std::string& Parameter::only_string() const {
    if (strings.size() != 1) fail(fmt::format("takes 1 value, not {}", strings.size()));
    return strings.front();
}

void Parameter::check(double value, const Range& range) const {
    if (!(value >= range.lowest && value <= range.highest)) {
        fail(fmt::format("must be {}, not {:.9g}", range.wording, value));
    }
}

void Parameter::fail(std::string_view complaint) const {
    throw InputError(where, fmt::format("\"{}\" {}", name, complaint));
}

std::vector<Parameter> read_parameters(Tokens& tokens, const model::RgbSpace* space) {
    std::vector<Parameter> parameters;
    while (tokens.peek().is_string()) {
        Parameter& parameter = parameters.emplace_back(read_declaration(tokens));
        parameter.space = space;
        if (tokens.accept("[")) {
            while (tokens.peek().text != "]") read_value(tokens, parameter);
            tokens.next();
        } else {
            read_value(tokens, parameter);
        }
        if (parameter.numbers.empty() && parameter.strings.empty()) parameter.fail("has no value");
    }
    return parameters;
}

Statement::Statement(std::string kind, SourceLocation where, std::vector<Parameter> parameters,
                     Defaults defaults)
    : kind(std::move(kind)),
      where(std::move(where)),
      parameters_(std::move(parameters)),
      defaults_(std::move(defaults)) {}

const Parameter* Statement::find(std::string_view name, std::initializer_list<Type> types) {
    asked_.push_back(name);
    const auto fits = [&](const Parameter& parameter) {
        return std::ranges::contains(types, parameter.type);
    };
    const Parameter* found = nullptr;
    if (defaults_) {
        for (const Parameter& parameter : *defaults_) {
            if (parameter.name == name && fits(parameter)) found = &parameter;
        }
    }
    for (const Parameter& parameter : parameters_) {
        if (parameter.name != name) continue;
        if (!fits(parameter)) {
            parameter.fail(fmt::format("must have the type {}, not {}", alternatives(types),
                                       name_of(parameter.type)));
        }
        found = &parameter;
    }
    return found;
}

const Parameter& Statement::require(std::string_view name, Type type) {
    if (const Parameter* parameter = find(name, {type})) return *parameter;
    throw InputError(where, fmt::format("\"{}\" needs \"{} {}\"", kind, name_of(type), name));
}

double Statement::number(std::string_view name, double fallback, const Range& range) {
    const Parameter* parameter = find(name, {Type::real});
    return parameter != nullptr ? parameter->only_number(range) : fallback;
}

int Statement::integer(std::string_view name, int fallback, const Range& range) {
    const Parameter* parameter = find(name, {Type::integer});
    return parameter != nullptr ? static_cast<int>(parameter->only_number(range)) : fallback;
}

bool Statement::boolean(std::string_view name, bool fallback) {
    const Parameter* parameter = find(name, {Type::boolean});
    return parameter != nullptr ? parameter->only_number() != 0 : fallback;
}

Vec3d Statement::point(std::string_view name, Vec3d fallback) {
    const Parameter* parameter = find(name, {Type::point3});
    return parameter != nullptr ? parameter->only_triple() : fallback;
}

std::string Statement::string(std::string_view name, std::string_view fallback) {
    const Parameter* parameter = find(name, {Type::string});
    return parameter != nullptr ? parameter->only_string() : std::string(fallback);
}

void Statement::ignore(Type type, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) find(name, {type});
}

const SourceLocation& Statement::where_is(std::string_view name) const {
    const auto found = std::ranges::find(parameters_, name, &Parameter::name);
    return found != parameters_.end() ? found->where : where;
}

void Statement::check_all_used() const {
    for (const Parameter& parameter : parameters_) {
        if (std::ranges::contains(asked_, parameter.name)) continue;
        std::vector<std::string> valid(asked_.begin(), asked_.end());
        std::ranges::sort(valid);
        valid.erase(std::unique(valid.begin(), valid.end()), valid.end());
        throw InputError(parameter.where, unknown_word(kind + " parameter", parameter.name, valid));
    }
}

}  // namespace balmer::import::pbrt
