#pragma once

#include <unordered_map>
#include <unordered_set>

#include "textures.hpp"

namespace balmer::import::mitsuba {

/// Each is built when something first uses it.
class Bsdfs {
public:
    explicit Bsdfs(Textures& textures) : textures_(textures) {}

    Textures& textures() const { return textures_; }

    model::MaterialId get(Plugin& bsdf);
    /// A material of its own, for a wrapper to change.
    model::Material copy_of(Plugin& bsdf);

private:
    struct Built {
        model::MaterialId id;
        bool has_texture = false;
    };

    bool is_one_sided(Plugin& bsdf) const;

    Textures& textures_;
    std::unordered_set<const Plugin*> one_sided_;
    std::unordered_map<const Plugin*, Built> built_;
    int depth_ = 0;
};

}  // namespace balmer::import::mitsuba
