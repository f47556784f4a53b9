#pragma once

#include "darkroom.hpp"
#include "layout.hpp"
#include "live_view.hpp"
#include "reloading.hpp"
#include "sketcher.hpp"
#include "window.hpp"

namespace balmer::preview {

/// Acts on a window's events, and draws it.
class Viewer {
public:
    /// Opens the window, with a sketch in it.
    Viewer(const Options& options, Window& window, SubjectPointer subject);

    /// It has been closed, and owes no picture.
    bool is_done() const { return is_closed_ && !wants_save_; }
    bool has_traced() const { return !live_.picture().pixels.empty(); }

    void take(const Event& event);
    void take(Reload reload);
    /// Takes in what has been traced, and draws if anything has changed.
    void update();

private:
    struct Drag {
        Vec2i start, last;
        bool pans = false;
        /// Until then it may be a click.
        bool has_begun = false;
    };

    Layout layout() const { return {live_.view().frame.region, window_.size()}; }
    void type(char key);
    void drag_to(Vec2i place);
    void scroll(const Scrolled& wheel);
    void focus_at(Vec2i place);
    void open_lens(double factor);
    void aim_meter();
    void print_camera();
    void print_reading();
    void ask_to_save();
    void save();
    void say(std::string note);
    std::string progress() const;
    void draw();

    const Options& options_;
    Window& window_;
    LiveView live_;
    Darkroom darkroom_;
    Sketcher sketcher_;
    /// The picture, and it alone in the window. Each is empty until it is made again.
    std::optional<Swatch> swatch_;
    std::optional<Canvas> backdrop_;
    std::optional<Vec2i> pointer_;
    std::optional<Drag> drag_;
    std::string title_, note_, scene_error_, save_error_;
    std::chrono::steady_clock::time_point note_end_;
    bool shows_help_ = false, shows_meter_ = true;
    /// These wait until there is something whole to give.
    bool wants_save_ = false, wants_reading_ = false;
    bool is_damaged_ = true, is_closed_ = false;
};

}  // namespace balmer::preview
