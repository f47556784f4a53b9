#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "xform.hpp"

namespace balmer::import::radiance {

struct Script;

enum class Kind : std::uint8_t { polygon, sphere, cone, cylinder, ring, source, binary, modifier };

/// "modifier type name", then strings and reals. An alias has its target as its one string.
struct Primitive {
    const Script* script = nullptr;
    std::string_view modifier, type, name;
    std::uint32_t line = 0;
    Kind kind = Kind::modifier;
    /// A bubble, a cup or a tube.
    bool faces_inwards = false;
    std::size_t first_string = 0, string_count = 0, first_real = 0, real_count = 0;

    std::span<const std::string_view> strings() const;
    std::span<const double> reals() const;
    /// Fails unless there are that many.
    std::span<const double> reals(std::size_t count) const;
    Vec3d triple(std::size_t first) const;

    SourceLocation where() const;
    /// The message starts with its type and name.
    [[noreturn]] void fail(const std::string& cause) const;
};

/// What an xform, or any other command, puts into a script.
struct Inclusion {
    std::vector<const Script*> sources;
    Xform xform;
    SourceLocation where;
    /// How many of the script's primitives come before it.
    std::size_t place = 0;
};

/// A file, or what a generator writes. It is parsed once, however often it is included. Its
/// primitives point into it, so it must stay where it is.
struct Script {
    SourceLocation start;
    std::string text;
    std::vector<Primitive> primitives;
    std::vector<Inclusion> inclusions;
    std::vector<std::string_view> strings;
    std::vector<double> reals;

    // These count what it includes too.
    /// In polygon corners, or what takes as much memory.
    double size = 0;
    int depth = 0;
    bool has_modifiers = false;

    /// Throws if that makes the script too large or too deep.
    void include(Inclusion inclusion);

    /// `run` is given each line that starts with "!", less that.
    void parse(const std::function<void(const std::string&, const SourceLocation&)>& run);
};

inline constexpr int deepest_inclusion = 64;
inline constexpr int cone_sides = 64;

/// Where one copy of a script goes.
struct Placing {
    Transformd world_from_script;
    /// If not empty, it replaces those of the surfaces.
    std::string_view modifier;
    /// The names that xform's -n gives, each followed by a dot.
    std::string prefix;
    bool is_inverted = false;

    /// xform scales evenly.
    double scale() const { return length(world_from_script.x); }
};

enum class Wanted : std::uint8_t { modifiers, everything };

/// Visits every copy of the primitives, in the order in which oconv would read them.
void expand(const Script& script, const Placing& placing, Wanted wanted,
            const std::function<void(const Primitive&, const Placing&)>& visit);

}  // namespace balmer::import::radiance
