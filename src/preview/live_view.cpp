#include "live_view.hpp"

#include "balmer/image/develop.hpp"
#include "balmer/preview/camera_text.hpp"

namespace balmer::preview {
namespace {

/// One that only frames the objects follows their every change, which says nothing of the camera.
bool has_new_camera(const Subject& before, const Subject& now) {
    // With one film, and a pivot that no object has a say in, only the cameras can differ.
    const auto text_of = [&](const Subject& subject) {
        Orbit orbit = subject.home;
        orbit.pivot_at(orbit.pose().point({0, 0, orbit.camera().focus_distance}));
        return camera_text(orbit, now.view_of(orbit.camera()));
    };
    return now.home.camera().where.file != nullptr && text_of(before) != text_of(now);
}

}  // namespace

LiveView::LiveView(const Options& options, SubjectPointer subject)
    : options_(options), subject_(std::move(subject)), orbit_(subject_->home) {
    forget_view();
    // So that the first sketch has all of the cores.
    rest_ = std::chrono::steady_clock::now();
}

void LiveView::turn_to(SubjectPointer subject) {
    const SubjectPointer before = std::exchange(subject_, std::move(subject));
    // A camera in motion belongs to the edition that it was prepared with.
    if (!is_steered_ || orbit_.camera().world_from_camera.moves() ||
        has_new_camera(*before, *subject_))
        return go_home();
    forget_view();
    start_tracing();
}

void LiveView::go_home() {
    orbit_ = subject_->home;
    is_steered_ = false;
    forget_view();
    start_tracing();
}

void LiveView::move(const std::function<void(Orbit&)>& change) {
    constexpr std::chrono::milliseconds moment{150};
    change(orbit_);
    is_steered_ = is_sketch_ = true;
    forget_view();
    rest_ = std::chrono::steady_clock::now() + moment;
}

void LiveView::adjust_lens(const std::function<void(Orbit&)>& change) {
    const bool had_lens = orbit_.aperture() > 0;
    change(orbit_);
    is_steered_ = true;
    if (!had_lens && orbit_.aperture() == 0) return;
    forget_view();
    start_tracing();
}

void LiveView::meter(const std::optional<PixelRegion>& spot) {
    if (spot && spot_ ? spot->origin == spot_->origin : !spot && !spot_) return;
    spot_ = spot;
    if (!rest_) start_meter();
}

LiveView::News LiveView::update() {
    if (rest_ && std::chrono::steady_clock::now() >= *rest_) start_tracing();
    News news;
    if (std::optional<Traced> traced = tracer_.take()) {
        picture_ = std::move(traced->picture);
        image::record_white_balance(picture_, subject_->film.white_balance);
        is_current_ = !traced->is_coarse;
        is_sketch_ = false;
        news.of_picture = true;
    }
    if (std::optional<SpotReading> reading = meter_.take()) {
        reading_ = std::move(reading);
        news.of_reading = true;
    }
    return news;
}

void LiveView::forget_view() {
    tracer_.stop();
    meter_.stop();
    is_current_ = false;
    reading_.reset();
    view_ = std::make_shared<const CameraView>(subject_->view_of(orbit_.camera()));
}

void LiveView::start_tracing() {
    rest_.reset();
    tracer_.start([&options = options_, subject = subject_, view = view_](const auto& post) {
        trace_picture(
            subject->scene, *view,
            {.seed = options.seed, .has_albedo_and_normal = options.has_albedo_and_normal},
            options.samples_per_pixel, post);
    });
    start_meter();
}

void LiveView::start_meter() {
    // The last reading stays for the moment that the next takes, or the panel would flicker.
    if (reading_) reading_->is_final = false;
    if (!spot_) {
        reading_.reset();
        return meter_.stop();
    }
    meter_.start([subject = subject_, view = view_, spot = *spot_](const auto& post) {
        measure_spot(subject->scene, *view, spot, post);
    });
}

}  // namespace balmer::preview
