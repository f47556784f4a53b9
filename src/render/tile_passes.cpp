#include "tile_passes.hpp"

namespace balmer {

TilePasses::TilePasses(const Scene& scene, PassFilm& film, const PixelRegion& tile, float weight)
    : scene_(scene),
      light_(film.light),
      sums_(film.surfaces),
      weight_(weight),
      frame_pixels_(tile.pixel_count()) {
    for (std::size_t i = 0; i < frame_pixels_.size(); ++i)
        frame_pixels_[i] = film.region.index_of(tile.pixel_at(i));
}

[[gnu::flatten, gnu::noinline]] void TilePasses::observe(PathBatch<CameraPath>& batch,
                                                         const PerPath<Maybe<LightSample>>& lights,
                                                         const PerPath<Scattering>& scatterings) {
    if (light_.layout().has_lobes()) {
        batch.at_vertices([&](std::size_t i, const CameraPath& path, const Vertex& vertex) {
            if (path.bounces == 0)
                shares_[batch.slot_of(path)].note(scene_, path, vertex, lights[i], scatterings[i]);
        });
    }
    if (!sums_.is_wanted()) return;
    for (std::size_t i = 0; i < batch.size(); ++i) {
        watch_surfaces(
            scene_,
            {batch[i], batch.hit(i), batch.outcome(i), batch.vertex(i), scatterings[i].sample},
            awaits_albedo_[batch.slot_of(batch[i])], *this);
    }
}

[[gnu::flatten, gnu::noinline]] void TilePasses::add(std::size_t slot, const Contribution& light,
                                                     bool is_by_shadow_ray) {
    if (!light_.is_wanted()) return;
    SortedSplat splat(light, shares_[slot].of(light, is_by_shadow_ray), weight_,
                      scene_.wavelength_sets[light.wavelength_set]);
    splat.pixel = frame_pixels_[light.target];
    light_.add(splat);
}

void TilePasses::add_surface(const CameraPath& path, const Hit& hit) {
    if (sums_.cryptomatte) sums_.cryptomatte->add(pixel_of(path), hit, weight_of(path));
}

void TilePasses::add_normal(const CameraPath& path, Vec3f normal) {
    if (!sums_.normals.empty()) sums_.normals[pixel_of(path)] += normal * weight_of(path);
}

void TilePasses::add_albedo(const CameraPath& path, const Spectrum& reflectance) {
    if (sums_.albedos.empty()) return;
    sums_.albedos[pixel_of(path)] +=
        albedo_of(sums_.daylit_sets, path, reflectance) * weight_of(path);
}

}  // namespace balmer
