#pragma once

#include <string_view>
#include <vector>

#include "value.hpp"

namespace balmer::import::scene_file {

using Words = std::vector<std::string_view>;

/// A table whose keys are all known. They are checked before any is read, so that a misspelt key is
/// reported as that and not as a missing one.
class Fields {
public:
    Fields(const Value& table, const Words& keys, const Words& more_keys = {});

    const SourceLocation& where() const { return table_->where; }

    /// Null if the key is absent.
    const Value* find(std::string_view key) const;
    const Value& at(std::string_view key) const;
    /// The only one of `keys` that is present, or null if none is.
    const Value* find_one_of(const Words& keys) const;
    const Value& one_of(const Words& keys) const;

    double number(std::string_view key, Range range, double otherwise) const;
    Vec3d triple(std::string_view key, Vec3d otherwise) const;
    Vec3d direction(std::string_view key, Vec3d otherwise) const;
    bool boolean(std::string_view key, bool otherwise) const;

    /// What to blame if `keys` do not fit together: one that an override wrote, or else the first
    /// that is present.
    const Value& culprit(const Words& keys) const;
    [[noreturn]] void fail(const Words& keys, const std::string& cause) const;

private:
    const Value* table_;
};

/// A table's entry, or null, without a check of its other keys.
const Value* find_entry(const Value& table, std::string_view key);

[[noreturn]] void fail_unknown(const Value& word, std::string_view kind, const Words& valid);

/// The row whose `name` is the text of `word`.
template <class Row>
const Row& row_named(const Value& word, std::string_view kind, const std::vector<Row>& rows) {
    Words names;
    for (const Row& row : rows) {
        if (row.name == word.text()) return row;
        names.push_back(row.name);
    }
    fail_unknown(word, kind, names);
}

template <class Meaning>
struct Choice {
    std::string_view name;
    Meaning meaning;
};

/// One kind of material, shape, light and so on: its name, its own keys, and how to read them.
template <class Function>
struct Type {
    std::string_view name;
    Words keys;
    Function* read;
};

template <class Function>
Words keys_of(const std::vector<Type<Function>>& types) {
    Words keys;
    for (const auto& type : types) keys.append_range(type.keys);
    return keys;
}

/// The type that the table's `type_key` names.
template <class Function>
const Type<Function>& type_of(const Value& table, std::string_view type_key, std::string_view kind,
                              const std::vector<Type<Function>>& types, const Words& shared_keys) {
    if (const Value* word = find_entry(table, type_key)) return row_named(*word, kind, types);
    return row_named(Fields(table, shared_keys, keys_of(types)).at(type_key), kind, types);
}

/// The type whose name is a key of the table, as in `{ blackbody = 2700 }`, or null.
template <class Function>
const Type<Function>* form_of(const Value& table, const std::vector<Type<Function>>& forms) {
    for (const auto& form : forms) {
        if (find_entry(table, form.name) != nullptr) return &form;
    }
    return nullptr;
}

}  // namespace balmer::import::scene_file
