#include "spectra.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include "balmer/model/named_spectra.hpp"
#include "balmer/support/words.hpp"

#include "spectrum_files.hpp"

namespace balmer::import::scene_file {
namespace {

using model::Spectrum;
using model::Unit;

constexpr Range any_wavelength{model::shortest_wavelength_nm, model::longest_wavelength_nm};

double read_wavelength(const Value& value) {
    const double wavelength = value.number(any_size);
    if (wavelength >= any_wavelength.lowest && wavelength <= any_wavelength.highest) {
        return wavelength;
    }
    const bool like_micrometres = wavelength >= 0.1 && wavelength <= 10;
    value.fail(fmt::format("a wavelength must be from {} to {} nm, not {}{}", any_wavelength.lowest,
                           any_wavelength.highest, wavelength,
                           like_micrometres ? "; if this is in µm, multiply it by 1000" : ""));
}

std::vector<model::SpectrumPoint> read_points(const Value& list, Range values) {
    std::vector<model::SpectrumPoint> points;
    for (const Value& item : list.items()) {
        const auto pair = item.items(2);
        points.push_back({read_wavelength(pair[0]), pair[1].number(values)});
    }
    return points;
}

Spectrum read_rgb(const Fields& fields, Use use) {
    const Vec3d rgb = fields.at("rgb").triple(allowed_values(use));
    return use == Use::reflectance ? model::rgb_reflectance(rgb) : model::rgb_unbounded(rgb);
}

Spectrum read_blackbody(const Fields& fields, Use /*use*/) {
    return model::BlackbodySpectrum{fields.at("blackbody").number({100, 1e6})};
}

Spectrum read_daylight(const Fields& fields, Use /*use*/) {
    return model::daylight(fields.at("daylight").number({4000, 25000}));
}

Spectrum read_table(const Fields& fields, Use use) {
    const Value& list = fields.at("table");
    model::TableSpectrum table{read_points(list, allowed_values(use))};
    if (table.points.size() < 2) list.must_be("a list of at least two [nm, value] pairs");
    for (std::size_t i = 1; i < table.points.size(); ++i) {
        const double before = table.points[i - 1].wavelength_nm;
        const double after = table.points[i].wavelength_nm;
        if (after > before) continue;
        list.items()[i].fail(
            fmt::format("wavelengths must rise, but {} follows {}", after, before));
    }
    return table;
}

Spectrum read_lines(const Fields& fields, Use use) {
    const Value& list = fields.at("lines");
    if (use != Use::emission) list.fail("only emission can be made of lines");
    model::LineSpectrum spectrum{read_points(list, any_amount)};
    if (spectrum.lines.empty()) list.must_be("a list of at least one [nm, power] pair");
    std::ranges::stable_sort(spectrum.lines, {}, &model::SpectrumPoint::wavelength_nm);
    return spectrum;
}

Spectrum read_gaussian(const Fields& fields, Use use) {
    const auto pair = fields.at("gaussian").items(2);
    return model::GaussianSpectrum{read_wavelength(pair[0]), pair[1].number({1e-3, 1e4}),
                                   fields.number("peak", allowed_values(use), 1)};
}

Spectrum read_sellmeier(const Fields& fields, Use use) {
    const Value& terms = fields.at("sellmeier");
    if (use != Use::index) terms.fail("Sellmeier's formula gives only a refractive index");
    model::SellmeierSpectrum formula{.from_nm = 360, .to_nm = 830};
    if (const Value* range = fields.find("range")) {
        formula.from_nm = read_wavelength(range->items(2)[0]);
        formula.to_nm = read_wavelength(range->items(2)[1]);
        if (formula.from_nm >= formula.to_nm) range->fail("wavelengths must rise");
    }
    for (const Value& term : terms.items()) {
        const Vec2d pair = term.pair({0, 1e6});
        const double pole_nm = 1000 * std::sqrt(pair.y);
        if (pole_nm >= formula.from_nm && pole_nm <= formula.to_nm) {
            term.fail(fmt::format("this term is infinite at {:.0f} nm", pole_nm));
        }
        formula.terms.push_back({pair.x, pair.y});
    }
    return formula;
}

const std::vector<Type<Spectrum(const Fields&, Use)>> forms{
    {"rgb", {"rgb"}, read_rgb},
    {"blackbody", {"blackbody"}, read_blackbody},
    {"daylight", {"daylight"}, read_daylight},
    {"table", {"table"}, read_table},
    {"lines", {"lines"}, read_lines},
    {"gaussian", {"gaussian", "peak"}, read_gaussian},
    {"sellmeier", {"sellmeier", "range"}, read_sellmeier},
    {"file", spectrum_file_keys, read_filed_spectrum},
};

Use use_of_named(std::string_view name, const Spectrum& spectrum) {
    if (holds_alternative<model::SellmeierSpectrum>(spectrum)) return Use::index;
    return lower_case(name).starts_with("colorchecker-") ? Use::reflectance : Use::emission;
}

const char* describe(Use use) {
    switch (use) {
        case Use::reflectance:
            return "a reflectance";
        case Use::emission:
            return "a light's spectrum";
        case Use::index:
            return "a refractive index";
        case Use::extinction:
        case Use::coefficient:
        case Use::fraction:
        case Use::opacity:
        case Use::thickness:
        case Use::height:
        case Use::plain_index:
            break;
    }
    return "a coefficient";
}

Spectrum read_named(const Value& value, Use use) {
    const std::string& name = value.text();
    if (std::optional<Spectrum> spectrum = model::named_spectrum(name)) {
        const Use meant = use_of_named(name, *spectrum);
        if (meant == use) return *std::move(spectrum);
        value.fail(fmt::format("\"{}\" is {}, but \"{}\" takes {}", name, describe(meant),
                               value.key, describe(use)));
    }
    if (model::named_metal(name)) {
        value.fail(
            fmt::format("\"{0}\" is a metal; use type = \"conductor\" and metal = \"{0}\"", name));
    }
    std::vector<std::string> names = model::spectrum_names();
    std::erase_if(names, [use](const std::string& candidate) {
        const std::optional<Spectrum> spectrum = model::named_spectrum(candidate);
        return !spectrum || use_of_named(candidate, *spectrum) != use;
    });
    value.fail(unknown_word("spectrum", name, names));
}

/// A formula can leave the allowed range although each of its parameters is sound.
void check_extremes(const Value& value, const Spectrum& spectrum, Use use) {
    const Range allowed = allowed_values(use);
    const model::ValueRange found = model::value_range(spectrum);
    if (found.lowest >= allowed.lowest && found.highest <= allowed.highest) return;
    value.fail(fmt::format("{} must stay from {} to {}, but this runs from {:.4g} to {:.4g}",
                           describe(use), allowed.lowest, allowed.highest, found.lowest,
                           found.highest));
}

std::string not_a_spectrum(const Value& value) {
    return fmt::format(
        "\"{}\" must be a number, a name, or a table such as {{ rgb = [0.8, 0.2, 0.1] }}",
        value.key);
}

Spectrum read_form(const Value& table, Use use, const Words& other_keys) {
    const auto* form = form_of(table, forms);
    if (form == nullptr) {
        Fields(table, keys_of(forms), other_keys).fail({}, not_a_spectrum(table));
    }
    Spectrum spectrum = form->read(Fields(table, form->keys), use);
    const bool in_range_by_design = holds_alternative<model::RgbSpectrum>(spectrum);
    if (use != Use::emission && !in_range_by_design) check_extremes(table, spectrum, use);
    return spectrum;
}

}  // namespace

Range allowed_values(Use use) {
    switch (use) {
        case Use::reflectance:
        case Use::fraction:
        case Use::opacity:
            return any_fraction;
        case Use::thickness:
            return {0, 1e5};
        case Use::height:
            return {-1e3, 1e3};
        case Use::plain_index:
            return {1, 4};
        case Use::index:
            return {1e-3, 1e3};
        case Use::extinction:
        case Use::coefficient:
            return {0, 1e6};
        case Use::emission:
            break;
    }
    return any_amount;
}

Spectrum read_spectrum(const Value& value, Use use, const Words& other_keys) {
    if (value.is_number() || is_plain_number(use)) {
        return model::ConstantSpectrum{value.number(allowed_values(use))};
    }
    if (value.is_text()) return read_named(value, use);
    if (value.is_table()) return read_form(value, use, other_keys);
    value.fail(not_a_spectrum(value));
}

Unit unit_of(const Value& amount) {
    static const std::vector<Choice<Unit>> units{
        {"watts", Unit::watts},     {"lumens", Unit::lumens},       {"ppf", Unit::ppf},
        {"candela", Unit::candela}, {"luminance", Unit::luminance}, {"lux", Unit::lux}};
    return row_named({.data = amount.key, .where = amount.key_where}, "unit", units).meaning;
}

const char* scaling_problem(const Spectrum& spectrum, Unit unit) {
    // A smaller share is the far tail of a curve, and scaling it up would overflow the rest.
    constexpr double least_per_watt = 1e-12;
    const double watts = model::radiant_flux_watts(spectrum);
    if (!(watts > 0)) return "this spectrum has no power";
    if (unit == Unit::watts) return nullptr;
    if (unit == Unit::ppf) {
        if (model::photon_flux_micromoles(spectrum) > least_per_watt * watts) return nullptr;
        return "this spectrum has no power from 400 to 700 nm";
    }
    if (model::luminous_flux_lumens(spectrum) > least_per_watt * watts) return nullptr;
    return "this spectrum has no visible power";
}

Spectrum read_emitted_spectrum(const Fields& fields) {
    static const Value default_spectrum{.data = std::string("D65")};
    const Value* spectrum = fields.find("spectrum");
    return read_spectrum(spectrum != nullptr ? *spectrum : default_spectrum, Use::emission);
}

std::string read_group(const Fields& fields) {
    const Value* group = fields.find("group");
    return group != nullptr ? group->text() : std::string{};
}

model::Emission read_emission(const Fields& fields, const Words& units) {
    const Value& amount = fields.one_of(units);
    model::Emission emission{read_emitted_spectrum(fields), unit_of(amount),
                             amount.number(any_amount), amount.where, read_group(fields)};
    if (const char* problem = scaling_problem(emission.spectrum, emission.unit)) {
        fields.fail({amount.key, "spectrum"},
                    fmt::format("{}, so it cannot be given in {}", problem, amount.key));
    }
    return emission;
}

}  // namespace balmer::import::scene_file
