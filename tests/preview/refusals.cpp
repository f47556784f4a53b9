#include "cli/shell.hpp"

using namespace balmer::test;

TEST_CASE("without a display, or without SDL2, --preview says so") {
    for (const char* variable : {"DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"})
        unsetenv(variable);
    Shell().check_fails("render ball.toml --preview", 2,
                        BALMER_HAS_WINDOW ? "needs a display" : "built without SDL2");
}

TEST_CASE("--preview refuses what it would ignore") {
    const Shell shell;
    for (const char* option : {"--time 5", "--part 1/2", "--resume", "--passes Z"})
        shell.check_fails(Text("render ball.toml --preview ") + option, 2, "with --preview");
    shell.check_fails("render ball.toml --preview --integrator whitted", 2, "traces paths");
    shell.check_fails("render ball.toml --preview --frames 1-3", 2, "one frame");
    shell.check_fails("render ball.toml --preview -o nowhere/a.png", 4, "nowhere/a.png");
}

TEST_CASE("the program does not load SDL2 when it starts") {
    const Scratch scratch;
    const Text command = fmt::format("ldd '{}' >'{}'", BALMER_PROGRAM, (scratch / "list").string());
    REQUIRE(std::system(command.c_str()) == 0);
    const Text libraries = balmer::read_file(scratch / "list");
    CHECK(contains(libraries, "libtbb"));
    CHECK(!contains(libraries, "SDL"));
}
