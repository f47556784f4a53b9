#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "balmer/import/checks.hpp"
#include "balmer/import/vocabulary.hpp"

namespace balmer::import::mitsuba {

class Plugin;

struct Rgb {
    Vec3d value;
};

/// Stands only until the whole document has been read.
struct Reference {
    std::string id;
};

struct Property {
    using Value = boost::variant2::variant<double, bool, std::string, Vec3d, Rgb, model::Spectrum,
                                           Transformd, Reference, Plugin*>;
    /// Empty for a plug-in that is known by its tag.
    std::string name;
    Value value;
    SourceLocation where;
    bool is_used = false;

    template <class Kind>
    const Kind* get_if() const {
        return boost::variant2::get_if<Kind>(&value);
    }

    /// `wanted` names the tags that give a `Kind`.
    template <class Kind>
    const Kind& as(std::string_view wanted) const {
        const Kind* result = get_if<Kind>();
        if (result == nullptr) fail("must be " + std::string(wanted));
        return *result;
    }

    /// Null unless it holds a plug-in with this tag.
    Plugin* plugin(std::string_view tag) const;
    double checked(double number, const Range& range) const;
    /// `complaint` follows the property's name.
    [[noreturn]] void fail(std::string_view complaint) const;
};

/// An element such as `<shape type="sphere">`. It remembers the names that it is asked for, which
/// must be literals.
class Plugin {
public:
    std::string tag, kind, id;
    SourceLocation where;
    std::vector<Property> properties;

    /// The last of this name, or null.
    const Property* find(std::string_view name);
    const Property& require(std::string_view name);

    double number(std::string_view name, double fallback, const Range& range = any_number);
    int integer(std::string_view name, int fallback, const Range& range = any_number);
    bool boolean(std::string_view name, bool fallback);
    std::string string(std::string_view name, std::string_view fallback);
    Vec3d point(std::string_view name, Vec3d fallback);
    Transformd to_world();

    template <class Meaning, std::size_t Count>
    const Meaning& word(std::string_view name, std::string_view fallback,
                        const Word<Meaning> (&table)[Count]) {
        return look_up(table, name, lower_case(string(name, fallback)), where_is(name));
    }

    std::vector<Plugin*> children(std::string_view child_tag);
    /// Null if there is none. It is an error for there to be more.
    Plugin* child(std::string_view child_tag);
    Plugin& required_child(std::string_view child_tag);

    /// Accepts properties that do not change the converged picture.
    void ignore(std::initializer_list<std::string_view> names);

    /// Of the named property, or else of the plug-in.
    const SourceLocation& where_is(std::string_view name) const;

    /// Throws for the first property that nothing has asked for.
    void check_all_used() const;

private:
    std::vector<std::string_view> asked_;
};

/// Counts a level of something that may contain itself, for as long as it lives.
class Nesting {
public:
    Nesting(int& depth, int deepest, std::string_view sort, const SourceLocation& where);
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth_; }

private:
    int& depth_;
};

}  // namespace balmer::import::mitsuba
