#include <algorithm>
#include <numeric>

#include "area_lights.hpp"
#include "light_builder.hpp"
#include "shape_builder.hpp"

namespace balmer {
namespace {

const LuminaireDesign& design_of(const model::Luminaire& luminaire,
                                 std::deque<LuminaireDesign>& known) {
    const auto found = std::ranges::find_if(known, [&](const LuminaireDesign& design) {
        return design.photometry == luminaire.photometry && design.area == luminaire.area;
    });
    return found != known.end() ? *found : known.emplace_back(luminaire);
}

}  // namespace

std::vector<LightBuilder::PlacedFace> LightBuilder::add(const model::Luminaire& luminaire,
                                                        const Transformd& render_from_world,
                                                        Id<Reflective> surface) {
    const LuminaireDesign& design = design_of(luminaire, arrays_.luminaire_designs);
    const Emission flux = spectra_.add_emission(luminaire.emission, 1);
    std::vector<PlacedFace> faces;
    for (const Transformd& world_from_luminaire : luminaire.world_from_luminaire) {
        const Transformd pose = render_from_world * world_from_luminaire;
        const auto [x, y, z, position] = cast<float>(pose);
        check_reach({position, position}, luminaire.where);
        for (const LuminaireDesign::Face& face : design.faces) {
            const BeamPattern* pattern =
                &arrays_.beam_patterns.emplace_back(design.pattern_of(face, {x, y, z}));
            if (!face.shape) {
                add_local(PointLuminaire{{position, flux}, pattern}, flux, 1, {});
                continue;
            }
            const PlacedShape placed =
                add_shape(arrays_, {.shape = *face.shape, .where = luminaire.where},
                          pose * face.luminaire_from_face, {})
                    .value_or(PlacedShape{});
            const Emissive emissive{.radiance = flux, .surface = surface, .beam = pattern};
            faces.push_back({add_face(placed.shape, emissive, face.flux_share), placed.bounds});
        }
    }
    return faces;
}

Object LightBuilder::add_face(const Shape& shape, const Emissive& emissive, double flux_share) {
    const Object object{shape, emissive, {static_cast<std::uint32_t>(arrays_.local_lights.size())}};
    const Geometry geometry = arrays_.geometry();
    const std::vector<double> areas = areas_of(shape, geometry);
    const double whole = std::accumulate(areas.begin(), areas.end(), 0.0);
    for (const auto& [light, area] : area_lights_of({shape, 0, {}, emissive}, areas, geometry))
        add_local(light, emissive.radiance, flux_share * area / whole, {});
    return object;
}

}  // namespace balmer
