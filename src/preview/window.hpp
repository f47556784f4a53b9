#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include <boost/variant2/variant.hpp>

#include "canvas.hpp"

namespace balmer::preview {

// Places are in pixels from the window's top left.

struct Closed {};
/// The window must be drawn again, perhaps at another size.
struct Damaged {};
/// Letters are in lower case.
struct Typed {
    char key = 0;
};
struct Pressed {
    Vec2i place;
    /// Any button but the first, or the first with Shift.
    bool is_secondary = false;
};
struct Released {};
struct Moved {
    Vec2i place;
};
struct Left {};
struct Scrolled {
    /// Away from the user.
    double notches = 0;
    bool has_modifier = false;
};

using Event =
    boost::variant2::variant<Closed, Damaged, Typed, Pressed, Released, Moved, Left, Scrolled>;

/// All that the preview needs of a desktop. Only the thread that made it may use it.
class Window {
public:
    virtual ~Window() = default;

    /// The room that the desktop has for a window.
    virtual Vec2i room() const = 0;
    /// Comes before all that follows.
    virtual void open(Vec2i size) = 0;

    virtual Vec2i size() const = 0;
    /// Waits no longer than `patience` for the first.
    virtual std::vector<Event> events(std::chrono::milliseconds patience) = 0;
    virtual void show(const Canvas& canvas) = 0;
    virtual void set_title(const std::string& title) = 0;
    virtual void copy_to_clipboard(const std::string& text) = 0;
};

/// Throws `UsageError` if this build or this machine can have none.
std::unique_ptr<Window> make_window();

}  // namespace balmer::preview
