#include "media.hpp"

#include <algorithm>
#include <cmath>

#include "spectra.hpp"

namespace balmer::import::scene_file {
namespace {

/// The absorption that leaves `transmittance` of the light after `distance`.
struct BeerLambert {
    const model::Spectrum& transmittance;
    double distance;

    model::SpectrumPoint at(double nm) const {
        // No finite absorption leaves nothing.
        constexpr double darkest = 1e-9;
        const double left = std::clamp(model::value_at(transmittance, nm), darkest, 1.0);
        return {nm, std::log(1 / left) / distance};
    }

    /// Adds `last`, after enough points that straight lines between them follow the curve.
    void add_points(std::vector<model::SpectrumPoint>& points, model::SpectrumPoint last) const {
        constexpr double tolerance = 1e-4;
        constexpr double finest_step_nm = 1e-3;
        const model::SpectrumPoint first = points.back();
        const model::SpectrumPoint middle = at((first.wavelength_nm + last.wavelength_nm) / 2);
        const double error = std::abs((first.value + last.value) / 2 - middle.value);
        if (error <= tolerance * std::max(middle.value, 1 / distance) ||
            last.wavelength_nm - first.wavelength_nm < finest_step_nm) {
            points.push_back(last);
            return;
        }
        add_points(points, middle);
        add_points(points, last);
    }
};

/// Rising wavelengths over the whole range, between which the spectrum hides no feature.
std::vector<double> knots_of(const model::Spectrum& spectrum) {
    constexpr int step_nm = 5;
    std::vector<double> knots;
    for (int nm = model::shortest_wavelength_nm; nm <= model::longest_wavelength_nm;
         nm += step_nm) {
        knots.push_back(nm);
    }
    if (const auto* table = get_if<model::TableSpectrum>(&spectrum)) {
        for (const model::SpectrumPoint& point : table->points)
            knots.push_back(point.wavelength_nm);
    }
    if (const auto* bell = get_if<model::GaussianSpectrum>(&spectrum)) {
        knots.push_back(bell->centre_nm);
    }
    std::ranges::sort(knots);
    knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
    return knots;
}

model::Spectrum absorption_of(const model::Spectrum& transmittance, double distance) {
    const BeerLambert law{transmittance, distance};
    const std::vector<double> knots = knots_of(transmittance);
    model::TableSpectrum table{{law.at(knots.front())}};
    const model::ValueRange range = model::value_range(transmittance);
    if (range.lowest == range.highest) return model::ConstantSpectrum{table.points.front().value};
    for (const double nm : std::span(knots).subspan(1)) law.add_points(table.points, law.at(nm));
    return table;
}

model::Spectrum read_absorption(const Fields& fields) {
    const Value* value = fields.find_one_of({"absorption", "transmittance"});
    if (value == nullptr) return model::ConstantSpectrum{0};
    if (value->key == "absorption") return read_spectrum(*value, Use::coefficient);
    return absorption_of(read_spectrum(*value, Use::reflectance),
                         fields.at("at_distance").number({1e-9, any_size.highest}));
}

void check_companion(const Fields& fields, const std::string& key, const std::string& companion) {
    if (fields.find(key) == nullptr || fields.find(companion) != nullptr) return;
    fields.fail({key}, '"' + key + "\" does nothing without \"" + companion + '"');
}

}  // namespace

Words with_interior_keys(Words keys) {
    keys.insert(keys.end(), {"absorption", "transmittance", "at_distance", "scattering",
                             "anisotropy", "priority"});
    return keys;
}

void read_interior(const Fields& fields, model::Material& material, Context& context) {
    if (const Value* priority = fields.find("priority")) {
        material.priority = priority->integer({-1000, 1000});
    }
    check_companion(fields, "at_distance", "transmittance");
    check_companion(fields, "anisotropy", "scattering");
    const Value* scattering = fields.find("scattering");
    if (scattering == nullptr && fields.find_one_of({"absorption", "transmittance"}) == nullptr) {
        if (!holds_alternative<model::Invisible>(material.kind)) return;
        fields.fail({}, R"(a medium needs "scattering", "absorption" or "transmittance")");
    }
    model::Medium medium{.absorption = read_absorption(fields),
                         .anisotropy = fields.number("anisotropy", {-0.999, 0.999}, 0),
                         .where = fields.where()};
    if (scattering != nullptr) medium.scattering = read_spectrum(*scattering, Use::coefficient);
    if (const Value* density = fields.find("density")) {
        medium.grid = std::make_shared<const model::DensityGrid>(read_density(*density, context));
    }
    material.interior = append(context.scene.media, std::move(medium));
}

}  // namespace balmer::import::scene_file
