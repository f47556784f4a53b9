#include <nlohmann/json.hpp>
#include <sched.h>
#include <sys/stat.h>

#include "running.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

nlohmann::json summary_in(const Shell& shell) {
    return nlohmann::json::parse(read_file(shell / "s.json"));
}

}  // namespace

TEST_CASE("a summary lists frames, outputs and warnings") {
    const Shell shell;
    shell.write("f2.exr", "");
    auto json = nlohmann::json::parse(shell.output_of(
        "render ball.toml --spp 4 --frames 1-2 -o f#.exr --skip-existing --threads 3 --summary -"));
    CHECK(json["status"] == "done");
    CHECK(json["threads"] == 3);
    CHECK(json["outputs"] == nlohmann::json{"f1.exr"});
    CHECK(json["frames"][0]["samples"] == 4);
    CHECK(json["frames"][0]["paths"] >= 4 * 12 * 8);
    CHECK(json["frames"][1]["frame"] == 2);
    CHECK(json["frames"][1]["status"] == "skipped");

    shell.output_of("merge f1.exr -o m.exr --summary s.json");
    CHECK(summary_in(shell)["frames"][0]["width"] == 12);
    shell.output_of(
        "render ball.toml --spp 1 --half --set lights.0.luminance=1e9 --summary=s.json");
    CHECK(contains(summary_in(shell)["warnings"].dump(), "too large for a half"));
    shell.write(
        "study.toml",
        Text(ball_scene) + "[[sensors]]\nname = \"a\"\ntype = \"points\"\npoints = [[2, 0, 1]]\n");
    shell.output_of("measure study.toml --noise 0.1 --csv a.csv --summary s.json");
    CHECK(summary_in(shell)["study"]["noise"] <= 0.1);
    CHECK(summary_in(shell)["outputs"][0] == "a.csv");
}

TEST_CASE("a summary says why a command failed") {
    const Shell shell;
    for (const auto& [call, status] : std::map<Text, int>{{"render ball.toml --bogus", 2},
                                                          {"measure bogus.toml", 3},
                                                          {"render ball.toml -o bogus/a.exr", 4}}) {
        CHECK(shell.run(call + " --summary s.json").status == status);
        CHECK(summary_in(shell)["status"] == "failed");
        CHECK(summary_in(shell)["exit_status"] == status);
        CHECK(contains(summary_in(shell)["error"].dump(), "bogus"));
    }
    shell.check_fails("render ball.toml --summary ball.toml", 2, ".json");
    shell.check_fails("measure ball.toml --json=a.json --summary ./a.json", 2, "of its own");
    shell.check_fails(Text("render ball.toml --summary none/s.json") + endless, 4, "none/s.json");
}

TEST_CASE("a summary tells of a signal") {
    const Shell shell;
    Running render(
        shell, "render ball.toml -o a.exr --spp 1000000 --checkpoint-every 0.01 --summary s.json");
    REQUIRE(comes_true([&] { return exists(shell / "a.exr.checkpoint"); }));
    CHECK(summary_in(shell)["status"] == "running");
    CHECK(render.stop_with(SIGTERM) == 143);
    CHECK(summary_in(shell)["status"] == "stopped");
    CHECK(summary_in(shell)["frames"][0]["status"] == "stopped");

    // Opening a pipe that has no writer holds `merge` up, outside any render.
    remove(shell / "s.json");
    REQUIRE(mkfifo((shell / "pipe.study").c_str(), 0600) == 0);
    Running merge(shell, "merge pipe.study --csv a.csv --summary s.json");
    REQUIRE(comes_true([&] { return exists(shell / "s.json"); }));
    CHECK(merge.stop_with(SIGTERM) == -SIGTERM);
    CHECK(summary_in(shell)["exit_status"] == 143);
}

// It is oneTBB that reads the mask, and under TSan its stand-in always has three threads.
TEST_CASE("the default number of threads follows the affinity mask" *
          doctest::skip(__has_feature(thread_sanitizer))) {
    const Shell shell;
    cpu_set_t all;
    cpu_set_t one{};
    REQUIRE(sched_getaffinity(0, sizeof all, &all) == 0);
    CPU_SET(sched_getcpu(), &one);
    sched_setaffinity(0, sizeof one, &one);
    shell.run("render ball.toml --spp 1 --summary s.json");
    sched_setaffinity(0, sizeof all, &all);
    CHECK(summary_in(shell)["threads"] == 1);
}
