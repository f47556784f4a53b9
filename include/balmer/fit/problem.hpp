#pragma once

#include "balmer/import/scene_document.hpp"

namespace balmer::fit {

/// One for each parameter.
using Values = std::vector<double>;

/// Each strength takes one of a scene's 256 light groups.
inline constexpr std::size_t most_parameters = 240;

/// What a parameter does to the light, which settles how its derivative is found.
enum class Role : std::uint8_t {
    /// All the light of one source is in proportion to it.
    strength,
    /// It changes only how much some surfaces scatter.
    reflectance,
    /// It moves the edges in a picture.
    geometry,
    other,
};

struct Parameter {
    import::KeyPath path;
    std::string name;
    Role role = Role::other;
    double start = 0, lowest = 0, highest = 0;
    /// A large change at the start, and whether that grows with the value.
    double scale = 1;
    bool is_proportional = false;

    double scale_at(double value) const;
    double clamped(double value) const { return std::clamp(value, lowest, highest); }
};

/// "key.path", as `SceneDocument::numbers_at` takes it, and bounds within the format's own.
struct Request {
    std::string pattern;
    std::optional<double> lowest, highest;
    SourceLocation where;
};

/// What the parameters' lengths are measured against: the camera's view, or the sensors' spread.
enum class Subject : std::uint8_t { picture, sensors };

/// A scene, and those of its numbers that may change.
class Problem {
public:
    /// A later request replaces the bounds of an earlier one. Throws `InputError`.
    Problem(import::SceneDocument document, std::span<const Request> requests, Subject subject);

    std::span<const Parameter> parameters() const { return parameters_; }
    std::size_t size() const { return parameters_.size(); }
    const Parameter& operator[](std::size_t index) const { return parameters_[index]; }
    std::vector<std::size_t> with_role(Role role) const;
    bool has_only_strengths() const { return with_role(Role::strength).size() == size(); }
    Values start() const;

    /// With every light bright enough to be traced, since a dark one shows nothing of its effect.
    Values lit(Values values) const;
    /// To the digits that are worth writing.
    Values rounded(Values values) const;

    import::SceneDocument document_at(const Values& values) const;
    /// The light of each strength is alone in the group that `group_of` names.
    model::Scene scene_at(const Values& values) const;
    static std::string group_of(std::size_t index);

private:
    void add(const import::SceneNumber& number, const Request& request, double extent);

    import::SceneDocument document_;
    std::vector<Parameter> parameters_;
};

}  // namespace balmer::fit
