#include "tracer.hpp"

#include "balmer/accel/wide_bvh_builder.hpp"

#include "stack_depth.hpp"

namespace balmer::gpu {

Tracer::Tracer(const Scene& scene) : scene_(scene_mirror_.of(scene)) {
    const WideBvhArrays bvh = build_wide_bvh(scene);
    nodes_.assign(bvh.nodes);
    primitives_.assign(bvh.primitives);
    roots_.assign(bvh.roots);
    Card::shared().reserve_stack(stack_bytes_for(scene));
}

Job Tracer::job_for(const Round& round) const {
    Job job{.scene = scene_,
            .bvh = {nodes_.view(), primitives_.view(), roots_.view()},
            .light_paths = round.light_paths,
            .seed = round.seed,
            .total_samples = round.total_samples,
            .patience = round.patience,
            .part = round.part,
            .pixels = pixels_};
    job.light_paths.guide = guide_;
    return job;
}

void Tracer::begin_frame(const Round& round, const PixelRegion& region) {
    round_mirror_.clear();
    guide_ = round_mirror_.of(round.light_paths.guide);
    const std::size_t count = region.pixel_count();
    pixels_ = {.region = region,
               .of_camera = of_camera_.resize(count),
               .of_lights = of_lights_.resize(count),
               .rays = rays_.resize(count),
               .yields = yields_.resize(count)};
    const PassFilm* passes = round.passes;
    if (passes != nullptr) {
        pixels_.layout = round_mirror_.of(passes->light.layout());
        pixels_.daylit_sets = daylit_sets_.assign(passes->surfaces.daylit_sets);
    }
    pixels_.sorted_light = sorted_light_.resize(pixels_.layout.stride * count);
    surfaces_.resize(passes != nullptr && passes->surfaces.is_wanted() ? count : 0);
    if (surfaces_.size() > 0) pixels_.surfaces = surfaces_.data();
    clear_sums();
}

void Tracer::clear_sums() {
    const auto clear = [](auto&... buffers) { (buffers.zeros(buffers.size()), ...); };
    clear(of_camera_, of_lights_, rays_, sorted_light_, surfaces_);
}

RenderCounts Tracer::trace_light_paths(const Round& round, const LightRun& run) {
    Job job = job_for(round);
    job.light_run = run;
    const std::uint64_t count = run.end - run.first;
    if (!run.is_aimed)
        return wavefront_.trace(job, Wavefront::Kind::light, count, round.alarm).counts;
    for (;; clear_sums()) {
        for (std::size_t place = 0; place < 2; ++place)
            job.piles[place] = photons_[place].pile_for(photons_per_path_[place] * count + 1024);
        const auto [counts, photon_counts] =
            wavefront_.trace(job, Wavefront::Kind::light, count, round.alarm);
        bool all_fit = true;
        for (std::size_t place = 0; place < 2; ++place) {
            all_fit &= photons_[place].hold(photon_counts[place]);
            photons_per_path_[place] = static_cast<double>(photon_counts[place]) / count;
        }
        if (all_fit) return counts;
    }
}

Tracer::FrameYield Tracer::finish_frame(const Round& round, std::span<const TilePlan> tiles,
                                        std::uint64_t path_count) {
    pixels_.tiles = tiles_.assign(tiles);
    Job job = job_for(round);
    RenderCounts counts =
        wavefront_.trace(job, Wavefront::Kind::camera, path_count, round.alarm).counts;
    counts.paths = path_count;
    Card::shared().launch("collect_pixels", yields_.size(), job);
    const std::span<PixelYield> pixels = yields_read_.resize(yields_.size());
    yields_.read(pixels);
    if (round.passes != nullptr) add_to_passes(*round.passes);
    return {counts, pixels};
}

void Tracer::add_to_passes(PassFilm& passes) {
    for_each_in(sorted_light_, sorted_light_read_,
                [&](std::size_t place, double sum) { passes.light.add_at(place, sum); });
    SurfaceSums& sums = passes.surfaces;
    for_each_in(surfaces_, surfaces_read_, [&](std::size_t pixel, const SurfaceSum& sum) {
        sums.weights[pixel] += static_cast<float>(sum.weight);
        if (!sums.holes.empty()) sums.holes[pixel] += static_cast<float>(sum.hole);
        if (!sums.normals.empty()) sums.normals[pixel] += cast<float>(sum.normal);
        if (!sums.albedos.empty()) sums.albedos[pixel] += cast<float>(sum.albedo);
    });
}

RenderCounts Tracer::trace_meters(const Round& round, const MeterSensor& meters,
                                  std::uint64_t path_count) {
    Job job = job_for(round);
    job.meters = meters;
    RenderCounts counts =
        wavefront_.trace(job, Wavefront::Kind::camera, path_count, round.alarm).counts;
    counts.paths = path_count;
    return counts;
}

}  // namespace balmer::gpu
