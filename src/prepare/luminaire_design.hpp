#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "balmer/model/luminaire.hpp"
#include "balmer/model/shape.hpp"
#include "balmer/texture/beam_pattern.hpp"

namespace balmer {

/// What luminaires of one photometry and one luminous area share. Patterns point into it.
struct LuminaireDesign {
    struct Face {
        /// A point has none.
        std::optional<model::Shape> shape;
        Transformd luminaire_from_face;
        Silhouette silhouette;
        /// Roughly. It only guides the choice of lights.
        double flux_share = 0;
        std::vector<float> direction_shares;
        float solid_angle = 0;
        BeamCore<float> core;
    };

    std::shared_ptr<const model::Photometry> photometry;
    model::LuminousArea area;
    std::vector<Face> faces;
    Silhouette silhouette;
    double flux = 0;
    bool shines_upwards = false;

    explicit LuminaireDesign(const model::Luminaire& luminaire);

    BeamPattern pattern_of(const Face& face, const Framef& frame) const;
};

}  // namespace balmer
