// The YAML of the refractiveindex.info database: tables and dispersion formulas, against µm.

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include "balmer/math/scalar.hpp"
#include "balmer/model/spectrum.hpp"

#include "cells.hpp"
#include "series.hpp"

namespace balmer::import::spectra {
namespace {

/// Those that a file leaves out are zero.
using Coefficients = std::array<double, 17>;

/// The sum of `c[i] * shape(c[i + 1])` over the pairs from `first` on.
template <class Shape>
double sum_of_pairs(const Coefficients& c, std::size_t first, const Shape& shape) {
    double sum = 0;
    for (std::size_t i = first; i + 1 < c.size(); i += 2) {
        if (c[i] != 0) sum += c[i] * shape(c[i + 1]);
    }
    return sum;
}

/// Numbered as in the database's "Dispersion formulas".
double formula_index(char formula, const Coefficients& c, double um) {
    const double um2 = um * um;
    const auto power = [&](double exponent) { return std::pow(um, exponent); };
    const auto resonance = [&](std::size_t i) {
        return c[i] != 0 ? c[i] * power(c[i + 1]) / (um2 - std::pow(c[i + 2], c[i + 3])) : 0;
    };
    const auto sellmeier = [&](double pole) { return um2 / (um2 - pole); };
    switch (formula) {
        case '1':
            return std::sqrt(1 + c[0] +
                             sum_of_pairs(c, 1, [&](double p) { return sellmeier(p * p); }));
        case '2':
            return std::sqrt(1 + c[0] + sum_of_pairs(c, 1, sellmeier));
        case '3':
            return std::sqrt(c[0] + sum_of_pairs(c, 1, power));
        case '4':
            return std::sqrt(c[0] + resonance(1) + resonance(5) + sum_of_pairs(c, 9, power));
        case '5':
            return c[0] + sum_of_pairs(c, 1, power);
        case '6':
            return 1 + c[0] + sum_of_pairs(c, 1, [&](double p) { return 1 / (p - 1 / um2); });
        case '7': {
            const double l = 1 / (um2 - 0.028);
            return c[0] + (c[1] + c[2] * l) * l + (c[3] + (c[4] + c[5] * um2) * um2) * um2;
        }
        case '8': {
            const double lorentz = c[0] + c[1] * sellmeier(c[2]) + c[3] * um2;
            return std::sqrt((1 + 2 * lorentz) / (1 - lorentz));
        }
        default:
            return std::sqrt(c[0] + c[1] / (um2 - c[2]) +
                             c[3] * (um - c[4]) / (square(um - c[4]) + c[5]));
    }
}

/// A key's text, and the line on which the value starts.
struct YamlText {
    std::string text;
    SourceLocation where;
};

YamlText text_at(const YAML::Node& entry, const char* key, const SourceLocation& file) {
    const YAML::Node node = entry[key];
    if (!node || !node.IsScalar()) {
        throw InputError(at_line(file, entry.Mark().line + 1),
                         fmt::format("this item of DATA needs \"{}\"", key));
    }
    return {node.Scalar(), at_line(file, node.Mark().line + 1)};
}

std::vector<double> numbers_of(std::string_view line, const SourceLocation& where) {
    std::vector<double> numbers;
    for (const std::string_view cell : cells_of(line, ' ')) {
        const auto number = number_in(cell);
        if (!number) throw InputError(where, "expected only numbers");
        numbers.push_back(*number);
    }
    return numbers;
}

Series optical_constant(char letter) { return {{{letter}}, "um", {letter}}; }

/// At every nm, which leaves an error of about 1e-7.
Series tabulate_formula(char formula, const YAML::Node& entry, const SourceLocation& file) {
    const YamlText listed = text_at(entry, "coefficients", file);
    const std::vector<double> given = numbers_of(listed.text, listed.where);
    Coefficients coefficients{};
    if (given.size() > coefficients.size())
        throw InputError(listed.where, "a formula has at most 17 coefficients");
    std::ranges::copy(given, coefficients.begin());

    const YamlText range = text_at(entry, entry["range"] ? "range" : "wavelength_range", file);
    const std::vector<double> ends = numbers_of(range.text, range.where);
    if (ends.size() != 2) throw InputError(range.where, "expected two wavelengths");
    const double from = std::max(ends[0], model::shortest_wavelength_nm / 1000);
    const double to = std::min(ends[1], model::longest_wavelength_nm / 1000);
    if (to <= from) throw InputError(range.where, "this range has nothing from 0.2 to 2.5 µm");

    Series series = optical_constant('n');
    const int steps = static_cast<int>(std::ceil(1000 * (to - from)));
    for (int i = 0; i <= steps; ++i) {
        const double um = mix(from, to, static_cast<double>(i) / steps);
        const double index = formula_index(formula, coefficients, um);
        if (!std::isfinite(index)) {
            throw InputError(listed.where, fmt::format("this gives no index at {:.4g} µm", um));
        }
        series.readings.push_back({um, index, listed.where.line});
    }
    return series;
}

/// `letters` is "n", "k" or "nk".
std::vector<Series> read_tabulated(std::string_view letters, YamlText data) {
    std::vector<Series> columns;
    for (const char letter : letters) columns.push_back(optical_constant(letter));
    for (const std::string_view line : lines_of(data.text)) {
        ++data.where.line;
        const std::vector<double> row = numbers_of(line, data.where);
        if (row.empty()) continue;
        if (row.size() != columns.size() + 1) {
            throw InputError(data.where, fmt::format("expected {} numbers", columns.size() + 1));
        }
        for (std::size_t i = 0; i < columns.size(); ++i) {
            columns[i].readings.push_back({row[0], row[i + 1], data.where.line});
        }
    }
    // The database's tables are joined from several measurements, which may overlap.
    for (Series& column : columns) {
        std::vector<Reading>& readings = column.readings;
        std::ranges::stable_sort(readings, {}, &Reading::wavelength);
        const auto repeats = [](const Reading& a, const Reading& b) {
            return a.wavelength == b.wavelength;
        };
        readings.erase(std::unique(readings.begin(), readings.end(), repeats), readings.end());
    }
    return columns;
}

std::vector<Series> read_data_item(const YAML::Node& entry, const SourceLocation& file) {
    const auto [type, where] = text_at(entry, "type", file);
    if (type == "tabulated n" || type == "tabulated k" || type == "tabulated nk") {
        return read_tabulated(type.substr(type.find(' ') + 1), text_at(entry, "data", file));
    }
    if (type.size() == 9 && type >= "formula 1" && type <= "formula 9") {
        return {tabulate_formula(type.back(), entry, file)};
    }
    throw InputError(where, "the type must be tabulated n, k or nk, or formula 1 to 9");
}

}  // namespace

Contents read_refractiveindex(const std::string& text, const SourceLocation& file) {
    try {
        const YAML::Node document = YAML::Load(text);
        const YAML::Node data = document.IsMap() ? document["DATA"] : YAML::Node();
        if (!data || !data.IsSequence() || data.size() > 2) {
            throw InputError(file, "a refractiveindex.info file lists one or two items as DATA");
        }
        Contents contents{"refractiveindex.info"};
        for (const YAML::Node& entry : data) {
            for (Series& series : read_data_item(entry, file)) {
                series.position = contents.series.size() + 2;
                contents.series.push_back(std::move(series));
            }
        }
        return contents;
    } catch (const YAML::Exception& error) {
        throw InputError(at_line(file, error.mark.line + 1),
                         "this is not valid YAML: " + error.msg);
    }
}

}  // namespace balmer::import::spectra
