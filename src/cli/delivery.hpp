#pragma once

#include <filesystem>

#include "balmer/film/passes.hpp"
#include "balmer/image/denoiser.hpp"
#include "balmer/image/exr_options.hpp"
#include "balmer/prepare/prepared_scene.hpp"

#include "arguments.hpp"
#include "film_options.hpp"

namespace balmer::cli {

void add_delivery_options(boost::program_options::options_description& options);

/// All that `render` does to get a frame into its files. Whatever can be refused is refused before
/// rendering starts.
class Delivery {
public:
    Delivery(const Arguments& arguments, std::vector<std::filesystem::path> outputs);

    /// Applies the film's options, and notes what the header will need of the scene.
    void adjust(model::Scene& scene);

    /// Asks for the bands, and for the denoiser's guides.
    void add_needs(Passes& passes) const;

    /// An estimate of how long `deliver` takes beyond writing colour alone.
    double extra_seconds(const PreparedScene& prepared) const;

    /// One output's failure does not cost the others.
    void deliver(image::Picture& picture, const PreparedScene& prepared) const;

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
};

}  // namespace balmer::cli
