#include "material_library.hpp"

#include <cmath>
#include <ranges>

#include "balmer/import/assets.hpp"
#include "balmer/import/checks.hpp"
#include "balmer/support/words.hpp"

namespace balmer::import::mesh {
namespace {

using Kind = decltype(model::Material::kind);

constexpr Vec3d white{1, 1, 1};

/// Finds the model's nearest match for one MTL material.
class Translator {
public:
    Translator(const MtlMaterial& mtl, model::Scene& scene, Warnings& warnings)
        : mtl_(mtl), scene_(scene), warnings_(warnings) {}

    model::MaterialId add_to_scene() {
        for (const MtlCaveat& caveat : mtl_.caveats) warnings_.once(caveat.where, caveat.text);
        model::Material material{mtl_.name, glowing_surface(), mtl_.where};
        material.opacity = opacity();
        material.relief = relief();
        return append(scene_.materials, std::move(material));
    }

private:
    Kind glowing_surface() {
        const Vec3d glow = mtl_.emission.rgb.value_or(mtl_.emission.map ? white : Vec3d{});
        if (glow == Vec3d{}) return surface();

        model::Emissive lamp{coloured_emission(glow, 1, model::Unit::luminance, mtl_.where)};
        if (mtl_.emission.map) lamp.pattern = add_picture(*mtl_.emission.map);
        if (mtl_.diffuse.rgb || mtl_.diffuse.map) {
            lamp.surface = append(scene_.materials, {"", surface(), mtl_.where});
        }
        return lamp;
    }

    /// Maya writes illum 4 for opaque materials too, but with an index of 1.
    bool is_glass() const {
        const int illum = mtl_.illumination;
        return (illum == 4 || illum == 6 || illum == 7) && mtl_.ior > 1;
    }

    std::optional<model::Input> opacity() {
        // In glass, d only stands in for refraction.
        const double even =
            is_glass()
                ? 1
                : std::clamp(mtl_.opacity.value_or(1 - mtl_.transparency.value_or(0)), 0.0, 1.0);
        if (!mtl_.opacity_map) {
            if (even == 0) warn("d is 0, or Tr is 1, so this material is invisible");
            return even < 1 ? std::optional(model::constant_input(even)) : std::nullopt;
        }
        const MtlMap& map = *mtl_.opacity_map;
        const bool is_also_colour = mtl_.diffuse.map && mtl_.diffuse.map->file == map.file;
        // As with Kd, some exporters write 0 where the picture alone gives the value.
        return add_picture(map, is_also_colour ? model::Channel::alpha : model::Channel::coverage,
                           even > 0 ? even : 1);
    }

    std::optional<model::Relief> relief() {
        if (const std::optional<MtlMap>& map = mtl_.normal_map) {
            return model::Relief{ReliefKind::normals, add_picture(*map), map->strength};
        }
        const std::optional<MtlMap>& map = mtl_.bump_map;
        if (!map) return std::nullopt;
        // MTL gives heights no unit. White stands a hundredth of the picture's width above black.
        const double tiles = std::sqrt(std::abs(map->mapping.scale.x * map->mapping.scale.y));
        return model::Relief{ReliefKind::relative_height, add_picture(*map),
                             0.01 * map->strength / std::max(tiles, 1e-6)};
    }

    Kind surface() {
        const int illum = mtl_.illumination;
        if (is_glass()) return glass();
        if (mtl_.metallic > 0 && mtl_.metallic < 1) warn("Pm is rounded to 0 or 1");
        if (mtl_.metallic >= 0.5) {
            return model::Conductor{model::NormalReflectance{base_colour()}, roughness()};
        }
        if (mtl_.roughness) return coated();

        const double specular = illum < 2 ? 0 : max_component(mtl_.specular);
        if (specular == 0) return model::Diffuse{base_colour()};
        const double diffuse =
            mtl_.diffuse.map ? 1 : max_component(mtl_.diffuse.rgb.value_or(Vec3d{}));
        const model::Spectrum tint = model::rgb_reflectance(mtl_.specular);
        if ((illum == 3 || illum == 5) && specular >= diffuse) return model::Mirror{tint};
        if (specular > 4 * diffuse) {
            return model::Conductor{model::NormalReflectance{tint}, roughness()};
        }
        return coated();
    }

    Kind glass() {
        if (mtl_.transmission != white || mtl_.diffuse.map) {
            warn("glass is clear: its Tf and map_Kd are ignored");
        }
        return model::Glass{model::ConstantSpectrum{mtl_.ior},
                            mtl_.roughness ? roughness() : model::Roughness{}};
    }

