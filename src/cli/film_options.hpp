#pragma once

#include "balmer/model/scene.hpp"

#include "arguments.hpp"

namespace balmer::cli {

void add_film_options(boost::program_options::options_description& options);

/// What the command line changes of a scene's film: the pixels it covers, and how it sees colour.
class FilmOptions {
public:
    explicit FilmOptions(const Arguments& arguments);

    /// The film must have its final resolution.
    void apply(model::Scene& scene) const;

private:
    struct Region {
        Vec2d origin, size;
    };

    static std::optional<Region> region_in(const Arguments& arguments);
    void apply_window(model::Scene& scene) const;

    std::optional<Region> region_;
    double overscan_;
    model::Observer observer_;
    std::optional<Transformd> white_balance_;
    /// Makes D65 neutral again for another observer.
    Transformd daylight_balance_;
};

}  // namespace balmer::cli
