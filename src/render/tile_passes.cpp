#include "tile_passes.hpp"

namespace balmer {

TilePasses::TilePasses(const Scene& scene, PassFilm& film, const PixelRegion& tile, float weight)
    : scene_(scene), film_(film), weight_(weight), frame_pixels_(tile.pixel_count()) {
    for (std::size_t i = 0; i < frame_pixels_.size(); ++i)
        frame_pixels_[i] = film.region.index_of(tile.pixel_at(i));
}

void TilePasses::count_paths(std::uint32_t per_pixel) {
    if (film_.surfaces.path_counts.empty()) return;
    for (const std::uint32_t pixel : frame_pixels_) film_.surfaces.path_counts[pixel] += per_pixel;
}

[[gnu::flatten, gnu::noinline]] void TilePasses::observe(PathBatch<CameraPath>& batch,
                                                         const PerPath<Maybe<LightSample>>& lights,
                                                         const PerPath<Scattering>& scatterings) {
    if (film_.light.has_lobes()) {
        batch.at_vertices([&](std::size_t i, const CameraPath& path, const Vertex& vertex) {
            if (path.bounces == 0)
                note_shares(notes_[batch.slot_of(path)], path, vertex, lights[i], scatterings[i]);
        });
    }
    if (!film_.surfaces.is_wanted()) return;
    for (std::size_t i = 0; i < batch.size(); ++i) {
        const CameraPath& path = batch[i];
        bool& awaits_albedo = awaits_albedo_[batch.slot_of(path)];
        const Outcome outcome = batch.outcome(i);
        // A path that has gone through a hole has begun its next step already.
        if (path.steps == (outcome == Outcome::passes ? 1 : 0)) {
            film_.surfaces.weights[frame_pixels_[path.target]] += weight_of(path);
            awaits_albedo = true;
        }
        if (!awaits_albedo || outcome == Outcome::passes) continue;
        const bool scatters = outcome == Outcome::scatters;
        const Vertex& vertex = batch.vertex(i);
        const Maybe<BsdfSample>& sample = scatterings[i].sample;
        if (scatters && sample && sample->is_undeflected) continue;
        if (path.bounces == 0) add_surface(path, batch.hit(i), vertex, scatters);
        awaits_albedo = scatters && vertex.is_wholly_sharp();
        if (awaits_albedo) continue;
        // A mirror that shows a lamp or the sky has its own tint.
        if (!scatters && path.bounces > 0) add_albedo(path, path.throughput);
        if (scatters && sample) add_albedo(path, path.throughput * sample->weight);
    }
}

[[gnu::flatten, gnu::noinline]] void TilePasses::add(std::size_t slot, const Contribution& light,
                                                     bool is_by_shadow_ray) {
    if (!film_.light.is_wanted()) return;
    const Notes& notes = notes_[slot];
    const bool is_first_shadow = is_by_shadow_ray && light.route == Route::direct;
    SortedSplat splat(light, is_first_shadow ? notes.lamp_share : notes.path_share, weight_,
                      scene_.wavelength_sets[light.wavelength_set]);
    splat.pixel = frame_pixels_[light.target];
    film_.light.add(splat);
}

void TilePasses::note_shares(Notes& notes, const CameraPath& path, const Vertex& vertex,
                             const Maybe<LightSample>& light, const Scattering& scattering) const {
    const BsdfValue& lit = scattering.towards_light;
    const Maybe<BsdfSample>& sample = scattering.sample;
    with_scatterer(
        scene_, vertex, path.ray.wavelengths, Transport::radiance, [&](const auto& scatterer) {
            if (lit.pdf > 0)
                notes.lamp_share = scatterer.diffuse_share(light->direction, lit.value, lit.lobe);
            notes.path_share = sample && !sample->is_sharp()
                                   ? scatterer.diffuse_share(
                                         sample->wi, sample->weight * sample->pdf, sample->lobe)
                                   : 0.0F;
        });
}

/// A path that scatters in a medium counts for the surface ahead of it.
void TilePasses::add_surface(const CameraPath& path, const Hit& hit, const Vertex& vertex,
                             bool scatters) {
    if (!hit.object || !scene_.objects[hit.object].visibility.is_shown()) return;
    SurfaceSums& sums = film_.surfaces;
    const std::uint32_t pixel = frame_pixels_[path.target];
    if (sums.cryptomatte) sums.cryptomatte->add(pixel, hit, weight_of(path));
    if (sums.normals.empty() || vertex.is_in_medium()) return;
    const Vec3f normal = scatters ? vertex.frame.z : facing(vertex.point.shading_normal, vertex.wo);
    sums.normals[pixel] += normal * weight_of(path);
}

void TilePasses::add_albedo(const CameraPath& path, const Spectrum& reflectance) {
    SurfaceSums& sums = film_.surfaces;
    if (sums.albedos.empty() || path.is_shifted) return;
    const Vec3f colour = sums.colour_of(reflectance, path.film_set);
    if (is_finite(colour)) sums.albedos[frame_pixels_[path.target]] += colour * weight_of(path);
}

}  // namespace balmer
