#include "balmer/model/daylight.hpp"
#include "balmer/model/sky_formula.hpp"

namespace balmer::model {

std::optional<double> open_air_lux(const Scene& scene) {
    std::optional<double> lux;
    for (const Light& light : scene.lights) {
        if (is_ground(light, scene.up)) continue;
        if (const auto* sky = get_if<Sky>(&light.kind)) {
            lux = lux.value_or(0) + sky->dome.amount + sky->horizontal_sun_lux();
        }
    }
    return lux;
}

}  // namespace balmer::model
