#pragma once

#include <filesystem>

#include "balmer/film/passes.hpp"
#include "balmer/image/denoiser.hpp"
#include "balmer/image/exr_options.hpp"
#include "balmer/prepare/prepared_scene.hpp"

#include "arguments.hpp"
#include "film_options.hpp"
#include "render_request.hpp"

namespace balmer::cli {

void add_delivery_options(boost::program_options::options_description& options);

/// All that `render` does to get a frame into its files. Whatever can be refused is refused before
/// rendering starts.
class Delivery {
public:
    Delivery(const Arguments& arguments, const RenderRequest& request);

    /// Takes the files of another frame.
    void turn_to(const RenderRequest& request);

    std::span<const std::filesystem::path> outputs() const { return outputs_; }

    /// Applies the film's options, and notes what the header will need of the scene.
    void adjust(model::Scene& scene);

    /// For pictures for display, in place of each one's own automatic exposure.
    void hold_exposure(std::optional<double> gain) { held_exposure_ = gain; }

    /// Asks for the bands, and for the denoiser's guides.
    Passes with_needs(Passes passes) const;

    /// An estimate of how long `deliver` takes beyond writing colour alone.
    double extra_seconds(const PreparedScene& prepared) const;

    /// One output's failure does not cost the others.
    void deliver(image::Picture& picture, const PreparedScene& prepared) const;

    /// Writes what a stopped render has, as NAME.partial.exr and so on. `deliver` removes those.
    void deliver_partial(image::Picture& picture, const PreparedScene& prepared) const;

    /// The first EXR, if it is there. It is read with the spectral file, if that is there.
    std::optional<std::filesystem::path> finished_file() const;
    image::Picture read_finished() const;
    /// Writes the other outputs from that file, and the file too if it is to be finished otherwise.
    void deliver_again(image::Picture& finished, const PreparedScene& prepared) const;

private:
    void describe(image::Picture& picture, const PreparedScene& prepared) const;

    const Arguments& arguments_;
    std::vector<std::filesystem::path> outputs_;
    std::optional<std::filesystem::path> spectral_file_;
    std::optional<image::BandRequest> bands_;
    image::ExrOptions exr_;
    FilmOptions film_options_;
    std::optional<image::Denoiser> denoiser_;
    model::Film film_;
    std::optional<int> frame_;
    double frames_per_second_ = 24;
    std::optional<double> held_exposure_;
};

}  // namespace balmer::cli
