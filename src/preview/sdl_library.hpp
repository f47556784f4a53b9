#pragma once

#include <SDL.h>
#include <dlfcn.h>
#include <fmt/core.h>

#include "balmer/support/error.hpp"

namespace balmer::preview {

/// SDL2 is loaded on demand: linked, it and the libraries that it needs would slow every command.
class SdlLibrary {
    static void* open_library() {
        void* library = dlopen("libSDL2-2.0.so.0", RTLD_LAZY | RTLD_LOCAL);
        if (library != nullptr) return library;
        throw UsageError(
            fmt::format("--preview needs SDL2, such as Debian's libsdl2-2.0-0: {}", dlerror()));
    }

    template <class Function>
    Function* find(const char* name) const {
        if (void* address = dlsym(library_, name)) return reinterpret_cast<Function*>(address);
        throw UsageError(fmt::format("--preview needs a later SDL2, which has {}", name));
    }

    void* library_ = open_library();

public:
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name that is being declared.
#define BALMER_SDL_FUNCTION(name) decltype(::name)* name = find<decltype(::name)>(#name)
    BALMER_SDL_FUNCTION(SDL_ConvertPixels);
    BALMER_SDL_FUNCTION(SDL_CreateWindow);
    BALMER_SDL_FUNCTION(SDL_GetCurrentVideoDriver);
    BALMER_SDL_FUNCTION(SDL_GetDisplayUsableBounds);
    BALMER_SDL_FUNCTION(SDL_GetError);
    BALMER_SDL_FUNCTION(SDL_GetModState);
    BALMER_SDL_FUNCTION(SDL_GetWindowSize);
    BALMER_SDL_FUNCTION(SDL_GetWindowSurface);
    BALMER_SDL_FUNCTION(SDL_Init);
    BALMER_SDL_FUNCTION(SDL_PollEvent);
    BALMER_SDL_FUNCTION(SDL_Quit);
    BALMER_SDL_FUNCTION(SDL_SetClipboardText);
    BALMER_SDL_FUNCTION(SDL_SetHint);
    BALMER_SDL_FUNCTION(SDL_SetWindowTitle);
    BALMER_SDL_FUNCTION(SDL_UpdateWindowSurface);
    BALMER_SDL_FUNCTION(SDL_WaitEventTimeout);
#undef BALMER_SDL_FUNCTION
};

}  // namespace balmer::preview
