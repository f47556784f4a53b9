#include "media.hpp"

#include "balmer/import/vol_file.hpp"

namespace balmer::import::mitsuba {
namespace {

double isotropic(Plugin& /*plugin*/) { return 0; }

double henyey_greenstein(Plugin& plugin) {
    return plugin.number("g", 0.8, {-1, 1, "from -1 to 1"});
}

constexpr Word<double (*)(Plugin&)> phase_kinds[] = {
    {"isotropic", isotropic}, {"hg", henyey_greenstein}, {"rayleigh", nullptr},
    {"blendphase", nullptr},  {"tabphase", nullptr},     {"sggx", nullptr}};

model::Spectrum read_coefficient(Plugin& plugin, std::string_view name, Role role, double fallback,
                                 Textures& textures) {
    const Property* property = plugin.find(name);
    if (property == nullptr) return model::ConstantSpectrum{fallback};
    Plugin* volume = property->plugin("volume");
    if (volume == nullptr) return textures.spectrum(*property, role);
    if (volume->kind != "constvolume")
        refuse(volume->where, "a grid for \"" + property->name + '"');
    model::Spectrum value = textures.spectrum(volume->require("value"), role);
    volume->ignore({"to_world"});
    volume->check_all_used();
    return value;
}

std::shared_ptr<const model::DensityGrid> read_grid(Plugin& volume, Context& context) {
    constexpr Word<bool> filters[] = {{"trilinear", true}, {"nearest", false}};
    if (!volume.word("filter_type", "trilinear", filters))
        refuse(volume.where_is("filter_type"), "a grid that is not blended");
    const Property& property = volume.require("filename");
    const auto& name = property.as<std::string>("a <string>");
    const std::filesystem::path file = find_input(name, context.folder_of(name), property.where);
    context.scene.input_files.push_back(file);
    VolFile stored = read_vol_file(file);
    auto grid = std::make_shared<model::DensityGrid>(std::move(stored.grid));
    const Transformd box = volume.boolean("use_grid_bbox", false)
                               ? translation(stored.box.lower) * scaling(stored.box.size())
                               : Transformd{};
    grid->world_from_cube = checked_transform(volume.to_world() * box, volume.where);
    volume.ignore({"wrap_mode", "raw", "accel", "max_value"});
    volume.check_all_used();
    return grid;
}

/// The share of the extinction that scatters or, if not `scatters`, the rest.
model::Spectrum share_of(const model::Spectrum& extinction, const model::Spectrum& albedo,
                         bool scatters) {
    const auto at = [&](double nm) {
        const double share = model::value_at(albedo, nm);
        return model::value_at(extinction, nm) * (scatters ? share : 1 - share);
    };
    if (constant_value(extinction) && constant_value(albedo))
        return model::ConstantSpectrum{at(550)};
    return tabulated(at);
}

model::Medium any_medium(Plugin& plugin, Textures& textures) {
    model::Medium medium{.scale = plugin.number("scale", 1, not_negative), .where = plugin.where};
    if (Plugin* phase = plugin.child("phase"))
        medium.anisotropy = build(phase_kinds, "phase function", *phase);
    plugin.ignore({"sample_emitters", "has_spectral_extinction"});

    // These two are Mitsuba 0.6's.
    if (plugin.find("sigma_a") != nullptr || plugin.find("sigma_s") != nullptr) {
        medium.absorption = read_coefficient(plugin, "sigma_a", Role::unbounded, 0, textures);
        medium.scattering = read_coefficient(plugin, "sigma_s", Role::unbounded, 0, textures);
        return medium;
    }
    const Property* density = plugin.find("sigma_t");
    Plugin* volume = density != nullptr ? density->plugin("volume") : nullptr;
    if (volume != nullptr && volume->kind == "gridvolume")
        medium.grid = read_grid(*volume, textures.context());
    const model::Spectrum extinction =
        medium.grid ? model::ConstantSpectrum{1}
                    : read_coefficient(plugin, "sigma_t", Role::unbounded, 1, textures);
    const model::Spectrum albedo =
        read_coefficient(plugin, "albedo", Role::reflectance, 0.75, textures);
    medium.absorption = share_of(extinction, albedo, false);
    medium.scattering = share_of(extinction, albedo, true);
    return medium;
}

}  // namespace

model::MediumId Media::get(Plugin* medium) {
    constexpr Word<model::Medium (*)(Plugin&, Textures&)> kinds[] = {{"homogeneous", any_medium},
                                                                     {"heterogeneous", any_medium}};
    if (medium == nullptr) return {};
    model::MediumId& id = built_[medium];
    if (!id)
        id = append(textures_.context().scene.media, build(kinds, "medium", *medium, textures_));
    return id;
}

}  // namespace balmer::import::mitsuba
