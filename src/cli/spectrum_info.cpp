#include <cmath>

#include "balmer/import/spectrum_file.hpp"
#include "balmer/study/metrics.hpp"

#include "info.hpp"

namespace balmer::cli {
namespace {

using import::SpectrumUse;

template <class Figures>
Json member_of(const std::optional<Figures>& figures, double Figures::* member) {
    return figures ? Json(rounded(*figures.*member)) : Json();
}

Json json_of_xy(const std::optional<Vec2d>& xy) {
    return xy ? Json{rounded(xy->x), rounded(xy->y)} : Json();
}

Json light_figures(const model::Spectrum& spectrum) {
    using study::ColourRendering, study::ColourTemperature;
    const study::Metrics light = study::metrics_of(study::emitted_light(spectrum));
    // The noise in an ultraviolet lamp's measurement has a colour, which means nothing.
    const study::Metrics seen = light.lux > 1e-3 * light.irradiance ? light : study::Metrics{};
    Json json{{"xy", json_of_xy(seen.xy)},
              {"cct", member_of(seen.temperature, &ColourTemperature::cct)},
              {"duv", member_of(seen.temperature, &ColourTemperature::duv)},
              {"ra", member_of(seen.rendering, &ColourRendering::ra)},
              {"r9", member_of(seen.rendering, &ColourRendering::r9)},
              {"rf", member_of(seen.rendering, &ColourRendering::rf)},
              {"rg", member_of(seen.rendering, &ColourRendering::rg)}};
    for (std::size_t i = 0; i < study::alpha_opic_names.size(); ++i) {
        const auto ratio = study::daylight_efficacy_ratio(seen, i);
        json[std::string(study::alpha_opic_names[i]) + "_der"] =
            ratio ? Json(rounded(*ratio)) : Json();
    }
    if (light.irradiance > 0) {
        json["lumens_per_watt"] = rounded(light.lux / light.irradiance);
        json["ppf_per_watt"] = rounded(light.ppfd / light.irradiance);
    }
    return json;
}

Json ratio_figures(const model::Spectrum& spectrum) {
    const study::Quantities after = study::daylight_after(spectrum);
    return {{"under_d65",
             {{"xy", json_of_xy(study::chromaticity(after.xyz))},
              {"luminous", rounded(after.lux)},
              {"melanopic", rounded(after.edi[study::melanopic])}}}};
}

Json figures_for(const import::SpectrumFile& file) {
    // Fraunhofer's lines.
    const model::Spectrum spectrum = file.spectrum;
    const double d = model::value_at(spectrum, 587.562);
    const double spread = model::value_at(spectrum, 486.133) - model::value_at(spectrum, 656.273);
    switch (file.use) {
        case SpectrumUse::ratio:
            return ratio_figures(spectrum);
        case SpectrumUse::index:
            return {{"nd", rounded(d)},
                    {"abbe", spread != 0 ? Json(rounded((d - 1) / spread)) : Json()}};
        case SpectrumUse::extinction:
            return {{"kd", rounded(d)}};
        case SpectrumUse::light:
        case SpectrumUse::other:
            break;
    }
    return light_figures(spectrum);
}

}  // namespace

Json describe_spectrum(const Arguments& arguments) {
    constexpr std::array uses{"light", "reflectance or transmittance", "refractive index",
                              "extinction coefficient"};
    constexpr std::array units{"as written", "percent", "photons", "absorbance"};
    const import::SpectrumFile file =
        import::read_spectrum_file(arguments.file, arguments.texts("set"));
    const std::vector<model::SpectrumPoint>& points = file.spectrum.points;
    const auto peak = std::ranges::max_element(points, {}, &model::SpectrumPoint::value);
    Json json{
        {"format", file.format},
        {"column", file.column},
        {"read_as", uses.at(static_cast<std::size_t>(file.use))},
        {"unit", units.at(static_cast<std::size_t>(file.unit))},
        {"points", points.size()},
        {"clamped_points", file.clamped_points},
        {"range_nm", {rounded(points.front().wavelength_nm), rounded(points.back().wavelength_nm)}},
        {"peak_nm", rounded(peak->wavelength_nm)},
        {"peak", rounded(peak->value)}};
    json.update(figures_for(file));
    return json;
}

}  // namespace balmer::cli
