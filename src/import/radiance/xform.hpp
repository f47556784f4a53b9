#pragma once

#include <string>
#include <vector>

#include "balmer/math/transform.hpp"

#include "commands.hpp"

namespace balmer::import::radiance {

/// The options of xform.
struct Xform {
    /// The moves that follow one -a or -i.
    struct Step {
        Transformd move;
        int count = 1;
        /// An array makes a copy for each number of moves below `count`.
        bool is_array = false;
    };

    std::vector<Step> steps;
    /// Of -m and -n. Each name of the prefix ends in a dot.
    std::string modifier, prefix;
    bool inverts = false;

    double copies() const;
    Transformd transform_of(std::size_t copy) const;
};

/// Takes the options, and leaves the file names.
Xform read_xform(Arguments& arguments);

}  // namespace balmer::import::radiance
