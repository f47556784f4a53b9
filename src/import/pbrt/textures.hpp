#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>

#include "balmer/model/texture.hpp"

#include "context.hpp"
#include "spectra.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

/// The named textures. Each is built when something first uses it, once for each role.
class Textures {
public:
    explicit Textures(Context& context) : context_(context) {}

    Context& context() const { return context_; }

    /// `type` is "float" or "spectrum"; each has its own names.
    void define(const std::string& name, const std::string& type, Statement statement);

    /// A parameter that is a value or a texture. A value must stay within `range`.
    std::optional<model::Input> input(Statement& statement, std::string_view name, Role role,
                                      const Range& range);
    model::Input input(Statement& statement, std::string_view name, Role role, const Range& range,
                       double fallback);

private:
    struct Definition {
        Statement statement;
        std::map<Role, model::Input> built;
        /// For one value: itself and all that it names, as often as they are named.
        int look_ups = 0;
    };

    model::Input named(const Parameter& parameter, Role role);

    Context& context_;
    std::unordered_map<std::string, Definition> numbers_, spectra_;
    int depth_ = 0;
    /// Of the texture that is being built.
    int look_ups_ = 0;
};

}  // namespace balmer::import::pbrt
