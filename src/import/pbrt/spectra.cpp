#include "spectra.hpp"

#include <map>
#include <ranges>

#include <fmt/core.h>

#include "balmer/model/named_spectra.hpp"

namespace balmer::import::pbrt {
namespace {

using Library = std::map<std::string, model::Spectrum, std::less<>>;

Library make_library() {
    Library library;
    const auto add = [&](const std::string& theirs, const std::string& ours) {
        if (auto spectrum = model::named_spectrum(ours)) library[theirs] = std::move(*spectrum);
    };
    for (const std::string glass : {"BK7", "BAF10", "FK51A", "LASF9"}) add("glass-" + glass, glass);
    // pbrt's names for these dense flints lack their first letter.
    for (const std::string flint : {"F5", "F10", "F11"}) add("glass-" + flint, "S" + flint);
    for (const std::string light : {"A", "D50", "D65"}) add("stdillum-" + light, light);
    for (int i = 1; i <= 12; ++i) add(fmt::format("stdillum-F{}", i), fmt::format("F{}", i));
    library["illum-acesD60"] = model::daylight(6000);
    for (const std::string formula : {"Ag", "Al", "Au", "Cu", "CuZn", "MgO", "TiO2"}) {
        if (const auto metal = model::named_metal(formula)) {
            library["metal-" + formula + "-eta"] = metal->eta;
            library["metal-" + formula + "-k"] = metal->k;
        }
    }
    return library;
}

const Library& library() {
    static const Library spectra = make_library();
    return spectra;
}

model::Spectrum table(std::span<const double> numbers, const SourceLocation& where,
                      Context& context) {
    model::TableSpectrum spectrum = spectrum_of_pairs(numbers, where);
    if (spectrum.points.size() > 1) return spectrum;
    context.warn(where, "a spectrum of one point is zero at every other wavelength");
    return model::ConstantSpectrum{0};
}

model::Spectrum named_or_filed(const Parameter& parameter, Context& context) {
    const std::string& name = parameter.only_string();
    if (const auto found = library().find(name); found != library().end()) return found->second;

    const bool is_like_a_name =
        name.find_first_of("./\\") == std::string::npos && !context.has_file(name);
    if (is_like_a_name) {
        const auto names = std::ranges::to<std::vector>(std::views::keys(library()));
        throw InputError(parameter.where, unknown_word("spectrum", name, names));
    }
    const std::filesystem::path file = context.find_file(name, parameter.where);
    std::vector<double> numbers;
    for (Tokens tokens(file); !tokens.at_end();) numbers.push_back(tokens.number());
    return table(numbers, whole_file(file), context);
}

model::RgbSpectrum read_colour(const Parameter& parameter, Role role, Context& context) {
    const bool reflects = role == Role::reflectance;
    const Vec3d rgb = parameter.only_triple(reflects ? zero_to_one : not_negative);
    const model::RgbSpace* space = parameter.space;
    if (space == nullptr) return reflects ? model::rgb_reflectance(rgb) : model::rgb_unbounded(rgb);
    const model::RgbSpace::Fit fit = reflects ? space->reflectance(rgb) : space->unbounded(rgb);
    if (!fit.is_faithful) {
        context.warn(parameter.where, "no smooth spectrum has this colour; the nearest is used");
    }
    return fit.spectrum;
}

}  // namespace

const Parameter* find_spectrum(Statement& statement, std::string_view name) {
    return statement.find(name, {Type::rgb, Type::spectrum, Type::blackbody});
}

model::Spectrum read_spectrum(const Parameter& parameter, Role role, Context& context) {
    constexpr Range temperatures{100, 1e9, "from 100 to 1e9 kelvin"};
    if (parameter.type == Type::real) return model::ConstantSpectrum{parameter.only_number()};
    if (parameter.type == Type::blackbody) {
        return model::BlackbodySpectrum{parameter.only_number(temperatures)};
    }
    if (parameter.type == Type::rgb) return read_colour(parameter, role, context);
    if (parameter.strings.empty()) return table(parameter.numbers, parameter.where, context);
    return named_or_filed(parameter, context);
}

model::Spectrum built_in_spectrum(std::string_view name) { return library().at(std::string(name)); }

void check_values(const model::Spectrum& spectrum, const Parameter& parameter, const Range& range) {
    const model::ValueRange values = model::value_range(spectrum);
    parameter.check(values.lowest, range);
    parameter.check(values.highest, range);
}

}  // namespace balmer::import::pbrt
