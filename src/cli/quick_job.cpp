#include "quick_job.hpp"

#include <ranges>

#include <fmt/core.h>

#include "balmer/model/phong.hpp"
#include "balmer/prepare/scene_traits.hpp"
#include "balmer/support/progress.hpp"

#include "messages.hpp"
#include "summary.hpp"

namespace balmer::cli {
namespace {

/// A physical scene's own count is meant for paths, and would make the look slow.
std::uint32_t quick_samples_for(const RenderRequest& request, const model::Scene& scene) {
    if (request.samples) return *request.samples;
    return scene.phong ? scene.render.samples_per_pixel.value_or(scene.phong->samples_per_pixel)
                       : 1;
}

bool only_tints_glass(const model::Scene& model, const Scene& scene, std::uint32_t medium) {
    const auto* scattering = get_if<model::ConstantSpectrum>(&model.media[medium].scattering);
    return scattering != nullptr && scattering->value == 0 &&
           std::ranges::any_of(scene.solids, [&](const Solid& solid) {
               return solid.ior && solid.medium.index == medium;
           });
}

void warn_of_omissions(const model::Scene& model, const PreparedScene& prepared) {
    const Scene& scene = prepared.scene();
    const auto is_kept = [&](std::uint32_t i) { return only_tints_glass(model, scene, i); };
    if (!std::ranges::all_of(std::views::iota(0UZ, model.media.size()), is_kept))
        warn("whitted leaves out the scene's media, except for what glass absorbs");
    if (fluoresces(scene)) warn("whitted leaves out the glow of dyes");
    if (prepared.phong() == nullptr) warn_if_unlit(scene.lights);
}

}  // namespace

void take_quick_look(const RenderRequest& request, const Delivery& delivery,
                     const model::Scene& scene, DecodedPictures* pictures) {
    const PreparedScene prepared(scene, Purpose::picture, pictures);
    const bool is_traced = request.integrator == Integrator::whitted;
    if (is_traced) warn_of_omissions(scene, prepared);
    const Clock::time_point start = Clock::now();
    quick::Look look = [&] {
        ProgressBar progress;
        const quick::LookOptions options{quick_samples_for(request, scene), request.seed,
                                         request.recursion,
                                         [&](double share) { progress.show(share); }};
        return (is_traced ? quick::render_whitted : quick::render_raster)(prepared, options);
    }();
    const double tracing_seconds = seconds_since(start);

    image::Picture& picture = look.picture;
    picture.attributes["balmer/integrator"] = to_string(request.integrator);
    delivery.deliver(picture, prepared);
    Json figures = summary::figures_of(picture);
    figures.update({{"integrator", to_string(request.integrator)},
                    {"seconds", rounded(seconds_since(request.start))},
                    {"tracing_seconds", rounded(tracing_seconds)},
                    {"rays", look.rays}});
    summary::add_frame(request.frame, "done", figures);
    fmt::print("{}x{}, {} with {} sample{} per pixel in {:.2f} s\n", picture.size.x, picture.size.y,
               to_string(request.integrator), picture.samples_per_pixel,
               picture.samples_per_pixel == 1 ? "" : "s", seconds_since(request.start));
}

}  // namespace balmer::cli
