#include "balmer/render/render.hpp"

#include "balmer/film/noise.hpp"
#include "balmer/support/seeds.hpp"

#include "enclosures.hpp"
#include "frame_tracer.hpp"
#include "geometry_passes.hpp"
#include "rehearsal.hpp"
#include "schedule.hpp"
#include "shadow_catcher.hpp"

namespace balmer {
namespace {

class FrameRenderer {
public:
    FrameRenderer(const PreparedScene& prepared, RenderOptions options)
        : prepared_(prepared), options_(std::move(options)) {
        if (!options_.traces_light_paths) scene_.aiming = {};
        if (ShadowCatcher::is_needed_by(scene_)) catcher_.emplace(prepared, scene_, accelerator_);
        schedule_.emplace(options_, region_.pixel_count(),
                          LightPass::largest_round(scene_, region_.pixel_count()));
        while (films_.size() < schedule_->film_count()) films_.emplace_back(region_);
        rehearsal_.emplace(scene_, accelerator_, region_, ~seed_);
        keeper_.emplace(
            options_.checkpoints, [this](Archive& archive) { transfer(archive); }, counts_.paths);
    }

    RenderResult run() {
        bool goes_on = true;
        while (goes_on) {
            const std::uint32_t samples = schedule_->next_round();
            if (samples == 0) break;
            goes_on = keeper_->run(schedule_->seconds_for(samples),
                                   [&](Alarm alarm) { trace_round(samples, alarm); });
        }
        return {.seconds = schedule_->seconds(),
                .picture = develop(),
                .counts = counts_,
                .noise = schedule_->noise(),
                .was_stopped = !goes_on};
    }

    void save() { keeper_->save(); }

private:
    /// The rehearsal is left out, since it depends on nothing but `counts_`.
    void transfer(Archive& archive) {
        archive(counts_, *schedule_, films_, passes_.light, passes_.surfaces, tracer_);
        if (catcher_) archive(*catcher_);
    }

    void trace_round(std::uint32_t samples, Alarm alarm) {
        if (options_.traces_light_paths) rehearsal_->keep_up_with(counts_.paths);
        Round round{scene_,  accelerator_,          seed_, schedule_->done(),
                    samples, rehearsal_->patience()};
        round.part = options_.part;
        round.total_samples = schedule_->total();
        round.alarm = alarm;
        if (options_.traces_light_paths) round.light_paths.guide = rehearsal_->guide();
        if (passes_.is_wanted()) round.passes = &passes_;
        RenderCounts counts;
        for (Film& film : films_) {
            round.seed = hash(round.seed, 0);
            const FrameTracer::Yield yield = tracer_.trace(
                round, film, [&](std::uint64_t paths) { schedule_->count_paths(paths); });
            counts += yield.camera;
            counts += yield.guided;
            if (catcher_ && round.is_first_replicate) counts += catcher_->trace(round);
            round.is_first_replicate = false;
        }
        counts_ += counts;
        schedule_->finish_round(samples, films_);
    }

    image::Picture develop_films() const {
        if (films_.size() == 1) return films_.front().develop(prepared_.frame());
        Film whole = films_.front();
        whole.merge(films_.back());
        return whole.develop(prepared_.frame());
    }

    image::Picture develop() {
        image::Picture picture = develop_films();
        picture.layers = std::move(geometry_);
        if (options_.passes.variance)
            picture.layers.push_back(variance_layer(films_.front(), films_.back()));
        passes_.surfaces.develop(picture);
        passes_.light.develop(prepared_.scene(), picture);
        if (catcher_) catcher_->develop(picture, options_.part.count > 1);
        return picture;
    }

    const PreparedScene& prepared_;
    RenderOptions options_;
    PixelRegion region_ = prepared_.frame().region;
    std::uint32_t seed_ = short_seed(options_.seed);
    PassFilm passes_{prepared_, options_.passes};
    Accelerator accelerator_{prepared_.scene()};
    Scene scene_ = prepared_.scene();
    std::vector<LightSurroundings> surroundings_ = find_enclosures(scene_, accelerator_);
    std::vector<image::Layer> geometry_ = geometry_layers(prepared_, accelerator_, options_.passes);
    std::optional<ShadowCatcher> catcher_;
    std::optional<Schedule> schedule_;
    std::vector<Film> films_;
    std::optional<Rehearsal> rehearsal_;
    FrameTracer tracer_{region_};
    RenderCounts counts_;
    std::optional<RoundKeeper> keeper_;
};

}  // namespace

RenderResult render(const PreparedScene& prepared, const RenderOptions& options) {
    const auto renderer = std::make_shared<FrameRenderer>(prepared, options);
    RenderResult result = renderer->run();
    if (options.checkpoints.save) result.save_checkpoint = [renderer] { renderer->save(); };
    return result;
}

}  // namespace balmer
