#pragma once

#include <limits>
#include <set>

#include "context.hpp"

namespace balmer::import::scene_file {

/// The objects that a name picks.
class Selection {
public:
    /// One appearance of an object.
    struct Copy {
        const model::Object* object;
        /// Null if the object is not in a group.
        const model::Instance* instance;
    };

    std::span<model::Object* const> objects() const { return objects_; }
    std::vector<Copy> copies() const;

private:
    friend class Selector;
    /// Stands for the group of objects that are in none.
    static constexpr std::uint32_t ungrouped = std::numeric_limits<std::uint32_t>::max();

    explicit Selection(const model::Scene& scene) : scene_(scene) {}

    const model::Scene& scene_;
    std::vector<model::Object*> objects_;
    std::map<std::uint32_t, std::vector<model::Object*>> by_group_;
};

/// Finds objects by name, where * stands for any letters. A drawing may need a rule for each of
/// thousands of them, so names are indexed, and what is removed is swept up once. Until then,
/// nothing else may add, remove or rename an object or an instance.
class Selector {
public:
    /// Materials' names always count. Those of objects, instances and assets may.
    enum class Names : std::uint8_t { of_materials, of_anything };

    explicit Selector(model::Scene& scene) : scene_(scene) {}

    /// An instance that it picks is given a group of its own, so that changing the objects leaves
    /// other instances alone. Throws an `InputError` at `where` if nothing has the name.
    Selection select(const std::string& name, Names names, const SourceLocation& where);

    /// Hides the objects from later selections, and has `sweep` take them out of the scene.
    void remove(const Selection& selection);
    /// The last call.
    void sweep();

private:
    /// A group, and a place among its objects.
    using Place = std::pair<std::uint32_t, std::size_t>;
    template <class Bearer>
    using Index = std::multimap<std::string, Bearer>;

    std::vector<model::Object>& objects_in(std::uint32_t group) const;
    void index_scene();
    void index_group(std::uint32_t group);
    std::set<std::uint32_t> set_apart(const std::set<std::size_t>& instances);
    std::vector<std::string> known_names(bool has_labels) &&;

    model::Scene& scene_;
    Index<Place> by_material_, by_label_;
    Index<std::size_t> instances_by_label_;
    /// For each group, how many instances it has.
    std::map<std::uint32_t, std::size_t> uses_;
    bool is_indexed_ = false, has_removed_ = false;
};

}  // namespace balmer::import::scene_file
