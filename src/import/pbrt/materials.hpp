#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <unordered_map>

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
    /// The material with the holes that a shape's "alpha" gives it.
    model::MaterialId with_alpha(model::MaterialId material, const Parameter& alpha);

private:
    [[noreturn]] void fail_undefined(const Declaration& declaration) const;
    model::Mix read_mix(Statement& statement);

    Textures& textures_;
    /// A mix may add to them while it is being read, which must not move it.
    std::deque<Declaration> declarations_;
    std::unordered_map<std::string, Handle> names_;
    /// By material, and by value or the name of a texture.
    std::map<std::tuple<std::uint32_t, std::optional<double>, std::string>, model::MaterialId>
        cut_outs_;
    int open_mixes_ = 0;
};

}  // namespace balmer::import::pbrt
