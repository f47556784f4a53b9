#include "delivery.hpp"

#include <cmath>
#include <numeric>

#include <fmt/format.h>

#include "balmer/image/develop.hpp"
#include "balmer/image/tone_map.hpp"
#include "balmer/prepare/camera_tags.hpp"
#include "balmer/spectrum/visible_table.hpp"
#include "balmer/support/files.hpp"

#include "messages.hpp"
#include "output_names.hpp"
#include "picture_options.hpp"
#include "safekeeping.hpp"
#include "tags.hpp"

namespace balmer::cli {
namespace {

Vec2d spectral_range_in(const Arguments& arguments) {
    const std::string text = arguments.text("spectral-range").value_or("380-780");
    const std::size_t dash = std::min(text.find('-'), text.size());
    const Vec2d range{parse_real_number(text.substr(0, dash)).value_or(0),
                      parse_real_number(text.substr(std::min(dash + 1, text.size()))).value_or(0)};
    if (range.x >= visible_from_nm && range.x < range.y && range.y <= visible_to_nm) return range;
    throw UsageError(
        fmt::format("--spectral-range takes two rising wavelengths from {} to {} nm, "
                    "such as 400-700, not \"{}\"",
                    visible_from_nm, visible_to_nm, text));
}

std::optional<image::BandRequest> bands_in(const Arguments& arguments) {
    if (!arguments.has("spectral")) {
        arguments.refuse({"spectral-range", "spectral-width", "spectral-lights"},
                         "needs --spectral");
        return std::nullopt;
    }
    const Vec2d range = spectral_range_in(arguments);
    const double width_nm = arguments.number("spectral-width", 0.5, 100).value_or(10);
    const double steps = (range.y - range.x) / width_nm;
    if (steps < 0.5 || std::abs(steps - std::round(steps)) > 1e-6) {
        throw UsageError(
            fmt::format("--spectral-range gives the first and last band's centres, but "
                        "{:g} and {:g} are not a whole number of {:g} nm widths apart",
                        range.x, range.y, width_nm));
    }
    return image::BandRequest{{range.x, width_nm, static_cast<int>(std::lround(steps)) + 1},
                              arguments.has("spectral-lights")};
}

/// 23.976, 29.97 and their like stand for a whole rate over 1.001.
image::Ratio exact_rate(double frames_per_second) {
    const auto whole = static_cast<int>(std::lround(frames_per_second));
    if (whole >= 24 && std::abs(frames_per_second - whole / 1.001) < 0.005)
        return {1000 * whole, 1001};
    const auto thousandths = static_cast<int>(std::lround(frames_per_second * 1000));
    const int common = std::gcd(thousandths, 1000);
    return {thousandths / common, static_cast<unsigned>(1000 / common)};
}

/// No frames are dropped, and frame 0 is midnight.
image::TimeCode time_code_of(int frame, int rate) {
    const int day = 24 * 60 * 60 * rate;
    int rest = (frame % day + day) % day;
    image::TimeCode code;
    unsigned shift = 0;
    for (const int base : {rate, 60, 60, 24}) {
        const auto count = static_cast<std::uint32_t>(rest % base);
        code.time_and_flags |= (count / 10 * 16 + count % 10) << shift;
        rest /= base;
        shift += 8;
    }
    return code;
}

std::map<std::string, image::Attribute> frame_tags(int frame, double frames_per_second) {
    constexpr int fastest_time_code = 30;
    std::map<std::string, image::Attribute> header{
        {"balmer/frame", frame}, {"framesPerSecond", exact_rate(frames_per_second)}};
    const auto rate = static_cast<int>(std::ceil(frames_per_second));
    if (rate <= fastest_time_code) header["timeCode"] = time_code_of(frame, rate);
    return header;
}

}  // namespace

void add_delivery_options(boost::program_options::options_description& options) {
    add_film_options(options);
    add_picture_options(options);
    options.add_options()                                                               //
        ("spectral", one("FILE.exr"), "also write spectral radiance, in W/(m² sr nm)")  //
        ("spectral-range", one("NM-NM"),
         "the centres of its first and last bands (default: 380-780)")      //
        ("spectral-width", one("NM"), "the width of a band (default: 10)")  //
        ("spectral-lights", "write bands for each light group too, for `develop --lamp`");
}

Delivery::Delivery(const Arguments& arguments, const RenderRequest& request)
    : arguments_(arguments),
      bands_(bands_in(arguments)),
      exr_(exr_options_in(arguments)),
      film_options_(arguments) {
    turn_to(request);
    // A part stays exact, and its header asks `merge` for the rest.
    if (arguments.has("part")) {
        exr_ = {};
    } else if (arguments.has("denoise")) {
        denoiser_.emplace();
    }
}

void Delivery::turn_to(const RenderRequest& request) {
    frame_ = request.frame;
    outputs_ = request.outputs;
    spectral_file_ = request.spectral_file;
    for (const std::filesystem::path& output : outputs_) image::check_writable_picture(output);
    if (spectral_file_) {
        if (!is_exr(*spectral_file_)) throw UsageError("--spectral takes a name that ends in .exr");
        check_writable(*spectral_file_);
        for (const std::filesystem::path& output : outputs_) {
            if (is_same_file(output, *spectral_file_))
                throw UsageError(
                    fmt::format("--spectral needs a file of its own, and {} is the picture's",
                                output.string()));
        }
    }
}

void Delivery::adjust(model::Scene& scene) {
    film_options_.apply(scene);
    film_ = scene.film;
    frames_per_second_ = scene.animation.frames_per_second;
}

Passes Delivery::with_needs(Passes passes) const {
    passes.bands = bands_;
    if (arguments_.has("denoise")) passes.albedo = passes.normal = true;
    return passes;
}

double Delivery::extra_seconds(const PreparedScene& prepared) const {
    const std::size_t pixels = prepared.frame().region.pixel_count();
    double seconds = denoiser_ ? 1.2 * denoiser_->seconds_for(pixels) : 0;
    if (bands_) {
        constexpr double seconds_per_value = 2.5e-8;
        const std::size_t sets = 1 + (bands_->per_light_group ? prepared.light_groups().size() : 0);
        seconds += seconds_per_value * static_cast<double>(pixels * sets * bands_->layout.count);
    }
    return seconds;
}

/// Nothing here depends on the clock or the machine, so equal renders give equal files.
void Delivery::describe(image::Picture& picture, const PreparedScene& prepared) const {
    std::map<std::string, image::Attribute>& header = picture.attributes;
    header.merge(camera_tags(prepared));
    header["software"] = std::string("Balmer " BALMER_VERSION);
    header["balmer/scene"] = arguments_.file;
    header["balmer/seed"] = arguments_.text("seed").value_or("0");
    header["balmer/observer"] = arguments_.text("observer").value_or("1931");
    if (arguments_.has("set"))
        header["balmer/set"] = fmt::format("{}", fmt::join(arguments_.texts("set"), "\n"));
    header[tags::finish] = finishing_words(arguments_);
    if (frame_) header.merge(frame_tags(*frame_, frames_per_second_));
    if (held_exposure_)
        header[image::held_exposure_attribute] = static_cast<float>(*held_exposure_);
    // A whiteLuminance of 1 does not tell an exposure of 0 from none.
    if (picture.white_luminance == 1) header[image::held_exposure_attribute] = 1.0F;
    image::record_white_balance(picture, film_.white_balance);
    if (!picture.spectra) return;
    picture.spectra->response.resize(visible_nm_count);
    for (int i = 0; i < visible_nm_count; ++i)
        picture.spectra->response[i] =
            cast<float>(model::pixel_response(film_, visible_from_nm + i));
}

void Delivery::deliver(image::Picture& picture, const PreparedScene& prepared) const {
    describe(picture, prepared);
    std::exception_ptr failure;
    const auto attempt = [&](const auto& step) {
        try {
            step();
        } catch (const std::exception&) {
            failure = std::current_exception();
        }
    };
    // Before denoising, so that the file's colours are those of its bands.
    if (spectral_file_) {
        image::ExrOptions spectral = exr_;
        spectral.is_spectral = true;
        attempt([&] { write_and_report(picture, *spectral_file_, spectral); });
        picture.spectra.reset();
    }
    if (denoiser_) attempt([&] { denoiser_->denoise(picture); });
    for (const std::filesystem::path& output : outputs_)
        attempt([&] { write_and_report(picture, output, exr_); });
    if (failure) std::rethrow_exception(failure);
    remove_partials_of(outputs_);
}

void Delivery::deliver_partial(image::Picture& picture, const PreparedScene& prepared) const {
    picture.spectra.reset();
    picture.attributes[tags::partial] = 1;
    describe(picture, prepared);
    for (const std::filesystem::path& output : outputs_) {
        try {
            write_and_report(picture, partial_name_of(output), exr_);
        } catch (const OutputError& error) {
            warn(error.what());
        }
    }
}

std::optional<std::filesystem::path> Delivery::finished_file() const {
    const auto file = std::ranges::find_if(outputs_, is_exr);
    if (file == outputs_.end() || !exists(*file)) return std::nullopt;
    return *file;
}

image::Picture Delivery::read_finished() const {
    image::Picture picture = image::read_picture(finished_file().value());
    if (!spectral_file_ || !exists(*spectral_file_)) return picture;
    image::Picture spectral = image::read_picture(*spectral_file_);
    if (spectral.samples_per_pixel != picture.samples_per_pixel || spectral.size != picture.size ||
        tags::value_of<std::string>(spectral, tags::fingerprint) !=
            tags::value_of<std::string>(picture, tags::fingerprint)) {
        throw InputError(
            whole_file(*spectral_file_),
            "this is not of the same render as the picture; to start afresh, leave out --resume");
    }
    picture.spectra = std::move(spectral.spectra);
    return picture;
}

void Delivery::deliver_again(image::Picture& finished, const PreparedScene& prepared) const {
    if (tags::value_of<std::string>(finished, tags::finish) != finishing_words(arguments_)) {
        image::undo_denoising(finished);
        return deliver(finished, prepared);
    }
    for (const std::filesystem::path& output : outputs_) {
        if (output != finished_file()) write_and_report(finished, output, exr_);
    }
}

}  // namespace balmer::cli
