#include "film_options.hpp"

#include <fmt/core.h>

#include "balmer/import/spectrum_file.hpp"
#include "balmer/model/white_balance.hpp"
#include "balmer/study/observers.hpp"

#include "picture_options.hpp"

namespace balmer::cli {
namespace {

/// The columns may be in any order: red is the one of the longest waves.
study::Sensitivities read_sensitivities(const std::string& file) {
    const std::vector<import::SpectrumFile> columns =
        import::read_all_spectra(file, {.use = import::SpectrumUse::other});
    if (columns.size() != 3) {
        throw InputError(whole_file(file),
                         fmt::format("a camera needs three columns beside the "
                                     "wavelengths, for red, green and blue; this has {}",
                                     columns.size()));
    }
    std::array<std::pair<double, model::Spectrum>, 3> curves;
    for (std::size_t i = 0; i < curves.size(); ++i) {
        const model::Spectrum curve = columns[i].spectrum;
        const Vec3d xyz = model::emission_xyz(curve);
        if (!(xyz.y > 0)) {
            throw InputError(
                whole_file(file),
                fmt::format("column {} has no sensitivity to visible light", columns[i].column));
        }
        curves[i] = {(xyz.z - xyz.x) / (xyz.x + xyz.y + xyz.z), curve};
    }
    std::ranges::sort(curves, {}, &std::pair<double, model::Spectrum>::first);
    return {curves[0].second, curves[1].second, curves[2].second};
}

model::Observer observer_in(const Arguments& arguments, bool is_raw) {
    const std::string name = arguments.text("observer").value_or("1931");
    const bool is_camera = name != "1931" && name != "1964";
    if (is_camera && !std::filesystem::path(name).has_extension()) {
        throw UsageError(fmt::format(
            "--observer takes 1931, 1964, or a file of a camera's sensitivities, not \"{}\"",
            name));
    }
    if (is_raw && !is_camera)
        throw UsageError("--color-space raw needs --observer with a camera's file");
    if (!is_camera) return name == "1964" ? study::cie_1964_observer() : model::Observer{};
    const study::Sensitivities camera = read_sensitivities(name);
    if (is_raw) return study::raw_camera(camera);
    if (auto calibrated = study::calibrated_camera(camera)) return *std::move(calibrated);
    throw InputError(whole_file(name), "the three curves are too alike to tell colours apart");
}

}  // namespace

void add_film_options(boost::program_options::options_description& options) {
    options.add_options()                                                                     //
        ("region", one("WxH+X+Y"), "render only these pixels, counted from the top left")     //
        ("overscan", one("PIXELS"), "render this far beyond the frame's edges, for an .exr")  //
        ("observer", one("1931|1964|FILE"),
         "the CIE's 2° (default) or 10° observer, or a camera's three measured sensitivities");
}

FilmOptions::FilmOptions(const Arguments& arguments)
    : region_(region_in(arguments)),
      overscan_(static_cast<double>(arguments.whole_number("overscan", 0, 4096).value_or(0))) {
    const std::string_view space = exr_options_in(arguments).space.name;
    observer_ = observer_in(arguments, space == "raw");
    white_balance_ = white_balance_in(arguments, observer_);
    if (space == "raw") {
        if (white_balance_) throw UsageError("--color-space raw has no white balance");
        white_balance_ = Transformd{};
    } else if (!observer_.empty() && space != "xyz") {
        const Vec3d daylight = model::observed_xyz(observer_, model::RgbSpectrum{});
        daylight_balance_ = adaptation(daylight / daylight.y, xyz_of_chromaticity(rec709.white));
    }
}

std::optional<FilmOptions::Region> FilmOptions::region_in(const Arguments& arguments) {
    const std::optional<std::string> text = arguments.text("region");
    if (!text) return std::nullopt;
    std::string_view rest = *text;
    const auto take = [&](std::string_view ends) {
        const std::size_t end = std::min(rest.find_first_of(ends), rest.size());
        const std::optional<std::uint64_t> number = parse_whole_number(rest.substr(0, end));
        if (!number || (end == rest.size()) != ends.empty()) {
            throw UsageError(fmt::format(
                "--region takes a size and a corner, such as 640x360+100+50, not \"{}\"", *text));
        }
        rest.remove_prefix(std::min(end + 1, rest.size()));
        return static_cast<double>(*number);
    };
    const Vec2d size{take("xX"), take("+")};
    return Region{{take("+"), take("")}, size};
}

void FilmOptions::apply_window(model::Scene& scene) const {
    model::Rectangle& crop = scene.film.crop;
    const Vec2d frame = cast<double>(scene.film.resolution);
    const auto share_of = [&](Vec2d pixels) {
        return Vec2d{pixels.x / frame.x, pixels.y / frame.y};
    };
    if (region_) {
        const Vec2d end = region_->origin + region_->size;
        if (region_->size.x * region_->size.y == 0 || end.x > frame.x || end.y > frame.y) {
            throw UsageError(fmt::format(
                "--region must hold pixels, and lie within the frame of {}x{}", frame.x, frame.y));
        }
        crop = {share_of(region_->origin), share_of(end)};
    }
    if (overscan_ == 0) return;
    if (scene.camera && holds_alternative<model::Panorama>(scene.camera->projection))
        throw UsageError("--overscan has nothing to add to a panorama, whose edges meet");
    const Vec2d whole = frame + Vec2d{overscan_, overscan_} * 2;
    if (std::max(whole.x, whole.y) > model::longest_frame_side ||
        whole.x * whole.y > model::most_pixels) {
        throw UsageError(fmt::format(
            "with --overscan too, a picture is limited to {} pixels a side and {} in all",
            model::longest_frame_side, model::most_pixels));
    }
    // Only at the frame's edges, so that regions which tile the frame also tile the overscan.
    const Vec2d margin = share_of({overscan_, overscan_});
    if (crop.lower.x <= 0) crop.lower.x = -margin.x;
    if (crop.lower.y <= 0) crop.lower.y = -margin.y;
    if (crop.upper.x >= 1) crop.upper.x = 1 + margin.x;
    if (crop.upper.y >= 1) crop.upper.y = 1 + margin.y;
}

void FilmOptions::apply(model::Scene& scene) const {
    apply_window(scene);
    scene.film.observer = observer_;
    scene.film.white_balance =
        white_balance_.value_or(scene.film.white_balance * daylight_balance_);
}

}  // namespace balmer::cli
