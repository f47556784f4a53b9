#pragma once

#include "records.hpp"

/// Wavelengths are in air, from the NIST Atomic Spectra Database. Each lamp's strongest line is 1.
namespace balmer::model::tables {

/// The D lines, in the ratio of their upper levels' statistical weights.
inline constexpr SpectrumPoint sodium_low_pressure[] = {{588.995, 1}, {589.592, 0.5}};

/// The database's Hg I intensities, over the 900000 of the resonance line: the lines from 250 to
/// 600 nm that reach 1000, and the second of the yellow pair.
inline constexpr SpectrumPoint mercury_low_pressure[] = {
    {253.477, 2 / 900.0},  {253.652, 1},           {265.204, 1.6 / 900.0}, {265.369, 6 / 900.0},
    {296.728, 3 / 900.0},  {302.150, 1.2 / 900.0}, {312.567, 4 / 900.0},   {313.155, 3 / 900.0},
    {313.184, 4 / 900.0},  {365.016, 9 / 900.0},   {365.484, 3 / 900.0},   {366.328, 2 / 900.0},
    {404.656, 12 / 900.0}, {407.784, 1 / 900.0},   {435.834, 12 / 900.0},  {546.075, 6 / 900.0},
    {576.961, 1 / 900.0},  {579.067, 0.9 / 900.0}};

/// The power within about 12 nm of each line of a clear H38HT-100 lamp, from NIST's CQS spreadsheet
/// by way of colour-science. That measurement starts at 380 nm and does not part the yellow pair,
/// so the 365 nm group's ratio to 404.7 nm, and the pair's split, are the database's.
inline constexpr SpectrumPoint mercury_high_pressure[] = {{365.016, 0.53},  {404.656, 0.436},
                                                          {435.834, 0.836}, {546.075, 1},
                                                          {576.961, 0.495}, {579.067, 0.445}};

inline constexpr LineLamp line_lamps[] = {{"sodium-low-pressure", sodium_low_pressure},
                                          {"mercury-low-pressure", mercury_low_pressure},
                                          {"mercury", mercury_high_pressure}};

}  // namespace balmer::model::tables
