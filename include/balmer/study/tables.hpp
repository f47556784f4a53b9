#pragma once

#include <iosfwd>

#include "balmer/study/results.hpp"

/// docs/studies.md describes these formats.
namespace balmer::study {

void write_csv(const Results& results, std::ostream& out);
void write_json(const Results& results, std::ostream& out);

/// A few lines for each sensor, for a terminal.
std::string summary_of(const Results& results);

}  // namespace balmer::study
