#include "materials.hpp"

#include "balmer/import/checks.hpp"

#include "textures.hpp"

namespace balmer::import::gltf {
namespace {

using model::Channel;

constexpr Vec3d white{1, 1, 1};
/// Of a dielectric of index 1.5, square on.
constexpr double usual_reflectance = 0.04;

class MaterialReader {
public:
    MaterialReader(Document& document, Json json, bool is_painted)
        : document_(document),
          json_(std::move(json)),
          inputs_(document),
          metallic_(json_["pbrMetallicRoughness"]),
          glossy_(json_.extension("KHR_materials_pbrSpecularGlossiness")),
          base_factor_(glossy_ ? glossy_["diffuseFactor"] : metallic_["baseColorFactor"]),
          base_texture_(glossy_ ? glossy_["diffuseTexture"] : metallic_["baseColorTexture"]),
          is_painted_(is_painted) {}

    LoadedMaterial read(std::string name) {
        model::Material material =
            json_.extension("KHR_materials_unlit") ? unlit() : with_glow(surface());
        material.name = std::move(name);
        material.where = document_.where();
        material.opacity = opacity();
        const bool has_holes = material.opacity.has_value();
        return {append(document_.scene.materials, std::move(material)), inputs_.uv_sets(),
                has_holes};
    }

private:
    /// Reads the keys STEMFactor and STEMTexture.
    model::Input share(const Json& owner, const std::string& stem, double otherwise,
                       Channel channel) {
        return inputs_.number(owner[stem + "Factor"].fraction_or(otherwise),
                              owner[stem + "Texture"], channel);
    }

    model::Input base_colour() {
        const Vec3d factor = min(colour_or(base_factor_, white), white);
        if (!is_painted_) return inputs_.colour(factor, base_texture_);
        if (!base_texture_) return inputs_.add(model::VertexTexture{factor});
        return inputs_.add(model::ProductTexture{inputs_.colour(factor, base_texture_),
                                                 inputs_.add(model::VertexTexture{})});
    }

    std::optional<model::Input> opacity() {
        const std::string_view mode = json_["alphaMode"].text_or("OPAQUE");
        if (mode == "OPAQUE") return std::nullopt;
        const double factor = base_factor_.size() > 3 ? base_factor_.item(3).fraction_or(1) : 1;
        model::Input alpha = inputs_.number(factor, base_texture_, Channel::alpha);
        if (is_painted_)
            alpha = inputs_.add(
                model::ProductTexture{alpha, inputs_.add(model::VertexTexture{.is_alpha = true})});
        if (mode == "BLEND") return alpha;
        if (mode != "MASK") json_["alphaMode"].fail("must be OPAQUE, MASK or BLEND");
        const double cutoff = json_["alphaCutoff"].number_or(0.5);
        if (const auto* texture = get_if<model::TextureId>(&alpha))
            return inputs_.add(model::StepTexture{*texture, cutoff});
        return model::constant_input(factor >= cutoff ? 1 : 0);
    }

    /// `colour` is a texture, or the constant `plain`.
    model::Emissive glow_of(const model::Input& colour, Vec3d plain, double strength) const {
        const auto* pattern = get_if<model::TextureId>(&colour);
        return {coloured_emission(pattern != nullptr ? white : plain, strength,
                                  model::Unit::luminance, document_.where()),
                json_["doubleSided"].is_true(), pattern != nullptr ? *pattern : model::TextureId{}};
    }

    model::Material unlit() {
        return {.kind = glow_of(base_colour(), colour_or(base_factor_, white), 1)};
    }

    model::Material with_glow(model::Material surface) {
        const Vec3d factor = colour_or(json_["emissiveFactor"], {});
        const double strength =
            json_.extension("KHR_materials_emissive_strength")["emissiveStrength"].number_or(1, 0,
                                                                                             1e12);
        const double peak = max_component(factor);
        if (peak * strength == 0) return surface;
        // The strength stays out of the pattern, as lights are chosen by it.
        model::Emissive glow = glow_of(inputs_.colour(factor / peak, json_["emissiveTexture"]),
                                       factor / peak, peak * strength);
        surface.where = document_.where();
        glow.surface = append(document_.scene.materials, std::move(surface));
        return {.kind = std::move(glow)};
    }

    model::Material surface() {
        model::Material material;
        // First, as a normal map needs the mesh's own coordinates.
        if (const Json normals = json_["normalTexture"]) {
            material.relief = {ReliefKind::normals,
                               inputs_.add(inputs_.image(normals, Channel::colour)),
                               normals["scale"].number_or(1, -1e6, 1e6)};
        }
        model::Principled principled{.base_colour = base_colour()};
        if (glossy_) {
            read_glossy(principled);
        } else {
            read_metallic(principled);
            material.interior = read_transmission(principled);
        }
        read_layers(principled);
        material.kind = std::move(principled);
        return material;
    }

