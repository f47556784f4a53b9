#include "selection.hpp"

#include <utility>

#include <fnmatch.h>

#include "balmer/support/words.hpp"

namespace balmer::import::scene_file {
namespace {

/// CAD programs put brackets in names, so only * is special.
std::string escaped_for_fnmatch(const std::string& pattern) {
    std::string escaped;
    for (const char letter : pattern) {
        if (letter == '[' || letter == '?' || letter == '\\') escaped += '\\';
        escaped += letter;
    }
    return escaped;
}

/// Only a lone * picks what has no name.
template <class Bearer>
void add_matches(const std::multimap<std::string, Bearer>& index, const std::string& pattern,
                 std::set<Bearer>& matches) {
    const std::string start = pattern.substr(0, pattern.find('*'));
    const std::string escaped = escaped_for_fnmatch(pattern);
    const auto end = start == pattern ? index.upper_bound(start) : index.end();
    for (auto at = index.lower_bound(start); at != end && at->first.starts_with(start); ++at) {
        const auto& [name, bearer] = *at;
        if ((!name.empty() || pattern == "*") && fnmatch(escaped.c_str(), name.c_str(), 0) == 0)
            matches.insert(bearer);
    }
}

template <class Bearer>
void add_labels(std::multimap<std::string, Bearer>& index, const auto& thing, Bearer bearer) {
    index.emplace(thing.name, bearer);
    if (!thing.asset.empty() && thing.asset != thing.name) index.emplace(thing.asset, bearer);
}

bool is_removed(const model::Object& object) { return !object.material; }

}  // namespace

std::vector<Selection::Copy> Selection::copies() const {
    std::vector<Copy> copies;
    const auto add = [&](std::uint32_t group, const model::Instance* instance) {
        const auto members = by_group_.find(group);
        if (members == by_group_.end()) return;
        for (const model::Object* object : members->second) copies.push_back({object, instance});
    };
    add(ungrouped, nullptr);
    for (const model::Instance& instance : scene_.instances) add(instance.group.index, &instance);
    return copies;
}

Selection Selector::select(const std::string& name, Names names, const SourceLocation& where) {
    if (!std::exchange(is_indexed_, true)) index_scene();
    const bool has_labels = names == Names::of_anything;
    std::set<Place> places;
    if (has_labels) {
        std::set<std::size_t> instances;
        add_matches(instances_by_label_, name, instances);
        for (const std::uint32_t group : set_apart(instances)) {
            for (std::size_t i = 0; i < objects_in(group).size(); ++i) places.emplace(group, i);
        }
        add_matches(by_label_, name, places);
    }
    add_matches(by_material_, name, places);

    Selection selection(scene_);
    for (const auto& [group, i] : places) {
        model::Object& object = objects_in(group)[i];
        if (is_removed(object)) continue;
        selection.objects_.push_back(&object);
        selection.by_group_[group].push_back(&object);
    }
    if (!selection.objects_.empty()) return selection;
    // So that nothing removed is suggested.
    sweep();
    throw InputError(where, unknown_word(has_labels ? "object or material" : "material", name,
                                         Selector(scene_).known_names(has_labels)));
}

void Selector::remove(const Selection& selection) {
    for (model::Object* object : selection.objects()) object->material = {};
    has_removed_ = true;
}

void Selector::sweep() {
    if (!has_removed_) return;
    std::erase_if(scene_.objects, is_removed);
    for (model::Group& group : scene_.groups) std::erase_if(group.objects, is_removed);
    std::erase_if(scene_.instances, [&](const model::Instance& instance) {
        return objects_in(instance.group.index).empty();
    });
}

std::vector<model::Object>& Selector::objects_in(std::uint32_t group) const {
    return group == Selection::ungrouped ? scene_.objects : scene_.groups[group].objects;
}

void Selector::index_scene() {
    index_group(Selection::ungrouped);
    for (std::size_t i = 0; i < scene_.instances.size(); ++i) {
        const model::Instance& instance = scene_.instances[i];
        add_labels(instances_by_label_, instance, i);
        if (uses_[instance.group.index]++ == 0) index_group(instance.group.index);
    }
}

void Selector::index_group(std::uint32_t group) {
    const std::vector<model::Object>& objects = objects_in(group);
    for (std::size_t i = 0; i < objects.size(); ++i) {
        if (is_removed(objects[i])) continue;
        by_material_.emplace(scene_.materials[objects[i].material.index].name, Place{group, i});
        add_labels(by_label_, objects[i], Place{group, i});
    }
}

/// Gives their groups, which no other instance then shares.
std::set<std::uint32_t> Selector::set_apart(const std::set<std::size_t>& instances) {
    std::map<std::uint32_t, std::vector<std::size_t>> by_group;
    for (const std::size_t i : instances) by_group[scene_.instances[i].group.index].push_back(i);
    std::set<std::uint32_t> groups;
    for (const auto& [group, picked] : by_group) {
        if (picked.size() == uses_[group]) {
            groups.insert(group);
            continue;
        }
        const Id<model::Group> copy = append(scene_.groups, scene_.groups[group]);
        for (const std::size_t i : picked) scene_.instances[i].group = copy;
        uses_[group] -= picked.size();
        uses_[copy.index] = picked.size();
        index_group(copy.index);
        groups.insert(copy.index);
    }
    return groups;
}

std::vector<std::string> Selector::known_names(bool has_labels) && {
    index_scene();
    std::set<std::string> names;
    const auto add = [&](const auto& index) {
        for (const auto& entry : index) names.insert(entry.first);
    };
    add(by_material_);
    if (has_labels) {
        add(by_label_);
        add(instances_by_label_);
    }
    names.erase("");
    return {names.begin(), names.end()};
}

}  // namespace balmer::import::scene_file
