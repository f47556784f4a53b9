#pragma once

#include <cstdint>
#include <initializer_list>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/import/checks.hpp"
#include "balmer/import/vocabulary.hpp"
#include "balmer/math/vector.hpp"
#include "balmer/model/rgb_space.hpp"
#include "balmer/support/error.hpp"
#include "balmer/support/words.hpp"

#include "tokens.hpp"

namespace balmer::import::pbrt {

enum class Type : std::uint8_t {
    boolean,
    integer,
    real,
    point2,
    vector2,
    point3,
    vector3,
    normal,
    rgb,
    blackbody,
    spectrum,
    string,
    texture,
};

/// `"type name" [ values ]`, with at least one value.
struct Parameter {
    Type type{};
    std::string name;
    /// Booleans and integers too.
    std::vector<double> numbers;
    std::vector<std::string> strings;
    SourceLocation where;
    /// The colour space where it was written; null for sRGB.
    const model::RgbSpace* space = nullptr;

    /// `numbers`, of which there must be `count`.
    std::span<const double> exactly(std::size_t count) const;
    double only_number(const Range& range = any_number) const;
    Vec3d only_triple(const Range& range = any_number) const;
    const std::string& only_string() const;
    void check(double value, const Range& range) const;
    /// `complaint` follows the parameter's name.
    [[noreturn]] void fail(std::string_view complaint) const;
};

std::vector<Parameter> read_parameters(Tokens& tokens, const model::RgbSpace* space);

/// Parameters that `Attribute` has set for every statement of one sort.
using Defaults = std::shared_ptr<const std::vector<Parameter>>;

/// A directive that names a kind and gives it parameters, such as `Shape "sphere" "float radius"
/// 2`. It remembers the names that it is asked for, which must be literals.
class Statement {
public:
    std::string kind;
    SourceLocation where;
    /// The colour space where it was written; null for sRGB.
    const model::RgbSpace* space = nullptr;

    Statement(std::string kind, SourceLocation where, std::vector<Parameter> parameters = {},
              Defaults defaults = {});

    /// The last parameter of this name, or null. It is an error for it to have another type.
    const Parameter* find(std::string_view name, std::initializer_list<Type> types);
    const Parameter& require(std::string_view name, Type type);

    double number(std::string_view name, double fallback, const Range& range = any_number);
    int integer(std::string_view name, int fallback, const Range& range = any_number);
    bool boolean(std::string_view name, bool fallback);
    Vec3d point(std::string_view name, Vec3d fallback);
    std::string string(std::string_view name, std::string_view fallback);

    /// Accepts parameters that do not change the converged picture.
    void ignore(Type type, std::initializer_list<std::string_view> names);

    /// Of the named parameter, or else of the statement.
    const SourceLocation& where_is(std::string_view name) const;

    /// Throws for the first parameter that nothing has asked for.
    void check_all_used() const;

private:
    std::vector<Parameter> parameters_;
    Defaults defaults_;
    std::vector<std::string_view> asked_;
};

}  // namespace balmer::import::pbrt
