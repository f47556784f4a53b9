#pragma once

#include "context.hpp"

namespace balmer::import::scene_file {

/// The objects of a scene that a name picks, where * stands for any letters. An instance that it
/// picks is given a group of its own, so that changing the objects leaves other instances alone.
class Selection {
public:
    /// Materials' names always count. Those of objects, instances and assets may.
    enum class Names : std::uint8_t { of_materials, of_anything };

    /// One appearance of an object.
    struct Copy {
        const model::Object* object;
        /// Null if the object is not in a group.
        const model::Instance* instance;
    };

    /// Throws an `InputError` at `where` if nothing has the name.
    Selection(model::Scene& scene, const std::string& name, Names names,
              const SourceLocation& where);

    std::span<model::Object* const> objects() const { return objects_; }
    std::vector<Copy> copies() const;

    /// Takes the objects out of the scene.
    void remove() &&;

private:
    model::Scene& scene_;
    std::vector<model::Object*> objects_;
    /// By group, and last those in no group.
    std::vector<std::vector<model::Object*>> members_;
};

}  // namespace balmer::import::scene_file
