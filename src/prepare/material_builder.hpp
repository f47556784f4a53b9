#pragma once

#include <map>
#include <optional>
#include <vector>

#include "balmer/model/scene.hpp"

#include "bitmap_store.hpp"
#include "scene_arrays.hpp"
#include "spectrum_store.hpp"

namespace balmer {

/// Lowers the materials and textures that objects use, each once.
class MaterialBuilder {
public:
    struct Lowered {
        /// An emitter's radiance is left for its object, on whose area it may depend.
        std::variant<Reflective, Emissive> material;
        const model::Emission* emission = nullptr;
        bool needs_coordinates = false;
        TextureId opacity;
        Sharpness sharpness = Sharpness::none;
        bool is_see_through = false;
        Id<Solid> solid;
    };

    MaterialBuilder(const model::Scene& model, SceneArrays& arrays, SpectrumStore& spectra,
                    BitmapStore& bitmaps)
        : model_(model),
          arrays_(arrays),
          spectra_(spectra),
          bitmaps_(bitmaps),
          lowered_(model.materials.size()) {}

    const Lowered& get(model::MaterialId id);
    TextureId texture_of(const model::Input& input, TexelMeaning meaning);

private:
    Reflective lower(const model::Diffuse& diffuse);
    Reflective lower(const model::Mirror& mirror);
    Reflective lower(const model::Conductor& conductor);
    Reflective lower(const model::Glass& glass);
    Reflective lower(const model::CoatedDiffuse& coated);
    Reflective lower(const model::Invisible& invisible);
    Emissive lower(const model::Emissive& emissive);
    Id<Solid> solid_of(const model::Material& source, const Lowered& lowered);

    Roughness roughness_of(const model::Roughness& roughness);
    RefractiveIndex index_of(const model::Spectrum& ior);
    Texture constant_of(const model::Spectrum& spectrum);
    Texture varying_of(const model::Texture& texture, TexelMeaning meaning);

    const model::Scene& model_;
    SceneArrays& arrays_;
    SpectrumStore& spectra_;
    BitmapStore& bitmaps_;
    std::vector<std::optional<Lowered>> lowered_;
    std::map<std::pair<std::uint32_t, TexelMeaning>, TextureId> textures_;
    /// The material being lowered, whose traits are noted as they turn up.
    Lowered current_;
};

}  // namespace balmer
