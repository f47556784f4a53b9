#include "fields.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "balmer/support/words.hpp"

namespace balmer::import::scene_file {
namespace {

using std::ranges::contains;

std::vector<std::string> distinct(const Words& first, const Words& second) {
    std::vector<std::string> all;
    for (const Words* words : {&first, &second}) {
        for (const std::string_view word : *words) {
            if (!contains(all, word)) all.emplace_back(word);
        }
    }
    return all;
}

}  // namespace

Fields::Fields(const Value& table, const Words& keys, const Words& more_keys) : table_(&table) {
    for (const Value& entry : table.entries()) {
        if (contains(keys, entry.key) || contains(more_keys, entry.key)) continue;
        throw InputError(entry.key_where,
                         unknown_word("key", entry.key, distinct(keys, more_keys)));
    }
}

const Value* Fields::find(std::string_view key) const { return find_entry(*table_, key); }

const Value& Fields::at(std::string_view key) const {
    if (const Value* entry = find(key)) return *entry;
    table_->fail(fmt::format("{}\"{}\" needs the key \"{}\"",
                             table_->in_list ? "this item of " : "", table_->key, key));
}

const Value* Fields::find_one_of(const Words& keys) const {
    const Value* found = nullptr;
    for (const Value& entry : table_->entries()) {
        if (!contains(keys, entry.key)) continue;
        if (found != nullptr) {
            fail({entry.key, found->key},
                 fmt::format("give \"{}\" or \"{}\", not both", found->key, entry.key));
        }
        found = &entry;
    }
    return found;
}

const Value& Fields::one_of(const Words& keys) const {
    if (keys.size() == 1) return at(keys.front());
    if (const Value* entry = find_one_of(keys)) return *entry;
    table_->fail(fmt::format("{}\"{}\" needs one of these keys: {}",
                             table_->in_list ? "this item of " : "", table_->key,
                             fmt::join(keys, ", ")));
}

double Fields::number(std::string_view key, Range range, double otherwise) const {
    const Value* entry = find(key);
    if (entry == nullptr) return otherwise;
    if (entry->use == nullptr || !entry->use->is_blank) return entry->number(range);
    entry->use->range = range;
    return entry->use->default_value = otherwise;
}

Vec3d Fields::triple(std::string_view key, Vec3d otherwise) const {
    const Value* entry = find(key);
    return entry != nullptr ? entry->triple() : otherwise;
}

Vec3d Fields::direction(std::string_view key, Vec3d otherwise) const {
    const Value* entry = find(key);
    return entry != nullptr ? entry->direction() : otherwise;
}

bool Fields::boolean(std::string_view key, bool otherwise) const {
    const Value* entry = find(key);
    return entry != nullptr ? entry->boolean() : otherwise;
}

const Value& Fields::culprit(const Words& keys) const {
    const Value* culprit = table_;
    for (const std::string_view key : keys) {
        const Value* entry = find(key);
        if (entry != nullptr && (culprit == table_ || entry->origin().line == 0)) culprit = entry;
    }
    return *culprit;
}

void Fields::fail(const Words& keys, const std::string& cause) const { culprit(keys).fail(cause); }

const Value* find_entry(const Value& table, std::string_view key) {
    for (const Value& entry : table.entries()) {
        if (entry.key == key) return &entry;
    }
    return nullptr;
}

void fail_unknown(const Value& word, std::string_view kind, const Words& valid) {
    const std::vector<std::string> names(valid.begin(), valid.end());
    word.fail(unknown_word(kind, word.text(), names));
}

}  // namespace balmer::import::scene_file
