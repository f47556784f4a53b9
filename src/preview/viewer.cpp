#include "viewer.hpp"

#include <ranges>

#include <fmt/format.h>

#include "balmer/preview/camera_text.hpp"

#include "reloading.hpp"

namespace balmer::preview {
namespace {

void print_now(std::string_view text) {
    fmt::print("{}", text);
    std::fflush(stdout);
}

}  // namespace

Viewer::Viewer(const Options& options, Window& window, SubjectPointer subject)
    : options_(options), window_(window), live_(options, std::move(subject)) {
    window.open(Layout::window_for(live_.view().frame.region.size, window.room()));
    draw();
}

void Viewer::take(const Event& event) {
    is_damaged_ = true;
    match(
        event, [&](Closed) { is_closed_ = true; }, [](Damaged) {},
        [&](Typed typed) { type(typed.key); },
        [&](Pressed press) { drag_ = {press.place, press.place, press.is_secondary}; },
        [&](Released) {
            if (drag_ && !drag_->has_begun && !drag_->pans) focus_at(drag_->start);
            drag_.reset();
        },
        [&](Moved move) {
            pointer_ = move.place;
            drag_to(move.place);
        },
        [&](Left) { pointer_.reset(); }, [&](Scrolled wheel) { scroll(wheel); });
}

void Viewer::take(Reload reload) {
    if (!reload) {
        if (reload.error() != scene_error_)
            fmt::print(stderr, "balmer: error: {}\n", reload.error());
        scene_error_ = reload.error();
        is_damaged_ = true;
        return;
    }
    scene_error_.clear();
    live_.turn_to(*std::move(reload));
    fmt::print(stderr, "balmer: reloaded\n");
    say("reloaded");
}

void Viewer::type(char key) {
    constexpr double half_stop = 0.5;
    if (std::string_view("+=-0f").contains(key)) swatch_.reset();
    if (key == '+' || key == '=') darkroom_.brighten(half_stop);
    if (key == '-') darkroom_.brighten(-half_stop);
    if (key == '0') darkroom_.release();
    if (key == 'f') darkroom_.toggle_false_colour();
    if (key == ']') open_lens(std::numbers::sqrt2);
    if (key == '[') open_lens(1 / std::numbers::sqrt2);
    if (key == 'r') live_.go_home();
    if (key == 'm') shows_meter_ = !shows_meter_;
    if (key == 'l') wants_reading_ = shows_meter_ = true;
    if (key == 'c') print_camera();
    if (key == 's') ask_to_save();
    if (key == 'h' || key == '?') shows_help_ = !shows_help_;
    if (key == 'q') is_closed_ = true;
}

void Viewer::drag_to(Vec2i place) {
    constexpr int tremor = 3;
    constexpr double radians_per_pixel = radians(0.25);
    if (!drag_) return;
    const Vec2i whole = place - drag_->start;
    drag_->has_begun |= std::max(std::abs(whole.x), std::abs(whole.y)) > tremor;
    if (!drag_->has_begun) return;
    const Vec2d step = cast<double>(place - std::exchange(drag_->last, place));
    // What is at the pivot's depth stays under the pointer.
    const double pixel_width =
        std::sqrt(live_.view().camera.footprint(static_cast<float>(live_.orbit().reach())));
    live_.move([&](Orbit& orbit) {
        if (drag_->pans) return orbit.pan(step * (pixel_width / layout().scale()));
        orbit.turn(step * radians_per_pixel);
    });
    swatch_.reset();
}

void Viewer::scroll(const Scrolled& wheel) {
    if (wheel.notches == 0) return;
    const double factor = std::pow(0.9, wheel.notches);
    live_.move(
        [&](Orbit& orbit) { wheel.has_modifier ? orbit.zoom(factor) : orbit.dolly(factor); });
    swatch_.reset();
}

void Viewer::focus_at(Vec2i place) {
    const std::optional<Vec3d> point = layout().raster_at(place).and_then(
        [&](Vec2f raster) { return live_.subject().scene.point_at(live_.view(), raster); });
    if (!point) return say("nothing there to focus on");
    live_.adjust_lens([&](Orbit& orbit) { orbit.focus_on(*point); });
    say(fmt::format("focus {:.4g} m", live_.orbit().reach()));
}

void Viewer::open_lens(double factor) {
    live_.adjust_lens([&](Orbit& orbit) { orbit.open_lens(factor); });
    const double aperture = live_.orbit().aperture();
    say(aperture > 0 ? fmt::format("aperture {:.3g} m", aperture) : "pinhole");
}

void Viewer::aim_meter() {
    const bool is_wanted = pointer_ && shows_meter_ && !(drag_ && drag_->has_begun);
    const std::optional<Vec2f> raster = is_wanted ? layout().raster_at(*pointer_) : std::nullopt;
    live_.meter(raster.transform([&](Vec2f at) {
        return spot_round(cast<int>(Vec2f{std::floor(at.x), std::floor(at.y)}), live_.view().frame);
    }));
}

void Viewer::print_camera() {
    const std::string text = camera_text(live_.orbit(), live_.view());
    print_now(text);
    window_.copy_to_clipboard(text);
    say("printed the camera, and copied it");
}

void Viewer::print_reading() {
    const std::optional<PixelRegion>& spot = live_.spot();
    const std::optional<SpotReading>& reading = live_.reading();
    if (spot && !(reading && reading->is_final)) return;
    wants_reading_ = false;
    if (!spot || !reading) return say("point at the picture first");
    std::string text =
        fmt::format("# {}x{}+{}+{}: {}\nnm,W/(m² sr nm)\n", spot->size.x, spot->size.y,
                    spot->origin.x, spot->origin.y, figures_of(*reading));
    for (const auto [band, radiance] : std::views::enumerate(reading->radiance))
        text += fmt::format("{},{:.5g}\n", SpotReading::bands.centre_nm(band), radiance);
    print_now(text);
    say("printed the spectrum");
}

void Viewer::ask_to_save() {
    wants_save_ = true;
    say(live_.samples() > 0 ? "saving" : "saving after the first sample");
}

void Viewer::save() {
    wants_save_ = false;
    save_error_.clear();
    try {
        const std::vector<std::filesystem::path> files =
            live_.subject().save({live_.picture(), live_.orbit().camera(), darkroom_.gain()});
        const auto name_of = [](const std::filesystem::path& file) { return file.string(); };
        say(fmt::format("saved {}", fmt::join(files | std::views::transform(name_of), ", ")));
    } catch (const std::exception& error) {
        fmt::print(stderr, "balmer: error: {}\n", save_error_ = error.what());
        say("not saved");
    }
}

void Viewer::say(std::string note) {
    note_ = std::move(note);
    note_end_ = std::chrono::steady_clock::now() + std::chrono::seconds(5);
    is_damaged_ = true;
}

void Viewer::update() {
    aim_meter();
    const LiveView::News news = live_.update();
    if (news.of_picture) swatch_.reset();
    if (wants_reading_) print_reading();
    if (!note_.empty() && std::chrono::steady_clock::now() > note_end_) {
        note_.clear();
        save_error_.clear();
        is_damaged_ = true;
    }
    if (std::exchange(is_damaged_, false) || news.of_picture || news.of_reading) draw();
    if (wants_save_ && live_.samples() > 0) save();
}

std::string Viewer::progress() const {
    if (live_.is_sketch()) return "sketch";
    if (live_.samples() == 0) return "starting";
    const auto samples = static_cast<std::uint32_t>(live_.samples());
    if (samples >= options_.samples_per_pixel) return fmt::format("{} spp, done", samples);
    return fmt::format("{} spp", samples);
}

void Viewer::draw() {
    const Layout place = layout();
    if (!swatch_) {
        backdrop_.reset();
        swatch_ = live_.is_sketch()
                      ? sketcher_.draw(live_.subject().rasteriser, live_.view(), place.box().size)
                      : darkroom_.develop(live_.picture());
    }
    if (!backdrop_ || backdrop_->size() != window_.size())
        backdrop_.emplace(window_.size(), 0x202020).stretch(*swatch_, place.box());

    Canvas canvas = *backdrop_;
    if (live_.spot() && live_.reading() && pointer_) {
        const PixelRegion box = place.box_of(*live_.spot());
        canvas.outline(box, 0xFFFFFF);
        canvas.outline({box.origin - Vec2i{1, 1}, box.size + Vec2i{2, 2}}, 0);
        if (!shows_help_) draw_reading(canvas, *live_.reading(), *pointer_);
    }
    if (darkroom_.scale() && !live_.is_sketch()) draw_legend(canvas, *darkroom_.scale());
    const std::string& error = save_error_.empty() ? scene_error_ : save_error_;
    if (!error.empty()) draw_error(canvas, error);
    if (shows_help_) draw_help(canvas);
    const std::string state =
        fmt::format("{}    exposure {:.1f}{}    H for help", progress(), darkroom_.stops(),
                    darkroom_.is_automatic() ? " auto" : "");
    draw_status(canvas, note_, state);
    window_.show(canvas);

    const std::string title = fmt::format("{} ({}{}) - Balmer", options_.title, progress(),
                                          scene_error_.empty() ? "" : ", error");
    if (std::exchange(title_, title) != title) window_.set_title(title);
}

}  // namespace balmer::preview
