#include "balmer/study/light_spectrum.hpp"

#include <cmath>

#include "weigh.hpp"

namespace balmer::study {
namespace {

template <class Value>
LightSpectrum over_whole_range(const Value& value) {
    LightSpectrum light{static_cast<int>(model::shortest_wavelength_nm)};
    for (int nm = light.from_nm; nm <= model::longest_wavelength_nm; ++nm) {
        light.values.push_back(value(nm));
    }
    return light;
}

}  // namespace

double LightSpectrum::at(int wavelength_nm) const {
    const int band = wavelength_nm - from_nm;
    return band >= 0 && band < std::ssize(values) ? values[band] : 0;
}

void LightSpectrum::add_line(double wavelength_nm, double power) {
    const auto add = [&](double band, double share) {
        if (band >= 0 && band < values.size())
            values[static_cast<std::size_t>(band)] += share * power;
    };
    const double position = wavelength_nm - from_nm, below = std::floor(position);
    add(below, below + 1 - position);
    add(below + 1, position - below);
}

LightSpectrum emitted_light(const model::Spectrum& emission) {
    LightSpectrum light = over_whole_range(
        [&](double nm) { return model::mean_emission(emission, nm - 0.5, nm + 0.5); });
    for (const auto& [nm, power] : model::emission_lines(emission)) light.add_line(nm, power);
    return light;
}

ActionSpectrum::ActionSpectrum(const model::Spectrum& response) {
    model::Spectrum bounded = response;
    if (auto* table = boost::variant2::get_if<model::TableSpectrum>(&bounded))
        table->zero_outside = true;
    weights_ = over_whole_range([&](double nm) { return model::value_at(bounded, nm); });
}

double ActionSpectrum::weigh(const LightSpectrum& light) const {
    return weighted_sum(light, weights_.from_nm, weights_.values);
}

}  // namespace balmer::study