    void read_glossy(model::Principled& m) {
        const Json texture = glossy_["specularGlossinessTexture"];
        m.specular_colour = inputs_.colour(
            colour_or(glossy_["specularFactor"], white) / usual_reflectance, texture);
        const double glossiness = glossy_["glossinessFactor"].fraction_or(1);
        m.roughness = model::constant_input(1 - glossiness);
        if (!texture) return;
        model::ImageTexture image = inputs_.image(texture, Channel::alpha);
        image.scale = glossiness;
        image.invert = true;
        m.roughness = inputs_.add(std::move(image));
    }

    void read_metallic(model::Principled& m) {
        const Json texture = metallic_["metallicRoughnessTexture"];
        m.metallic =
            inputs_.number(metallic_["metallicFactor"].fraction_or(1), texture, Channel::blue);
        m.roughness =
            inputs_.number(metallic_["roughnessFactor"].fraction_or(1), texture, Channel::green);
        const Json specular = json_.extension("KHR_materials_specular");
        m.specular = share(specular, "specular", 1, Channel::alpha);
        // An index of 0 stands for infinity, so that the specular colour is the reflectance.
        const double ior = json_.extension("KHR_materials_ior")["ior"].number_or(1.5);
        const Vec3d tint = colour_or(specular["specularColorFactor"], white);
        m.specular_colour = inputs_.colour(ior == 0 ? tint / usual_reflectance : tint,
                                           specular["specularColorTexture"]);
        m.ior = model::dispersive_index(
            ior == 0 ? 1.5 : std::clamp(ior, 1.0, 4.0),
            json_.extension("KHR_materials_dispersion")["dispersion"].number_or(0, 0));
    }

    /// Gives what fills the solid, if anything.
    model::MediumId read_transmission(model::Principled& m) {
        const Json transmission = json_.extension("KHR_materials_transmission");
        if (transmission["transmissionFactor"].fraction_or(0) == 0) return {};
        m.transmission = share(transmission, "transmission", 0, Channel::red);
        const Json volume = json_.extension("KHR_materials_volume");
        m.is_thin = volume["thicknessFactor"].number_or(0) <= 0;
        const Vec3d left = min(colour_or(volume["attenuationColor"], white), white);
        // Exporters write 0 or the largest float for a distance without end.
        const double distance = volume["attenuationDistance"].number_or(0, 0, infinity);
        if (m.is_thin || left == white || distance == 0) return {};
        return append(document_.scene.media,
                      {.absorption = model::absorption_of(model::rgb_reflectance(left),
                                                          std::max(distance, 1e-9)),
                       .where = document_.where()});
    }

    void read_layers(model::Principled& m) {
        const Json sheen = json_.extension("KHR_materials_sheen");
        m.sheen = inputs_.colour(min(colour_or(sheen["sheenColorFactor"], {}), white),
                                 sheen["sheenColorTexture"]);
        m.sheen_roughness = share(sheen, "sheenRoughness", 0, Channel::alpha);

        const Json coat = json_.extension("KHR_materials_clearcoat");
        m.clear_coat = share(coat, "clearcoat", 0, Channel::red);
        m.clear_coat_roughness = share(coat, "clearcoatRoughness", 0, Channel::green);
        if (coat["clearcoatNormalTexture"])
            document_.warn("a clear coat takes the normals of its base, not its own map");

        const Json film = json_.extension("KHR_materials_iridescence");
        m.iridescence = share(film, "iridescence", 0, Channel::red);
        m.film.ior =
            model::ConstantSpectrum{std::clamp(film["iridescenceIor"].number_or(1.3), 1.0, 10.0)};
        m.film.thickness_nm =
            model::constant_input(film["iridescenceThicknessMaximum"].number_or(400, 0));
        if (const Json texture = film["iridescenceThicknessTexture"]) {
            m.film.thickness_nm = inputs_.add(model::BlendTexture{
                model::constant_input(film["iridescenceThicknessMinimum"].number_or(100, 0)),
                m.film.thickness_nm, inputs_.number(1, texture, Channel::green)});
        }
    }

    Document& document_;
    Json json_;
    Inputs inputs_;
    Json metallic_, glossy_, base_factor_, base_texture_;
    bool is_painted_;
};

}  // namespace

Materials::Materials(Document& document) : document_(document) {
    for (const Json& mesh : document["meshes"].items()) {
        for (const Json& primitive : mesh["primitives"].items()) {
            if (primitive["attributes"]["COLOR_0"]) painted_.insert(index_of(primitive));
        }
    }
}

std::size_t Materials::index_of(const Json& primitive) const {
    const Json list = document_["materials"], index = primitive["material"];
    return index ? index.index_in(list) : list.size();
}

const LoadedMaterial& Materials::of(const Json& primitive) {
    const std::size_t index = index_of(primitive);
    LoadedMaterial& loaded = loaded_[index];
    if (loaded.id) return loaded;
    const Json given = primitive["material"];
    const Json json = given ? document_["materials"].item(index) : given;
    loaded = MaterialReader(document_, json, painted_.contains(index))
                 .read(given ? name_of(json, "material", index) : "default");
    return loaded;
}

}  // namespace balmer::import::gltf