    Kind coated() {
        model::Coat coat{.roughness = roughness()};
        if (mtl_.ior > 1) coat.ior = model::ConstantSpectrum{mtl_.ior};
        return model::CoatedDiffuse{base_colour(), coat};
    }

    /// A Blinn-Phong lobe is about as wide as a microfacet lobe of alpha² = 2 / (Ns + 2), and alpha
    /// is the square of roughness.
    model::Roughness roughness() const {
        const model::Input value = model::constant_input(
            mtl_.roughness.value_or(std::pow(2 / (mtl_.shininess + 2), 0.25)));
        return {value, value};
    }

    model::Input base_colour() {
        const MtlColour& diffuse = mtl_.diffuse;
        if (!diffuse.map) {
            if (!diffuse.rgb) return model::Diffuse{}.reflectance;
            return model::Spectrum{model::rgb_reflectance(*diffuse.rgb)};
        }
        const model::TextureId picture = add_picture(*diffuse.map);
        // Some exporters write a black Kd where the picture alone gives the colour.
        const Vec3d tint = diffuse.rgb.value_or(white);
        if (tint == white || tint == Vec3d{}) return picture;
        const model::ProductTexture product{picture, model::Spectrum{model::rgb_reflectance(tint)}};
        return append(scene_.textures, {product, diffuse.map->where});
    }

    model::TextureId add_picture(const MtlMap& map,
                                 model::Channel usual_channel = model::Channel::colour,
                                 double scale = 1) {
        const model::ImageFile file{
            .path = find_asset(map.file, map.where.file->parent_path(), map.where, scene_).path,
            .where = map.where,
            .channel = map.channel.value_or(usual_channel)};
        return append(scene_.textures,
                      {model::ImageTexture{file, map.mapping, map.wrap, true, scale}, map.where});
    }

    void warn(const std::string& text) { warnings_.once(mtl_.where, text); }

    const MtlMaterial& mtl_;
    model::Scene& scene_;
    Warnings& warnings_;
};

}  // namespace

void MaterialLibrary::load(Line& line) {
    // Spaces both separate names and occur inside them, so a name runs to its extension.
    const std::string_view names = line.name();
    const std::string lower = lower_case(names);
    constexpr std::string_view ending = ".mtl ";
    for (std::size_t start = 0; start < names.size();) {
        const std::size_t found = lower.find(ending, start);
        const std::size_t end =
            found == std::string::npos ? names.size() : found + ending.size() - 1;
        load_file(names.substr(start, end - start), line.where());
        start = names.find_first_not_of(' ', end);
    }
}

void MaterialLibrary::load_file(std::string_view name, const SourceLocation& where) {
    if (!files_.insert(input_path(name, folder_)).second) return;
    const auto [file, is_missing] = find_asset(name, folder_, where, scene_);
    lacks_a_file_ |= is_missing;
    if (is_missing) return;
    for (const MtlMaterial& material : read_mtl(file)) {
        if (!entries_.emplace(material.name, Entry{material}).second) {
            warnings_.once(material.where, "where materials share a name, the first is used");
        }
    }
}

model::MaterialId MaterialLibrary::use(Line& line) {
    const std::string name(line.name());
    if (const auto found = entries_.find(name); found != entries_.end()) {
        Entry& entry = found->second;
        if (entry.id) return entry.id;
        const std::size_t texture_count = scene_.textures.size();
        entry.id = Translator(entry.written, scene_, warnings_).add_to_scene();
        if (scene_.textures.size() > texture_count)
            textured_.emplace(entry.id.index, entry.written.where);
        return entry.id;
    }
    // What exporters write for faces that have no material.
    if (is_among(name, {"", "(null)", "None", "default"})) return {};
    if (files_.empty()) warnings_.once(line.where(), "the file has no mtllib, so all is grey");
    if (files_.empty() || lacks_a_file_) {
        // The name lets a scene give it a material.
        return entries_[name].id = append(scene_.materials, {.name = name, .where = line.where()});
    }
    const auto names = std::ranges::to<std::vector>(std::views::keys(entries_));
    std::string libraries;
    for (const std::filesystem::path& file : files_) {
        libraries += (libraries.empty() ? "" : ", ") + file.filename().string();
    }
    line.fail(unknown_word("material", name, names) + " (read from " + libraries + ")");
}

void MaterialLibrary::supply_coordinates(MeshPart& part) {
    const auto found = textured_.find(part.material.index);
    if (found == textured_.end() || !part.mesh.uvs.empty()) return;
    warnings_.once(found->second, "faces without vt show only the corner of this material's maps");
    part.mesh.uvs.resize(part.mesh.positions.size());
}

}  // namespace balmer::import::mesh
