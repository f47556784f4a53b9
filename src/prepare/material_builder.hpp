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
        /// Whether its author gave it a texture or a grain.
        bool is_mapped = false;
        /// Whether a texture reads a mesh's `VertexExtras`.
        bool reads_vertices = false;
        bool needs_coordinates = false;
        TextureId opacity;
        Id<Relief> relief;
        Sharpness sharpness = Sharpness::none;
        bool is_see_through = false;
        Id<Solid> solid;
    };

    MaterialBuilder(const model::Scene& model, SceneArrays& arrays, SpectrumStore& spectra,
                    BitmapStore& bitmaps);

    const Lowered& get(model::MaterialId id);
    TextureId texture_of(const model::Input& input, TexelMeaning meaning);

private:
    struct LoweredTexture {
        TextureId id;
        bool is_mapped = false, reads_vertices = false;
    };

    Reflective lower(const model::Diffuse& diffuse);
    Reflective lower(const model::Mirror& mirror);
    Reflective lower(const model::Conductor& conductor);
    Reflective lower(const model::Glass& glass);
    Reflective lower(const model::CoatedDiffuse& coated);
    Reflective lower(const model::CoatedConductor& coated);
    Reflective lower(const model::Bubble& bubble);
    Reflective lower(const model::Pane& pane);
    Reflective lower(const model::Translucent& translucent);
    Reflective lower(const model::BlinnPhong& glossy);
    Reflective lower(const model::Principled& principled);
    Reflective lower(const model::Fluorescent& dye);
    Reflective lower(const model::Mix& mix);
    Reflective lower(const model::Invisible& invisible);
    Emissive lower(const model::Emissive& emissive);
    void add_details(const model::Material& source);
    Id<Solid> solid_of(const model::Material& source, const Lowered& lowered);
    const Lowered& adopt(model::MaterialId part);
    Mix mix_of(const Reflective& first, const Reflective& second, TextureId amount);

    Metal metal_of(const model::Conductor& conductor);
    ThinFilm film_of(const std::optional<model::ThinFilm>& film);
    Roughness roughness_of(const model::Roughness& roughness);
    RefractiveIndex index_of(const model::Spectrum& ior);
    Texture constant_of(const model::Spectrum& spectrum);
    Texture varying_of(const model::Texture& texture, TexelMeaning meaning);
    TextureId flat(float value);
    /// `first` may be absent.
    TextureId product_of(TextureId first, TextureId second);
    Id<Relief> relief_of(const model::Relief& relief);
    TextureId image_in(TextureId id) const;

    const model::Scene& model_;
    SceneArrays& arrays_;
    SpectrumStore& spectra_;
    BitmapStore& bitmaps_;
    std::vector<std::optional<Lowered>> lowered_;
    std::map<std::pair<std::uint32_t, TexelMeaning>, LoweredTexture> textures_;
    std::map<const model::Fluorescent*, Emission> glows_;
    /// The material being lowered, whose traits are noted as they turn up.
    Lowered current_;
};

}  // namespace balmer
