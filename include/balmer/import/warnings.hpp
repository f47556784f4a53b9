#pragma once

#include <set>
#include <string>

#include "balmer/model/scene.hpp"

namespace balmer::import {

/// Adds each of a reader's warnings to the scene only where it first arises.
class Warnings {
public:
    explicit Warnings(model::Scene& scene) : lines_(scene.warnings) {}
    Warnings(const Warnings&) = delete;
    Warnings& operator=(const Warnings&) = delete;

    void once(const SourceLocation& where, const std::string& text) {
        if (given_.insert(text).second) lines_.push_back(to_string(where) + ": " + text);
    }

private:
    std::vector<std::string>& lines_;
    std::set<std::string> given_;
};

}  // namespace balmer::import
