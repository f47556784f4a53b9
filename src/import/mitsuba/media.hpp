#pragma once

#include <unordered_map>

#include "textures.hpp"

namespace balmer::import::mitsuba {

/// Each is built when something first uses it.
class Media {
public:
    explicit Media(Textures& textures) : textures_(textures) {}

    /// A vacuum for null.
    model::MediumId get(Plugin* medium);

private:
    Textures& textures_;
    std::unordered_map<const Plugin*, model::MediumId> built_;
};

}  // namespace balmer::import::mitsuba
