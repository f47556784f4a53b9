#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "balmer/model/material.hpp"

#include "statement.hpp"
#include "textures.hpp"

namespace balmer::import::pbrt {

/// Materials as the file declares them. A name may be used before it is defined, and so may a
/// texture, so `get` is for after the whole file is read. A material that nothing uses is not
/// built.
class Materials {
public:
    struct Declaration {
        std::string name;
        /// Where the name first appears.
        SourceLocation where;
        std::optional<Statement> statement;
        model::MaterialId built;
    };
    using Handle = Id<Declaration>;

    explicit Materials(Textures& textures) : textures_(textures) {}

    Handle add(Statement statement);
    Handle named(const std::string& name, const SourceLocation& where);
    /// `statement` is a MakeNamedMaterial, which has the name in the place of a kind.
    void define(Statement statement);

    model::MaterialId get(Handle handle);

private:
    [[noreturn]] void fail_undefined(const Declaration& declaration) const;

    Textures& textures_;
    std::vector<Declaration> declarations_;
    std::unordered_map<std::string, Handle> names_;
};

}  // namespace balmer::import::pbrt
