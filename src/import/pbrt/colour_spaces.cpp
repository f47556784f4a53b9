#include "colour_spaces.hpp"

#include "spectra.hpp"
#include "statement.hpp"

namespace balmer::import::pbrt {

const model::RgbSpace* colour_space_named(const std::string& name, const SourceLocation& where) {
    // pbrt's "dci-p3" has the white of displays, not that of cinemas.
    static const model::RgbSpace p3({{0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, rec709.white});
    static const model::RgbSpace rec2020(
        {{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, rec709.white});
    static const model::RgbSpace aces(
        {{0.7347, 0.2653}, {0, 1}, {0.0001, -0.077}, {0.32168, 0.33767}},
        built_in_spectrum("illum-acesD60"));
    constexpr Word<const model::RgbSpace*> spaces[] = {
        {"srgb", nullptr}, {"aces2065-1", &aces}, {"dci-p3", &p3}, {"rec2020", &rec2020}};
    return look_up(spaces, "colour space", lower_case(name), where);
}

}  // namespace balmer::import::pbrt
