#include "frame_job.hpp"

#include <csignal>

#include <fmt/format.h>

#include "balmer/image/merge.hpp"
#include "balmer/support/progress.hpp"
#include "balmer/support/seeds.hpp"

#include "frames.hpp"
#include "messages.hpp"
#include "part_option.hpp"
#include "pass_options.hpp"
#include "scene_loading.hpp"
#include "summary.hpp"
#include "tags.hpp"

namespace balmer::cli {
namespace {

constexpr std::uint32_t usual_samples = 128;
constexpr const char* earlier_note = "samples before";

std::uint32_t samples_for(const RenderRequest& request, const model::Scene& scene) {
    const bool is_open_ended = (request.seconds || request.noise) && request.part.count == 1;
    const std::uint32_t samples = request.samples.value_or(
        is_open_ended ? model::most_samples_per_pixel
                      : scene.render.samples_per_pixel.value_or(usual_samples));
    const std::uint32_t fewest = request.part.count * (request.passes.variance ? 2 : 1);
    if (request.part.count == 1 || samples >= fewest) return samples;
    throw UsageError(fmt::format("{} parts need at least {} samples, and there are {}; raise --spp",
                                 request.part.count, fewest, samples));
}

/// Noise that stood still would look like dirt on the lens. Frame 0 has that of a still.
std::uint64_t seed_for(const RenderRequest& request) {
    return nth_seed(request.seed, request.frame.value_or(0));
}

Arguments with_checkpoint_of(std::optional<int> frame, Arguments arguments) {
    if (frame && arguments.has("checkpoint")) {
        auto& name = arguments.values.at("checkpoint").as<std::string>();
        name = name_of_frame(name, *frame);
    }
    return arguments;
}

Identity with_film(Identity identity, const model::Film& film, const RenderOptions& options) {
    const auto text_of = [](Vec3d v) {
        return fmt::format("{:.6f} {:.6f} {:.6f} ", v.x, v.y, v.z);
    };
    const Transformd& balance = film.white_balance;
    Vec3d observed;
    for (const Vec3d xyz : film.observer) observed = observed * 0.999 + xyz;
    identity.add("--resolution", fmt::format("{}x{}", film.resolution.x, film.resolution.y));
    identity.add("--seed", std::to_string(options.seed));
    identity.add("--observer", text_of(observed));
    identity.add("--white-balance", text_of(balance.x) + text_of(balance.y) + text_of(balance.z));
    identity.add("--passes, --spectral or --denoise", to_string(options.passes));
    return identity;
}

/// Keeps back time for starting the process, and for developing and writing each picture.
Clock::time_point deadline_for(Clock::time_point start, double seconds,
                               std::size_t pixels_to_write) {
    const double reserve = 0.04 + 1.5e-7 * static_cast<double>(pixels_to_write);
    return seconds_after(start, seconds - reserve);
}

void print_summary(const RenderResult& result, Clock::time_point start) {
    if (result.counts.discarded > 0) {
        warn(fmt::format("{} samples overflowed a float and were left out",
                         result.counts.discarded));
    }
    if (result.noise) fmt::print("relative noise {:.3g}\n", *result.noise);
    const image::Picture& picture = result.picture;
    fmt::print("{}x{}, {} samples per pixel in {:.2f} s: {:.2f} M paths/s, {:.2f} M rays/s\n",
               picture.size.x, picture.size.y, picture.samples_per_pixel, seconds_since(start),
               result.counts.paths / result.seconds / 1e6,
               result.counts.rays / result.seconds / 1e6);
}

Json figures_of(const RenderResult& result, Clock::time_point start) {
    Json figures = summary::figures_of(result.picture);
    figures.update({{"noise", result.noise ? Json(rounded(*result.noise)) : Json()},
                    {"seconds", rounded(seconds_since(start))},
                    {"tracing_seconds", rounded(result.seconds)},
                    {"paths", result.counts.paths},
                    {"rays", result.counts.rays}});
    return figures;
}

}  // namespace

model::Scene scene_to_render(const Arguments& arguments, const RenderRequest& request,
                             Delivery& delivery) {
    model::Scene scene = load_scene(arguments);
    if (request.resolution) scene.film.resolution = *request.resolution;
    stage(scene, arguments.has("frames") ? scene.animation.span : model::TimeSpan{});
    delivery.adjust(scene);
    scene.render.wants_labels = request.passes.needs_labels();
    return scene;
}

FrameJob::FrameJob(const Arguments& arguments, const RenderRequest& request,
                   const Delivery& delivery, const model::Scene& scene, Identity of_scene,
                   DecodedPictures* pictures)
    : arguments_(arguments),
      request_(request),
      delivery_(delivery),
      options_{.samples_per_pixel = samples_for(request, scene),
               .noise = request.noise,
               .seed = seed_for(request),
               .passes = delivery.with_needs(request.passes),
               .part = request.part},
      total_samples_(options_.samples_per_pixel),
      prepared_(scene, Purpose::picture, pictures),
      identity_(with_film(std::move(of_scene), scene.film, options_)),
      safekeeping_(with_checkpoint_of(request.frame, arguments), delivery.outputs(),
                   identity_of_checkpoint()) {
    warn_if_unlit(prepared_.scene().lights);
}

Identity FrameJob::identity_of_checkpoint() const {
    const auto [origin, size] = prepared_.frame().region;
    Identity identity = identity_;
    identity.add("--region or --overscan",
                 fmt::format("{}x{}+{}+{}", size.x, size.y, origin.x, origin.y));
    identity.add("--part", to_string(options_.part));
    identity.add("--spp of the parts",
                 options_.part.count > 1 ? std::to_string(total_samples_) : "");
    identity.add("the use of --noise", options_.noise || options_.passes.variance ? "halves" : "");
    return identity;
}

std::optional<image::Picture> FrameJob::finished_picture() const {
    const std::optional<std::filesystem::path> file = delivery_.finished_file();
    if (!file) return std::nullopt;
    image::Picture picture = delivery_.read_finished();
    const auto [origin, size] = prepared_.frame().region;
    const auto total = static_cast<int>(total_samples_);
    if (tags::value_of<std::string>(picture, tags::fingerprint) == identity_.fingerprint() &&
        tags::value_of<std::string>(picture, tags::part, "1/1") == to_string(options_.part) &&
        tags::value_of(picture, tags::total_samples, total) == total &&
        !picture.attributes.contains(tags::partial) && picture.samples_per_pixel > 0 &&
        picture.origin == origin && picture.size == size)
        return picture;
    throw InputError(whole_file(*file),
                     "the scene or an option has changed since this was rendered; to start afresh, "
                     "leave out --resume");
}

void FrameJob::choose_start() {
    const std::optional<StateFile>& checkpoint = safekeeping_.resumed();
    // A render from nothing was going to replace whatever picture is there.
    if (checkpoint && !checkpoint->notes.contains(earlier_note)) return;
    if (arguments_.has("resume")) earlier_ = finished_picture();
    if (earlier_ && options_.passes.bands && !earlier_->spectra) {
        if (static_cast<std::uint32_t>(earlier_->samples_per_pixel) > samples_of_part(options_)) {
            throw InputError(whole_file(*delivery_.finished_file()),
                             "its spectral file is gone; to start afresh, leave out --resume");
        }
        earlier_.reset();
    }
    const int samples = earlier_ ? earlier_->samples_per_pixel : 0;
    if (checkpoint && checkpoint->notes.at(earlier_note) != std::to_string(samples)) {
        warn("the checkpoint adds to a picture that is no longer there, so it is not used");
        safekeeping_.start_afresh();
    }
}

bool FrameJob::is_enough(const image::Picture& finished) const {
    const auto samples = static_cast<std::uint32_t>(finished.samples_per_pixel);
    return samples >= samples_of_part(options_) ||
           (options_.noise && tags::value_of(finished, tags::noise, infinity) <= *options_.noise);
}

RenderResult FrameJob::trace() {
    RenderOptions options = options_;
    std::map<std::string, std::string> notes;
    if (earlier_) {
        // The new samples must be independent of those that are there.
        const auto samples = static_cast<std::uint32_t>(earlier_->samples_per_pixel);
        options.seed ^= std::uint64_t{hash(samples, 1) | 1} << 32;
        options.samples_per_pixel = (samples_of_part(options) - samples) * options.part.count;
        notes[earlier_note] = std::to_string(samples);
        fmt::print(stderr, "balmer: adding to the {} samples that are there\n", samples);
    }
    if (request_.seconds) {
        const std::size_t pictures =
            delivery_.outputs().size() +
            pictures_worth_of(options.passes, prepared_.light_groups().size());
        options.deadline =
            deadline_for(request_.start, *request_.seconds - delivery_.extra_seconds(prepared_),
                         prepared_.frame().region.pixel_count() * pictures);
    }
    options.checkpoints = safekeeping_.checkpoints(std::move(notes));
    std::optional<ProgressBar> progress;
    options.on_progress = [&](double share) {
        (progress ? *progress : progress.emplace()).show(share);
    };
    return render(prepared_, options);
}

void FrameJob::complete(RenderResult& result) {
    image::Picture& picture = result.picture;
    if (earlier_) {
        image::undo_denoising(*earlier_);
        if (!image::have_same_layers(picture, *earlier_))
            throw InputError(whole_file(*delivery_.finished_file()), "some of its layers are gone");
        image::pool_samples(picture, *earlier_);
        earlier_.reset();
    }
    picture.attributes[tags::fingerprint] = identity_.fingerprint();
    picture.attributes[tags::piece_format] = tags::piece_format_version;
    if (result.noise) picture.attributes[tags::noise] = static_cast<float>(*result.noise);
    if (arguments_.has("part")) picture.attributes[tags::part] = to_string(options_.part);
    if (options_.part.count > 1)
        picture.attributes[tags::total_samples] = static_cast<int>(total_samples_);
}

void FrameJob::run() {
    choose_start();
    if (earlier_ && is_enough(*earlier_)) {
        fmt::print("{} is finished, with {} samples per pixel\n",
                   delivery_.finished_file()->string(), earlier_->samples_per_pixel);
        safekeeping_.deliver([&] { delivery_.deliver_again(*earlier_, prepared_); }, {}, 0);
        summary::add_frame(request_.frame, "skipped", summary::figures_of(*earlier_));
        return;
    }
    const SignalWatch signals;
    RenderResult result = trace();
    if (result.was_stopped) {
        if (SignalWatch::stopping_signal() == SIGINT) {
            complete(result);
            delivery_.deliver_partial(result.picture, prepared_);
        }
        summary::add_frame(request_.frame, "stopped", figures_of(result, request_.start));
        safekeeping_.report_stop();
    }
    safekeeping_.deliver(
        [&] {
            complete(result);
            delivery_.deliver(result.picture, prepared_);
        },
        result.save_checkpoint, result.counts.paths);
    summary::add_frame(request_.frame, "done", figures_of(result, request_.start));
    print_summary(result, request_.start);
}

}  // namespace balmer::cli
