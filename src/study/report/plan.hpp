#pragma once

#include "balmer/study/results.hpp"

#include "sheet.hpp"

namespace balmer::study::report {

/// Up to this many points are numbered on a plan, and listed.
inline constexpr std::size_t most_listed_points = 40;

/// False colour and isolines.
Html lattice_plan(const Sheet& sheet, const Lattice& lattice, const Column& column);

/// A coloured dot for each point, with a stroke the way that it faces.
Html points_plan(const Sheet& sheet, const Projection& projection, const model::Sensor& sensor,
                 const Column& column);

/// The values where they lie on the plan, or every few of them if they are too many.
Html value_table(const Lattice& lattice, const Column& column);

}  // namespace balmer::study::report
