#pragma once

#include <deque>
#include <vector>

#include "balmer/model/material.hpp"
#include "balmer/prepare/scene_labels.hpp"
#include "balmer/scene/scene.hpp"

#include "luminaire_design.hpp"
#include "sky_survey.hpp"

namespace balmer {

/// The storage behind a `DomeSky`.
struct DomeTables {
    std::vector<float> brightness, shares;
    std::vector<Spectrum> colours;
};

/// The storage behind a `Scene`.
struct SceneArrays {
    std::vector<Vec3f> positions, normals;
    std::vector<Vec2f> uvs;
    std::vector<VertexExtras> vertex_extras;
    std::vector<TriangleIndices> triangles;
    std::vector<Facet> facets;
    std::vector<Revolved> revolved;
    std::vector<Transformf> motion_keys;

    std::vector<Spectrum> rows;
    std::vector<Texture> textures;
    std::vector<Bitmap> bitmaps;
    std::vector<Relief> reliefs;
    std::vector<PlainCoat> coats;
    std::vector<std::uint8_t> texel_bytes;
    std::vector<float> texel_floats;
    std::vector<WavelengthSet> wavelength_sets;

    std::vector<Object> objects;
    std::vector<Group> groups;
    std::vector<Instance> instances;
    std::vector<Reflective> surfaces;
    std::vector<Solid> solids;
    std::vector<Medium> media;
    std::vector<float> grid_values;
    std::vector<Id<Revolved>> planes;
    SceneLabels labels;
    std::vector<model::MaterialId> authored_materials;

    std::vector<LocalLight> local_lights;
    std::vector<RayKinds> hidden_lights;
    std::vector<FarLight> far_lights;
    std::vector<float> light_shares;
    std::vector<LightNode> light_nodes;
    std::vector<TreePlace> node_places, light_places;
    std::uint32_t only_light = 0;
    std::vector<SkySurvey> sky_surveys;
    std::vector<DomeTables> domes;
    std::vector<Target> targets;
    std::vector<float> aiming_shares, power_shares, light_areas;
    std::vector<LightSurroundings> surroundings;
    /// These are pointed into, so they must not move as they grow.
    std::deque<LuminaireDesign> luminaire_designs;
    std::deque<BeamPattern> beam_patterns;

    Geometry geometry() const {
        return {{positions, normals, uvs, triangles, facets}, revolved, motion_keys};
    }
    TexelArrays texels() const { return {texel_bytes, texel_floats}; }
    Palette palette() const {
        return {
            rows, textures, bitmaps, texels(), reliefs, coats.data(), {vertex_extras, triangles}};
    }
};

}  // namespace balmer
