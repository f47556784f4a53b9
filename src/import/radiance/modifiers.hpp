#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "balmer/model/scene.hpp"

#include "script.hpp"

namespace balmer::import::radiance {

/// One copy of a modifier.
struct Definition {
    const Primitive* primitive = nullptr;
    Transformd world_from_script;
    /// How many come before it.
    std::size_t place = 0;

    /// For a function, whose own transform follows its first `plain_strings` strings.
    Transformd world_from_function(std::size_t plain_strings) const;
};

/// What a chain of modifiers comes to.
struct Finish {
    /// Null for void, which is invisible.
    const Definition* material = nullptr;
    /// The material's, or that of its alias.
    std::string_view name;
    /// The product of the constant patterns.
    Vec3d tint{1, 1, 1};
    /// The one pattern that varies with the direction, if any: a sky or a luminaire's distribution.
    const Definition* pattern = nullptr;
    /// obj2rad's smooth normals.
    const Definition* smoothing = nullptr;

    const Primitive& body() const { return *material->primitive; }
};

/// The value of an expression that is a number, or names one of the primitive's reals.
std::optional<double> constant_of(std::string_view expression, const Primitive& primitive);

/// Whether `word` names that file of Radiance's library, in any folder.
bool names_file(std::string_view word, std::string_view file);

/// Every modifier of the scene. One is judged only when it is used, so a library of materials may
/// hold some that we cannot match.
class Modifiers {
public:
    Modifiers(const Script& whole, const model::Scene& scene);

    /// What `name` means to `user`, which comes after `place` modifiers.
    Finish finish_of(std::string_view name, const Primitive& user, std::size_t place) const;

private:
    /// The latest definition so far. Failing that a later one, if they all agree. Null for void.
    const Definition* find(std::string_view name, const Primitive& user, std::size_t place) const;

    const model::Scene& scene_;
    std::deque<Definition> definitions_;
    std::unordered_map<std::string_view, std::vector<const Definition*>> by_name_;
    /// The first definitions that the later ones were compared with.
    mutable std::unordered_set<const Definition*> agreed_;
};

}  // namespace balmer::import::radiance
