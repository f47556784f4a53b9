#include "balmer/support/error.hpp"

#include "window.hpp"

namespace balmer::preview {

std::unique_ptr<Window> make_window() {
    throw UsageError(
        "this Balmer was built without SDL2, so --preview has no window. Install libsdl2-dev, run "
        "`tools/meson configure build -Dpreview=enabled`, and build again");
}

}  // namespace balmer::preview
