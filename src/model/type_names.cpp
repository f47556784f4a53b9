#include "balmer/model/type_names.hpp"

#include "balmer/math/match.hpp"

namespace balmer::model {

const char* type_name(const Material& material) {
    return match(
        material.kind, [](const Diffuse&) { return "diffuse"; },
        [](const Mirror&) { return "mirror"; }, [](const Conductor&) { return "conductor"; },
        [](const Glass&) { return "glass"; }, [](const CoatedDiffuse&) { return "coated"; },
        [](const CoatedConductor&) { return "conductor"; }, [](const Bubble&) { return "bubble"; },
        [](const Pane&) { return "pane"; }, [](const Translucent&) { return "translucent"; },
        [](const BlinnPhong&) { return "blinn-phong"; },
        [](const Principled&) { return "principled"; },
        [](const Fluorescent&) { return "fluorescent"; }, [](const Mix&) { return "mix"; },
        [](const Invisible&) { return "medium"; }, [](const Emissive&) { return "emissive"; });
}

const char* type_name(const Light& light) {
    return match(
        light.kind, [](const PointLight&) { return "point"; },
        [](const SpotLight&) { return "spot"; },
        [](const GoniometricLight&) { return "goniometric"; },
        [](const ProjectorLight&) { return "projector"; },
        [](const DistantLight&) { return "distant"; },
        [](const UniformEnvironment&) { return "uniform"; },
        [](const GradientEnvironment&) { return "gradient"; },
        [](const ImageEnvironment&) { return "image"; }, [](const Sky&) { return "sky"; });
}

}  // namespace balmer::model
