#include "integrator_options.hpp"

#include <utility>

#include <fmt/core.h>

#include "balmer/import/import.hpp"
#include "balmer/model/phong.hpp"

namespace balmer::cli {
namespace {

const std::array<std::string, 3> integrator_names{"path", "whitted", "raster"};

void refuse_what_needs_paths(const Arguments& arguments, Integrator integrator, bool is_phong) {
    const std::string reason = fmt::format(
        "needs --integrator path, and {} {}",
        arguments.has("integrator") ? "this is" : "this scene's default is", to_string(integrator));
    arguments.refuse({"time", "noise", "part", "resume", "checkpoint", "checkpoint-every",
                      "scene-hash", "passes", "spectral", "denoise"},
                     reason);
    // Only light that is traced as spectra has an observer.
    if (is_phong || integrator == Integrator::raster)
        arguments.refuse({"observer", "white-balance"}, reason);
    if (!is_phong) return;
    arguments.refuse({"color-space"}, reason);
    for (const std::string& assignment : arguments.texts("set")) {
        for (const char* key : {"lights", "film.exposure", "film.white_balance", "film.filter"}) {
            if (assignment.starts_with(key))
                throw UsageError(fmt::format("--set {} {}", key, reason));
        }
    }
}

}  // namespace

std::string to_string(Integrator integrator) {
    return integrator_names.at(std::to_underlying(integrator));
}

void add_integrator_options(boost::program_options::options_description& options) {
    options.add_options()  //
        ("integrator", one("NAME"),
         "path (default), whitted (default for course scenes), or raster for instant framing")    //
        ("max-depth", one("N"), "for whitted: reflections and refractions in a row; 0 for none")  //
        ("no-reflection", "for whitted: trace no mirrored rays")                                  //
        ("no-refraction", "for whitted: trace no refracted rays");
}

Integrator integrator_in(const Arguments& arguments) {
    const bool is_phong = import::has_phong_terms(arguments.file);
    Integrator integrator = is_phong ? Integrator::whitted : Integrator::path;
    if (const auto name = arguments.choice("integrator", integrator_names)) {
        integrator = static_cast<Integrator>(std::ranges::find(integrator_names, *name) -
                                             integrator_names.begin());
    }
    if (integrator != Integrator::whitted)
        arguments.refuse({"max-depth", "no-reflection", "no-refraction"},
                         "needs --integrator whitted");
    if (integrator != Integrator::path) refuse_what_needs_paths(arguments, integrator, is_phong);
    return integrator;
}

quick::Recursion recursion_in(const Arguments& arguments) {
    return {arguments.whole_number("max-depth", 0, model::deepest_recursion),
            !arguments.has("no-reflection"), !arguments.has("no-refraction")};
}

}  // namespace balmer::cli
