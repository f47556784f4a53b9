#include "colour_spaces.hpp"

#include "balmer/image/colour_space.hpp"

#include "spectra.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

const model::RgbSpace* colour_space_named(const std::string& name, const SourceLocation& where) {
    const auto primaries = [](std::string_view ours) {
        return image::colour_space_named(ours).chromaticities.value();
    };
    // pbrt's "dci-p3" has the white of displays, not that of cinemas.
    static const model::RgbSpace p3(primaries("p3"));
    static const model::RgbSpace rec2020(primaries("rec2020"));
    static const model::RgbSpace aces(primaries("aces2065-1"), built_in_spectrum("illum-acesD60"));
    constexpr Word<const model::RgbSpace*> spaces[] = {
        {"srgb", nullptr}, {"aces2065-1", &aces}, {"dci-p3", &p3}, {"rec2020", &rec2020}};
    return look_up(spaces, "colour space", lower_case(name), where);
}

}  // namespace balmer::import::pbrt
