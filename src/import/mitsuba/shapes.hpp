#pragma once

#include <unordered_map>

#include "bsdfs.hpp"
#include "media.hpp"
#include "mesh_files.hpp"

namespace balmer::import::mitsuba {

/// Gathers objects and instances.
class Shapes {
public:
    Shapes(Textures& textures, Media& media)
        : context_(textures.context()), media_(media), bsdfs_(textures), files_(context_) {}

    void add(Plugin& shape);
    void finish() { files_.read_all(); }

private:
    void add_object(Plugin& shape, std::vector<model::Object>& objects);
    model::MaterialId material_of(Plugin& shape);
    model::MediumId medium_of(Plugin& shape, std::string_view side);
    Id<model::Group> group_of(Plugin& group);

    Context& context_;
    Media& media_;
    Bsdfs bsdfs_;
    MeshFiles files_;
    std::unordered_map<const Plugin*, Id<model::Group>> groups_;
    model::MaterialId grey_;
};

}  // namespace balmer::import::mitsuba
