#pragma once

#include <array>

#include "balmer/model/motion.hpp"

#include "tokens.hpp"

namespace balmer::import::pbrt {

// Each reads the numbers that follow its directive.
Transformd read_translate(Tokens& tokens);
Transformd read_scale(Tokens& tokens);
Transformd read_rotate(Tokens& tokens);
Transformd read_look_at(Tokens& tokens);
Transformd read_matrix(Tokens& tokens);

/// pbrt's current transform, at the start time and at the end time.
struct CurrentTransform {
    std::array<Transformd, 2> ends;
    /// The ends that directives change.
    std::array<bool, 2> active{true, true};
    std::array<double, 2> times{0, 1};

    // These throw at `where` if the result is singular or too large.
    void set(const Transformd& transform, const SourceLocation& where);
    void concatenate(const Transformd& transform, const SourceLocation& where);

    bool moves() const { return ends[0] != ends[1]; }
    CurrentTransform inverted() const;

    /// The motion of something that `local` places in the current space.
    model::Motion motion(const SourceLocation& where, const Transformd& local = {}) const;
};

}  // namespace balmer::import::pbrt
