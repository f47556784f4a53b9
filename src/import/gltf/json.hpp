#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

#include "balmer/math/vector.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import::gltf {

struct JsonFile {
    /// `has_lines` is false for text that lies within a binary file.
    JsonFile(std::string_view text, SourceLocation file, bool has_lines);

    SourceLocation where;
    nlohmann::json root;
};

/// A value that may be absent, as is all within it then. Reading one as the wrong type, or an
/// absent one without a default, throws an `InputError` that gives its path.
class Json {
public:
    explicit Json(const JsonFile& file) : file_(&file), value_(&file.root) {}

    explicit operator bool() const { return missing_key_.empty(); }

    Json operator[](std::string_view key) const;
    Json extension(std::string_view name) const { return (*this)["extensions"][name]; }

    /// An absent list is empty.
    std::size_t size() const;
    Json item(std::size_t index) const;
    std::vector<Json> items() const;

    /// This, as an index into `list`.
    std::size_t index_in(const Json& list) const;
    Json pick_from(const Json& list) const { return list.item(index_in(list)); }

    double number(double lowest = -largest, double highest = largest) const;
    double number_or(double otherwise, double lowest = -largest, double highest = largest) const {
        return *this ? number(lowest, highest) : otherwise;
    }
    /// Held between 0 and 1, which exporters often overstep.
    double fraction_or(double otherwise) const {
        return std::clamp(number_or(otherwise), 0.0, 1.0);
    }
    std::size_t whole() const;
    std::size_t whole_or(std::size_t otherwise) const { return *this ? whole() : otherwise; }
    /// A list as long as `otherwise`.
    std::vector<double> numbers_or(std::vector<double> otherwise) const;
    Vec3d triple_or(Vec3d otherwise) const;
    std::string_view text() const;
    std::string_view text_or(std::string_view otherwise) const {
        return *this ? text() : otherwise;
    }
    bool is_true() const;

    [[noreturn]] void fail(const std::string& cause) const;

private:
    static constexpr double largest = 1e30;

    void expect(bool is_right, const char* kind) const;

    const JsonFile* file_;
    /// If this is absent, the object that lacks `missing_key_`.
    const nlohmann::json* value_;
    std::string missing_key_;
};

}  // namespace balmer::import::gltf
