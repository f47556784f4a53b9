#include "spectrum_files.hpp"

#include <fmt/core.h>

#include "balmer/import/spectrum_file.hpp"

#include "document.hpp"

namespace balmer::import {
namespace scene_file {
namespace {

SpectrumRequest read_spectrum_request(const Fields& fields) {
    static const std::vector<Choice<SpectrumUnit>> units{{"energy", SpectrumUnit::plain},
                                                         {"photons", SpectrumUnit::photons},
                                                         {"fraction", SpectrumUnit::plain},
                                                         {"percent", SpectrumUnit::percent},
                                                         {"absorbance", SpectrumUnit::absorbance}};
    static const std::vector<Choice<double>> lengths{
        {"nm", 1}, {"um", 1000}, {"µm", 1000}, {"angstrom", 0.1}};
    SpectrumRequest request{.clamp = fields.boolean("clamp", false)};
    if (const Value* column = fields.find("column")) {
        request.column =
            column->is_number() ? fmt::format("{}", column->number(any_amount)) : column->text();
    }
    if (const Value* unit = fields.find("unit")) {
        request.unit = row_named(*unit, "unit", units).meaning;
    }
    if (const Value* unit = fields.find("wavelength_unit")) {
        request.nm_per_wavelength_unit = row_named(*unit, "unit", lengths).meaning;
    }
    return request;
}

model::Spectrum read_file_for(const Fields& fields, SpectrumUse use) {
    const Value& name = fields.at("file");
    SpectrumRequest request = read_spectrum_request(fields);
    request.use = use;
    request.where = name.where;
    return name.files->spectra.read(name.input_file(), request).spectrum;
}

}  // namespace

model::Spectrum read_filed_spectrum(const Fields& fields, Use use) {
    if (use == Use::emission) return read_file_for(fields, SpectrumUse::light);
    if (use == Use::reflectance) return read_file_for(fields, SpectrumUse::ratio);
    if (use == Use::index) return read_file_for(fields, SpectrumUse::index);
    return read_file_for(fields,
                         use == Use::extinction ? SpectrumUse::extinction : SpectrumUse::other);
}

model::Metal read_filed_metal(const Value& table) {
    const Fields fields(table, {"file", "wavelength_unit"});
    model::Metal metal{read_spectrum(table, Use::index), read_spectrum(table, Use::extinction)};
    if (get<model::TableSpectrum>(metal.eta).points == get<model::TableSpectrum>(metal.k).points) {
        fields.at("file").fail("a metal's file must hold both n and k; else give eta and k apart");
    }
    return metal;
}

}  // namespace scene_file

SpectrumFile read_spectrum_file(const std::filesystem::path& file,
                                std::span<const std::string> settings) {
    using namespace scene_file;
    Value table;
    for (const std::string& setting : settings) apply_override(table, setting);
    const Words keys(spectrum_file_keys.begin() + 1, spectrum_file_keys.end());
    return read_spectrum_file(file, read_spectrum_request(Fields(table, keys)));
}

}  // namespace balmer::import
