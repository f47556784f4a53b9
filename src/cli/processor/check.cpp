// Ends the program with a message on a processor that is too old for it. This file alone is
// compiled for any x86-64. It calls no inline function, for which the linker might pick another
// file's copy.

#include <cstdio>
#include <string_view>

#include <unistd.h>

namespace {

void check_processor(int /*count*/, char** /*arguments*/, char** /*environment*/) {
    __builtin_cpu_init();
    bool is_too_old = false;
    const auto need = [&](const char* extension, bool is_there) {
        if (is_there) return;
        if (!is_too_old) std::fputs("balmer: error: this processor is too old: it lacks", stderr);
        std::fprintf(stderr, " %s", extension);
        is_too_old = true;
    };
#define NEED(extension) need(extension, __builtin_cpu_supports(extension) != 0);
    BALMER_EXTENSIONS
#undef NEED
    if (!is_too_old) return;
    constexpr bool is_native = std::string_view(BALMER_CPU) == "native";
    std::fprintf(stderr, ".\nThis copy is for %s. Build Balmer from its source on this machine.\n",
                 is_native ? "the machine that built it" : BALMER_CPU " processors");
    _exit(1);
}

// The loader runs this section before any static initialiser, those of libraries included.
[[gnu::used, gnu::section(".preinit_array")]] auto* const first_call = check_processor;

}  // namespace
