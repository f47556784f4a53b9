#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "balmer/support/error.hpp"

/// Each format is first read into the figures and words that it holds, with no unit decided.
namespace balmer::import::spectra {

struct Reading {
    double wavelength = 0, value = 0;
    std::uint32_t line = 0;
};

/// One spectrum of the several that a file may hold.
struct Series {
    /// Any of them chooses it.
    std::vector<std::string> names;
    /// What is written above its wavelengths and its values.
    std::string wavelength_heading, heading;
    /// Its column, or its row if spectra run across the page, counting from 1.
    std::size_t position = 0;
    std::vector<Reading> readings;
    /// What is wrong with the first of its cells that cannot be read, should it be chosen.
    std::uint32_t bad_line = 0;
    std::string problem;
};

struct Contents {
    std::string format;
    /// The lines of text that come before the figures.
    std::vector<std::string> notes;
    std::vector<Series> series;
};

Contents read_text_table(std::string_view text, const SourceLocation& file);
Contents read_tm27(std::string_view text, const SourceLocation& file);
Contents read_refractiveindex(const std::string& text, const SourceLocation& file);

inline SourceLocation at_line(SourceLocation file, std::size_t line) {
    file.line = line;
    return file;
}

}  // namespace balmer::import::spectra
