#pragma once

#include <string>

#include "balmer/image/false_colour.hpp"
#include "balmer/study/results.hpp"

/// How the columns of results are put into words.
namespace balmer::study::report {

/// Whether it is an amount of light, which has a uniformity and a map, and not a quality of it.
bool is_amount(const Column& column);

/// Those that deserve a plan: the amounts with targets, or else the one that the sensor is for.
std::vector<const Column*> main_columns(const SensorResults& results);

/// To the digits that are usual for the quantity, and `more_digits` beyond.
std::string reading(const Column& column, double value, int more_digits = 0);

/// With its unit.
std::string statistic_of(const Column& column, model::Statistic statistic);

/// Its label, and its unit in brackets.
std::string heading_of(const Column& column);

/// Logarithmic if a few bright points would leave the rest all one colour.
image::ColourScale scale_for(const Column& column);

std::string coordinates(Vec3d point);

}  // namespace balmer::study::report
