#pragma once

#include <map>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "context.hpp"
#include "lights.hpp"
#include "materials.hpp"
#include "shapes.hpp"
#include "transforms.hpp"

namespace balmer::import::pbrt {

/// The part of the graphics state that a shape takes on.
struct Attributes {
    CurrentTransform transform;
    Materials::Handle material;
    Id<AreaLight> area_light;
    model::MediumSides media;
    /// The object being defined, if any.
    Id<model::Group> group;
    bool reversed = false;
};

/// Gathers objects and instances, and ties them to their materials once every name is known.
class World {
public:
    World(Context& context, Materials& materials)
        : context_(context), materials_(materials), files_(context) {}

    Id<AreaLight> add_area_light(Statement& statement);
    void add_shape(Statement& statement, const Attributes& attributes);
    Id<model::Group> define_group(const std::string& name, const SourceLocation& where);
    void add_instance(const std::string& name, model::Motion motion, const SourceLocation& where);

    void finish();

private:
    /// An object that waits for its material.
    struct Pending {
        Id<model::Group> group;
        std::size_t index;
        Materials::Handle material;
        Id<AreaLight> area_light;
        double area;
        std::size_t patch_count;
        std::shared_ptr<const Parameter> alpha;
    };

    Id<model::Group> group_named(const std::string& name);
    std::vector<model::Object>& objects_of(Id<model::Group> group);
    bool is_flipped(const SizedShape& shape, const Attributes& attributes,
                    const SourceLocation& where);
    model::MaterialId glowing(const model::Object& object, const Pending& pending);
    void check_instances() const;

    Context& context_;
    Materials& materials_;
    MeshFiles files_;
    std::vector<AreaLight> area_lights_;
    std::vector<Pending> pending_;
    std::unordered_map<std::string, Id<model::Group>> group_names_;
    std::vector<bool> group_is_defined_;
    /// By light, surface, unit and amount.
    std::map<std::tuple<std::uint32_t, std::uint32_t, model::Unit, double>, model::MaterialId>
        emissives_;
};

}  // namespace balmer::import::pbrt
