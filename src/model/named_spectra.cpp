#include "balmer/model/named_spectra.hpp"

#include <charconv>
#include <cmath>
#include <ranges>

#include "balmer/spectrum/cie.hpp"
#include "balmer/support/words.hpp"

#include "tables/colorchecker.hpp"
#include "tables/dielectrics.hpp"
#include "tables/illuminants.hpp"
#include "tables/line_lamps.hpp"
#include "tables/metals.hpp"

namespace balmer::model {
namespace {

struct Alias {
    std::string_view name, meaning;
};

constexpr Alias spectrum_aliases[] = {{"BK7", "N-BK7"},
                                      {"BAF10", "N-BAF10"},
                                      {"FK51A", "N-FK51A"},
                                      {"LASF9", "N-LASF9"},
                                      {"sodium-high-pressure", "HP1"}};
constexpr Alias metal_aliases[] = {{"aluminum", "aluminium"}};

/// Transparent, but other renderers list them among their conductors.
constexpr std::string_view oxides[] = {"MgO", "TiO2"};

bool same_name(std::string_view a, std::string_view b) {
    return a.size() == b.size() && lower_case(a) == lower_case(b);
}

template <class Record, std::size_t Count>
const Record* find(const Record (&records)[Count], std::string_view name) {
    for (const Record& record : records) {
        if (same_name(record.name, name)) return &record;
    }
    return nullptr;
}

template <class Record, std::size_t Count>
void add_names(std::vector<std::string>& names, const Record (&records)[Count]) {
    for (const Record& record : records) names.emplace_back(record.name);
}

TableSpectrum table_of(const tables::Sampled& sampled) {
    TableSpectrum table;
    table.points.reserve(sampled.values.size());
    for (const double value : sampled.values) {
        table.points.push_back({sampled.from_nm + sampled.step_nm * table.points.size(), value});
    }
    return table;
}

TableSpectrum table_of(std::span<const double> wavelengths_nm, std::span<const double> values) {
    TableSpectrum table;
    table.points.reserve(values.size());
    for (const auto [nm, value] : std::views::zip(wavelengths_nm, values))
        table.points.push_back({nm, value});
    return table;
}

/// Over the range for which the CIE defines daylight and illuminant A.
template <class Function>
TableSpectrum tabulate(double step_nm, const Function& value) {
    TableSpectrum table;
    for (int i = 0; daylight_from_nm + i * step_nm <= daylight_to_nm; ++i) {
        const double nm = daylight_from_nm + i * step_nm;
        table.points.push_back({nm, value(nm)});
    }
    return table;
}

/// CIE 15 defines it by the radiation constant and temperature of 1931.
double illuminant_a(double nm) {
    constexpr double exponent_nm = 1.435e7 / 2848;
    return 100 * std::pow(560 / nm, 5) * std::expm1(exponent_nm / 560) /
           std::expm1(exponent_nm / nm);
}

struct Formula {
    std::string_view name;
    Spectrum (*make)();
};

constexpr Formula formulas[] = {
    {"A", []() -> Spectrum { return tabulate(1, illuminant_a); }},
    {"D65", []() -> Spectrum { return tabulate(daylight_step_nm, cie_d65); }},
    {"E", []() -> Spectrum { return ConstantSpectrum{100}; }}};

/// "D60" is in hundreds of kelvin, and "D6000" in kelvin.
std::optional<Spectrum> daylight_named(std::string_view name) {
    if (!same_name(name.substr(0, 1), "D")) return std::nullopt;
    int number = 0;
    const char* end = name.data() + name.size();
    if (std::from_chars(name.data() + 1, end, number).ptr != end) return std::nullopt;
    // The short names predate a revision of the radiation constant, so D65 is at 6504 K.
    if (number >= 40 && number <= 250) return daylight(number * 100 * 1.4388 / 1.4380);
    if (number >= 4000 && number <= 25000) return daylight(number);
    return std::nullopt;
}

/// The CIE xy of daylight, by CIE 15.
Vec2d daylight_chromaticity(double kelvin) {
    const double t = 1000 / kelvin;
    const double x = kelvin <= 7000 ? ((-4.6070 * t + 2.9678) * t + 0.09911) * t + 0.244063
                                    : ((-2.0064 * t + 1.9018) * t + 0.24748) * t + 0.237040;
    return {x, (-3 * x + 2.870) * x - 0.275};
}

}  // namespace

Spectrum daylight(double kelvin) {
    const auto [x, y] = daylight_chromaticity(kelvin);
    const double divisor = 0.0241 + 0.2562 * x - 0.7341 * y;
    // The CIE's own tables come from weights rounded to three decimals.
    const double m1 = std::round(1000 * (-1.3515 - 1.7703 * x + 5.9114 * y) / divisor) / 1000;
    const double m2 = std::round(1000 * (0.0300 - 31.4424 * x + 30.0717 * y) / divisor) / 1000;
    return tabulate(daylight_step_nm, [&](double nm) {
        const auto i = std::lround((nm - daylight_from_nm) / daylight_step_nm);
        return tables::daylight_s0[i] + m1 * tables::daylight_s1[i] + m2 * tables::daylight_s2[i];
    });
}

std::optional<Spectrum> named_spectrum(std::string_view name) {
    if (const auto* alias = find(spectrum_aliases, name)) name = alias->meaning;
    if (const auto* formula = find(formulas, name)) return formula->make();
    if (const auto* lamp = find(tables::illuminants, name)) return table_of(*lamp);
    if (const auto* patch = find(tables::colorchecker, name)) return table_of(*patch);
    if (const auto* lamp = find(tables::line_lamps, name)) {
        return LineSpectrum{{lamp->lines.begin(), lamp->lines.end()}};
    }
    if (const auto* glass = find(tables::dielectrics, name)) {
        return SellmeierSpectrum{glass->constant,
                                 {glass->terms.begin(), glass->terms.end()},
                                 glass->from_nm,
                                 glass->to_nm};
    }
    // The CIE now writes F1 as FL1.
    if (same_name(name.substr(0, 2), "FL")) {
        const auto* lamp = find(tables::illuminants, std::string("F").append(name.substr(2)));
        if (lamp != nullptr) return table_of(*lamp);
    }
    return daylight_named(name);
}

std::vector<std::string> spectrum_names() {
    std::vector<std::string> names;
    add_names(names, formulas);
    add_names(names, tables::illuminants);
    add_names(names, tables::line_lamps);
    add_names(names, tables::colorchecker);
    add_names(names, tables::dielectrics);
    add_names(names, spectrum_aliases);
    return names;
}

std::optional<Metal> named_metal(std::string_view name) {
    if (const auto* alias = find(metal_aliases, name)) name = alias->meaning;
    for (const tables::Conductor& metal : tables::metals) {
        if (same_name(metal.name, name) || same_name(metal.formula, name)) {
            return Metal{table_of(metal.wavelengths_nm, metal.eta),
                         table_of(metal.wavelengths_nm, metal.k)};
        }
    }
    for (const std::string_view oxide : oxides) {
        if (same_name(oxide, name))
            return Metal{named_spectrum(oxide).value(), ConstantSpectrum{0}};
    }
    return std::nullopt;
}

std::vector<std::string> metal_names() {
    std::vector<std::string> names;
    add_names(names, tables::metals);
    add_names(names, metal_aliases);
    for (const tables::Conductor& metal : tables::metals) names.emplace_back(metal.formula);
    names.insert(names.end(), std::begin(oxides), std::end(oxides));
    return names;
}

}  // namespace balmer::model
