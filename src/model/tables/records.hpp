#pragma once

#include <span>
#include <string_view>

#include "balmer/model/spectrum.hpp"

/// The forms of the tables beside this file.
namespace balmer::model::tables {

struct Sampled {
    std::string_view name;
    double from_nm, step_nm;
    std::span<const double> values;
};

struct LineLamp {
    std::string_view name;
    std::span<const SpectrumPoint> lines;
};

struct Conductor {
    std::string_view name, formula;
    std::span<const double> wavelengths_nm, eta, k;
};

struct Dielectric {
    std::string_view name;
    double from_nm, to_nm, constant;
    std::span<const SellmeierSpectrum::Term> terms;
};

}  // namespace balmer::model::tables
