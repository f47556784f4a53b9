#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "balmer/import/spectrum_file.hpp"
#include "balmer/math/vector.hpp"
#include "balmer/support/error.hpp"

namespace balmer::import::scene_file {

/// The numbers that a key allows, with both ends.
struct Range {
    double lowest = 0, highest = 0;
};

// These limits keep products of a few values within a float's range.
inline constexpr Range any_coordinate{-1e12, 1e12};
inline constexpr Range any_size{1e-12, 1e12};
inline constexpr Range any_amount{0, 1e30};
inline constexpr Range any_fraction{0, 1};

/// Where a document's paths start from, and the files that it has been found to name.
struct NamedFiles {
    std::filesystem::path folder;
    std::vector<std::filesystem::path> found;
    SpectrumReader spectra;
};

/// What reading a scene shows of one of its numbers.
struct NumberUse {
    /// Whether the key stands in for one that was left out, so that its default is wanted.
    bool is_blank = false;
    double default_value = 0;
    Range range = any_coordinate;
    bool is_whole = false;
};

/// A node of a TOML document. Each accessor throws an `InputError` here if the value does not suit.
struct Value {
    struct List {
        std::vector<Value> items;
    };
    /// In the order of the file.
    struct Table {
        std::vector<Value> entries;
    };
    /// Or a time, as TOML writes it.
    struct Date {
        std::string text;
    };

    boost::variant2::variant<Table, List, double, bool, std::string, Date> data;
    /// A list's items have their list's key.
    std::string key;
    bool in_list = false;
    /// What an override wrote has that override as its file, and no line.
    SourceLocation where, key_where;
    /// Just past its text in the file.
    std::uint32_t end_line = 0, end_column = 0;
    /// If set, reading the number fills it in.
    NumberUse* use = nullptr;
    /// The document's, once it is complete.
    NamedFiles* files = nullptr;

    bool is_table() const { return holds_alternative<Table>(data); }
    bool is_list() const { return holds_alternative<List>(data); }
    bool is_number() const { return holds_alternative<double>(data); }
    bool is_boolean() const { return holds_alternative<bool>(data); }
    bool is_text() const { return holds_alternative<std::string>(data); }

    std::span<const Value> entries() const;
    std::span<const Value> items() const;
    std::span<const Value> items(std::size_t count) const;
    bool boolean() const;
    const std::string& text() const;
    double number(Range range) const;
    int integer(Range range) const;
    Vec2d pair(Range range) const;
    /// One number stands for both.
    Vec2d number_or_pair(Range range) const;
    Vec3d triple(Range range = any_coordinate) const;
    /// Of unit length.
    Vec3d direction() const;
    /// The file that this text names, which is added to `files`.
    std::filesystem::path input_file() const;

    /// Sets `files` here and in all that lies within.
    void share(NamedFiles& named);

    /// The override that wrote this value or an item of it, or else its place in the file.
    const SourceLocation& origin() const;

    [[noreturn]] void fail(const std::string& cause) const;
    /// Fails with `"key" must be EXPECTED, not WHAT IT IS`.
    [[noreturn]] void must_be(const std::string& expected) const;
};

}  // namespace balmer::import::scene_file
