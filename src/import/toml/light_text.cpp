#include "balmer/import/light_text.hpp"

#include "balmer/import/spectrum_file.hpp"
#include "balmer/model/white_balance.hpp"

#include "document.hpp"
#include "spectra.hpp"

namespace balmer::import {

model::Spectrum read_light(const std::string& text, const SourceLocation& where) {
    using namespace scene_file;
    const std::string key = "light";
    const bool is_in_kelvin = text.ends_with('K') || text.ends_with('k');
    std::optional<Value> value =
        parse_value(text.substr(0, text.size() - is_in_kelvin), key, where);
    if (value && value->is_number()) {
        return model::white_light_of(
            value->number({model::warmest_white_kelvin, model::coolest_white_kelvin}));
    }
    if (!value && text.starts_with('{')) throw InputError(where, "the value is not valid TOML");
    if (!value && std::filesystem::path(text).has_extension())
        return read_spectrum_file(text, {.use = SpectrumUse::light}).spectrum;
    if (!value) value = Value{.data = text, .key = key, .where = where};
    NamedFiles files;
    value->share(files);
    return read_spectrum(*value, Use::emission);
}

}  // namespace balmer::import
