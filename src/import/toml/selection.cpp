#include "selection.hpp"

#include <set>

#include <fnmatch.h>

#include "balmer/support/words.hpp"

namespace balmer::import::scene_file {
namespace {

/// CAD programs put brackets in names, so only * is special.
class NamePattern {
public:
    explicit NamePattern(const std::string& name) {
        for (const char letter : name) {
            if (letter == '[' || letter == '?' || letter == '\\') escaped_ += '\\';
            escaped_ += letter;
        }
    }

    bool matches(const std::string& name) const {
        return (!name.empty() || escaped_ == "*") &&
               fnmatch(escaped_.c_str(), name.c_str(), 0) == 0;
    }

    bool matches_labels(const auto& thing) const {
        return matches(thing.name) || matches(thing.asset);
    }

private:
    std::string escaped_;
};

/// For each group, whether all its instances are picked.
std::vector<bool> set_instances_apart(model::Scene& scene, const NamePattern& pattern) {
    std::vector<bool> is_whole(scene.groups.size(), true);
    for (const model::Instance& instance : scene.instances) {
        if (!pattern.matches_labels(instance)) is_whole[instance.group.index] = false;
    }
    std::map<std::uint32_t, Id<model::Group>> copies;
    for (model::Instance& instance : scene.instances) {
        if (is_whole[instance.group.index] || !pattern.matches_labels(instance)) continue;
        Id<model::Group>& copy = copies[instance.group.index];
        if (!copy) copy = append(scene.groups, scene.groups[instance.group.index]);
        instance.group = copy;
    }
    is_whole.resize(scene.groups.size(), true);
    return is_whole;
}

/// As `Selection::members_` counts them. Null for a group with no instance.
std::vector<std::vector<model::Object>*> lists_in_use(model::Scene& scene) {
    std::vector<std::vector<model::Object>*> lists(scene.groups.size());
    for (const model::Instance& instance : scene.instances)
        lists[instance.group.index] = &scene.groups[instance.group.index].objects;
    lists.push_back(&scene.objects);
    return lists;
}

std::vector<std::string> names_in(model::Scene& scene, bool has_labels) {
    std::set<std::string> names;
    for (const std::vector<model::Object>* list : lists_in_use(scene)) {
        if (list == nullptr) continue;
        for (const model::Object& object : *list) {
            names.insert(scene.materials[object.material.index].name);
            if (has_labels) names.insert({object.name, object.asset});
        }
    }
    for (const model::Instance& instance : scene.instances) {
        if (has_labels) names.insert({instance.name, instance.asset});
    }
    names.erase("");
    return {names.begin(), names.end()};
}

}  // namespace

Selection::Selection(model::Scene& scene, const std::string& name, Names names,
                     const SourceLocation& where)
    : scene_(scene) {
    const NamePattern pattern(name);
    const bool has_labels = names == Names::of_anything;
    std::vector<bool> is_whole;
    if (has_labels) is_whole = set_instances_apart(scene, pattern);
    is_whole.resize(scene.groups.size() + 1);
    for (std::vector<model::Object>* list : lists_in_use(scene)) {
        const bool takes_all = is_whole[members_.size()];
        std::vector<model::Object*>& members = members_.emplace_back();
        if (list == nullptr) continue;
        for (model::Object& object : *list) {
            if (takes_all || (has_labels && pattern.matches_labels(object)) ||
                pattern.matches(scene.materials[object.material.index].name))
                members.push_back(&object);
        }
        objects_.append_range(members);
    }
    if (objects_.empty()) {
        throw InputError(where, unknown_word(has_labels ? "object or material" : "material", name,
                                             names_in(scene, has_labels)));
    }
}

std::vector<Selection::Copy> Selection::copies() const {
    std::vector<Copy> copies;
    for (const model::Object* object : members_.back()) copies.push_back({object, nullptr});
    for (const model::Instance& instance : scene_.instances) {
        for (const model::Object* object : members_[instance.group.index])
            copies.push_back({object, &instance});
    }
    return copies;
}

void Selection::remove() && {
    for (model::Object* object : objects_) object->material = {};
    for (std::vector<model::Object>* list : lists_in_use(scene_)) {
        if (list != nullptr)
            std::erase_if(*list, [](const model::Object& object) { return !object.material; });
    }
    std::erase_if(scene_.instances, [&](const model::Instance& instance) {
        return scene_.groups[instance.group.index].objects.empty();
    });
}

}  // namespace balmer::import::scene_file
