#pragma once

#include "subject.hpp"
#include "tracing.hpp"
#include "worker.hpp"

namespace balmer::preview {

/// The scene as it is being looked at: the camera, and the picture and the reading that are traced
/// for it meanwhile.
class LiveView {
public:
    LiveView(const Options& options, SubjectPointer subject);

    const Subject& subject() const { return *subject_; }
    const Orbit& orbit() const { return orbit_; }
    const CameraView& view() const { return *view_; }

    /// The camera stays, unless the new edition has changed it.
    void turn_to(SubjectPointer subject);
    void go_home();
    /// Sketches stand in for the picture until the camera has rested for a moment.
    void move(const std::function<void(Orbit&)>& change);
    /// For what a sketch would not show. Without a lens, nothing is traced again.
    void adjust_lens(const std::function<void(Orbit&)>& change);
    void meter(const std::optional<PixelRegion>& spot);

    struct News {
        bool of_picture = false, of_reading = false;
    };
    /// Takes in what has been traced.
    News update();

    /// Whether nothing has been traced since the camera moved.
    bool is_sketch() const { return is_sketch_; }
    /// The latest, which may be coarse or of an earlier view. At first there is only a sketch.
    const image::Picture& picture() const { return picture_; }
    /// Zero unless the picture is whole and of this view.
    int samples() const { return is_current_ ? picture_.samples_per_pixel : 0; }
    const std::optional<PixelRegion>& spot() const { return spot_; }
    const std::optional<SpotReading>& reading() const { return reading_; }

private:
    void forget_view();
    void start_tracing();
    void start_meter();

    const Options& options_;
    SubjectPointer subject_;
    Orbit orbit_;
    std::shared_ptr<const CameraView> view_;
    bool is_steered_ = false, is_sketch_ = true, is_current_ = false;
    /// While the camera moves, when it will count as resting.
    std::optional<std::chrono::steady_clock::time_point> rest_;
    image::Picture picture_;
    std::optional<PixelRegion> spot_;
    std::optional<SpotReading> reading_;
    Worker<Traced> tracer_;
    Worker<SpotReading> meter_;
};

}  // namespace balmer::preview
