#pragma once

#include <vector>

#include "balmer/model/material.hpp"

namespace balmer {

/// How much a watt of this wavelength shows in a picture.
double visibility(double wavelength_nm);

/// The watts of a dye's glow for each unit of `Fluorescent::absorbed`.
double glow_watts(const model::Fluorescent& dye);

/// How much light shows in a picture by way of the scene's dyes. It only guides sampling.
class Fluorescence {
public:
    void add(const model::Fluorescent& dye);

    bool empty() const { return by_nm_.empty(); }

    /// On the scale of `visibility`, through whichever dye shows it most. It is above zero wherever
    /// any dye is excited, from 200 to 830 nm.
    double visibility_at(double wavelength_nm) const;

    /// The sum of that over a source's power.
    double visibility_of(const model::Spectrum& emission) const;

private:
    /// For each whole nm from the shortest wavelength.
    std::vector<double> by_nm_;
};

}  // namespace balmer
