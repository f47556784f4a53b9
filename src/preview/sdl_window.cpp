#include <cctype>
#include <cstdlib>
#include <optional>

#include "sdl_library.hpp"
#include "window.hpp"

namespace balmer::preview {
namespace {

/// Letters come from keys, so that holding one does not repeat it. Signs come as text, since
/// keyboards have them in different places.
std::optional<Event> key_of(const SDL_KeyboardEvent& event) {
    const SDL_Keycode key = event.keysym.sym;
    if (event.repeat != 0) return std::nullopt;
    if (key >= SDLK_a && key <= SDLK_z) return Typed{static_cast<char>(key)};
    if (key == SDLK_F1) return Typed{'?'};
    return std::nullopt;
}

std::optional<Event> sign_of(const SDL_TextInputEvent& event) {
    if (std::isalpha(static_cast<unsigned char>(event.text[0])) != 0) return std::nullopt;
    return Typed{event.text[0]};
}

class SdlWindow final : public Window {
public:
    SdlWindow() {
        sdl_.SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        sdl_.SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
        sdl_.SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        // Left to itself, SDL falls back on a screen that nobody can see.
        sdl_.SDL_SetHint(SDL_HINT_VIDEODRIVER, "x11,wayland");
        if (!is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("SDL_VIDEODRIVER"))
            refuse("neither DISPLAY nor WAYLAND_DISPLAY is set");
        if (sdl_.SDL_Init(SDL_INIT_VIDEO) != 0)
            refuse(fmt::format("none answers ({})", sdl_.SDL_GetError()));
        // X11 takes pixels as they are, and starting OpenGL would delay the first picture.
        if (std::string_view(sdl_.SDL_GetCurrentVideoDriver()) == "x11")
            sdl_.SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    }
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow() override { sdl_.SDL_Quit(); }

    Vec2i room() const override {
        SDL_Rect bounds{};
        if (sdl_.SDL_GetDisplayUsableBounds(0, &bounds) != 0) fail();
        return {bounds.w, bounds.h};
    }

    void open(Vec2i size) override {
        window_ = sdl_.SDL_CreateWindow("Balmer", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                        size.x, size.y, SDL_WINDOW_RESIZABLE);
        if (window_ == nullptr) fail();
    }

    Vec2i size() const override {
        Vec2i size;
        sdl_.SDL_GetWindowSize(window_, &size.x, &size.y);
        return size;
    }

    std::vector<Event> events(std::chrono::milliseconds patience) override {
        std::vector<Event> events;
        SDL_Event event;
        for (int found = sdl_.SDL_WaitEventTimeout(&event, static_cast<int>(patience.count()));
             found != 0; found = sdl_.SDL_PollEvent(&event)) {
            if (const std::optional<Event> own = translated(event)) events.push_back(*own);
        }
        return events;
    }

    void show(const Canvas& canvas) override {
        SDL_Surface* surface = sdl_.SDL_GetWindowSurface(window_);
        if (surface == nullptr) fail();
        const Vec2i size = canvas.size();
        sdl_.SDL_ConvertPixels(std::min(size.x, surface->w), std::min(size.y, surface->h),
                               SDL_PIXELFORMAT_RGB888, canvas.pixels().data(), 4 * size.x,
                               surface->format->format, surface->pixels, surface->pitch);
        sdl_.SDL_UpdateWindowSurface(window_);
    }

    void set_title(const std::string& title) override {
        sdl_.SDL_SetWindowTitle(window_, title.c_str());
    }

    void copy_to_clipboard(const std::string& text) override {
        sdl_.SDL_SetClipboardText(text.c_str());
    }

private:
    static bool is_set(const char* variable) {
        const char* value = std::getenv(variable);
        return value != nullptr && *value != '\0';
    }

    [[noreturn]] static void refuse(std::string_view cause) {
        throw UsageError(fmt::format(
            "--preview needs a display, and {}. Leave it out to render to a file", cause));
    }

    [[noreturn]] void fail() const {
        throw std::runtime_error(fmt::format("the window failed: {}", sdl_.SDL_GetError()));
    }

    bool holds(int modifiers) const { return (sdl_.SDL_GetModState() & modifiers) != 0; }

    std::optional<Event> translated(const SDL_Event& event) const {
        switch (event.type) {
            case SDL_QUIT:
                return Closed{};
            case SDL_WINDOWEVENT:
                return event.window.event == SDL_WINDOWEVENT_LEAVE ? Event(Left{}) : Damaged{};
            case SDL_KEYDOWN:
                return key_of(event.key);
            case SDL_TEXTINPUT:
                return sign_of(event.text);
            case SDL_MOUSEBUTTONDOWN:
                return Pressed{{event.button.x, event.button.y},
                               event.button.button != SDL_BUTTON_LEFT || holds(KMOD_SHIFT)};
            case SDL_MOUSEBUTTONUP:
                return Released{};
            case SDL_MOUSEMOTION:
                return Moved{{event.motion.x, event.motion.y}};
            case SDL_MOUSEWHEEL:
                return Scrolled{event.wheel.preciseY, holds(KMOD_SHIFT | KMOD_CTRL)};
            default:
                return std::nullopt;
        }
    }

    SdlLibrary sdl_;
    SDL_Window* window_ = nullptr;
};

}  // namespace

std::unique_ptr<Window> make_window() { return std::make_unique<SdlWindow>(); }

}  // namespace balmer::preview
