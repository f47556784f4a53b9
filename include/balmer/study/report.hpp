#pragma once

#include <string>

#include "balmer/model/scene.hpp"
#include "balmer/study/results.hpp"

namespace balmer::study {

/// One HTML page that needs no other file and runs no script. Its size hardly grows with the number
/// of points.
std::string report_page(const Results& results, const model::Scene& scene);

}  // namespace balmer::study
