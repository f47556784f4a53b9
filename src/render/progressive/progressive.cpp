#include "balmer/render/progressive.hpp"

#include "balmer/support/seeds.hpp"

#include "rehearsal.hpp"

namespace balmer {
namespace {

/// The prepared frame is a spot, so the sums over surfaces are stretched to the view's.
PassFilm passes_over(const PixelRegion& region, const PreparedScene& prepared,
                     const ProgressiveOptions& options) {
    Passes wanted{.normal = options.has_albedo_and_normal, .albedo = options.has_albedo_and_normal};
    if (options.bands) {
        if (region.size != prepared.frame().region.size)
            throw std::logic_error("bands were asked of a view that is not a spot");
        wanted.bands = image::BandRequest{*options.bands};
    }
    PassFilm passes(prepared, wanted);
    passes.region = region;
    const auto stretch = [&](auto&... sums) {
        (sums.resize(sums.empty() ? 0 : region.pixel_count()), ...);
    };
    SurfaceSums& sums = passes.surfaces;
    stretch(sums.weights, sums.holes, sums.normals, sums.albedos);
    return passes;
}

}  // namespace

struct Progressive::State {
    State(const StandingScene& standing, CameraView own_view, const ProgressiveOptions& options)
        : accelerator(standing.accelerator()),
          view(std::move(own_view)),
          scene(standing.seen_in(view)),
          seed(short_seed(options.seed)),
          passes(passes_over(view.frame.region, standing.prepared(), options)) {
        if (options.rehearses) rehearsal.emplace(scene, accelerator, view.frame.region, ~seed);
    }

    const Accelerator& accelerator;
    CameraView view;
    Scene scene;
    std::uint32_t seed;
    PassFilm passes;
    Film film{view.frame.region};
    FrameTracer tracer{view.frame.region};
    std::optional<Rehearsal> rehearsal;
    std::uint32_t samples = 0;
    std::uint64_t paths = 0;
};

Progressive::Progressive(const StandingScene& scene, CameraView view,
                         const ProgressiveOptions& options)
    : state_(std::make_unique<State>(scene, std::move(view), options)) {}

Progressive::~Progressive() = default;

std::uint32_t Progressive::samples() const { return state_->samples; }

bool Progressive::refine(std::uint32_t most_samples, const std::atomic<Call>& call) {
    State& state = *state_;
    if (state.samples >= most_samples) return true;
    // Rounds lengthen only as one more sample comes to change less.
    const std::uint32_t largest =
        std::min(LightPass::largest_round(state.scene, state.film.region().pixel_count()),
                 most_samples - state.samples);
    Round round{.scene = state.scene,
                .accelerator = state.accelerator,
                .seed = hash(state.seed, 0),
                .first_sample = state.samples,
                .sample_count = std::clamp(state.samples / 4, 1U, largest),
                .passes = state.passes.is_wanted() ? &state.passes : nullptr,
                .alarm = {&call, Call::stop}};
    if (state.rehearsal) {
        state.rehearsal->keep_up_with(state.paths);
        round.patience = state.rehearsal->patience();
        round.light_paths.guide = state.rehearsal->guide();
    }
    try {
        const FrameTracer::Yield yield =
            state.tracer.trace(round, state.film, [](std::uint64_t) {});
        state.paths += yield.camera.paths + yield.guided.paths;
    } catch (const Alarm::Rang&) {
        return false;
    }
    state.samples += round.sample_count;
    return true;
}

image::Picture Progressive::picture() const {
    image::Picture picture = state_->film.develop(state_->view.frame);
    state_->passes.surfaces.develop(picture);
    state_->passes.light.develop(state_->scene, picture);
    return picture;
}

}  // namespace balmer
