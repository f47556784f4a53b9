#pragma once

#include <map>
#include <string>

#include "balmer/model/medium.hpp"

#include "context.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

/// The named media. A name may be used before it is defined, so each has its id at once and its
/// contents after `finish`. One that no MediumInterface names is not built.
class Media {
public:
    explicit Media(Context& context) : context_(context) {}

    /// `statement` is a MakeNamedMedium, which has the name in the place of a kind.
    void define(Statement statement, const Transformd& world_from_medium);
    /// The empty name is a vacuum.
    model::MediumId named(const std::string& name, const SourceLocation& where);

    void finish();

private:
    struct Definition {
        Statement statement;
        Transformd world_from_medium;
    };

    Context& context_;
    std::map<std::string, Definition> definitions_;
    std::map<std::string, model::MediumId> ids_;
};

}  // namespace balmer::import::pbrt
