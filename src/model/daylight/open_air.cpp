#include "balmer/model/daylight.hpp"

namespace balmer::model {

std::optional<double> open_air_lux(const Scene& scene) {
    std::optional<double> lux;
    for (const Light& light : scene.lights) {
        // An imported ground may be a dome that is upside down.
        if (dot(light.world_from_light.at(0).z, scene.up) < 0) continue;
        if (const auto* sky = get_if<Sky>(&light.kind)) {
            lux = lux.value_or(0) + sky->dome.amount + sky->horizontal_sun_lux();
        }
    }
    return lux;
}

}  // namespace balmer::model
