#include <random>

#include <sys/resource.h>

#include "running.hpp"

namespace balmer::test {
namespace {

int samples_in(const std::filesystem::path& file) {
    return image::read_picture(file).samples_per_pixel;
}

/// Leaves a checkpoint of a.exr.
int stop_a_render(const Shell& shell, const Text& options, int signal) {
    Running render(shell, "render ball.toml -o a.exr -o a.png --checkpoint-every 0.001 " + options);
    REQUIRE(comes_true([&] { return exists(shell / "a.exr.checkpoint"); }));
    return render.stop_with(signal);
}

/// Stands in for a full disk.
class SizeLimit {
public:
    explicit SizeLimit(rlim_t bytes) {
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit lower{bytes, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &lower);
    }
    SizeLimit(const SizeLimit&) = delete;
    SizeLimit& operator=(const SizeLimit&) = delete;
    ~SizeLimit() { setrlimit(RLIMIT_FSIZE, &usual_); }

private:
    rlimit usual_{};
};

}  // namespace

TEST_CASE_FIXTURE(Shell, "a render that is killed 50 times ends as an unbroken one does") {
    write("ball.toml", busy_scene);
    const Text call = "render ball.toml --passes all --spectral s.exr --checkpoint-every 0.001 ";
    std::mt19937 random(1);
    for (int i = 0; i < 50; ++i) {
        const std::filesystem::path checkpoint = *this / "a.exr.checkpoint";
        const auto stamp = [&] {
            return exists(checkpoint) ? last_write_time(checkpoint).time_since_epoch().count() : 0;
        };
        const auto before = stamp();
        Running render(
            *this, call + fmt::format("-o a.exr --resume --spp 1000000 --threads {}", 1 + i % 3));
        // Half are killed at any stage, and half once they are sure to have made progress.
        if (i % 2 == 0) REQUIRE(comes_true([&] { return stamp() != before; }));
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 30000));
        REQUIRE(render.stop_with(SIGKILL) == -SIGKILL);
    }
    output_of(call + "-o a.exr --resume --time 0.3");
    const int samples = samples_in(*this / "a.exr");
    CHECK(samples >= 25 * 8);
    const Text spectra = read_file(*this / "s.exr");
    output_of(call + fmt::format("-o b.exr --spp {}", samples));
    CHECK((read_file(*this / "a.exr") == read_file(*this / "b.exr")));
    CHECK((spectra == read_file(*this / "s.exr")));
    CHECK(files() == Names{"ball.toml", "a.exr", "b.exr", "s.exr"});
}

TEST_CASE_FIXTURE(Shell,
                  "Ctrl-C leaves a marked picture and a checkpoint, and SIGTERM the checkpoint") {
    CHECK(stop_a_render(*this, "--spp 1000000000", SIGTERM) == 128 + SIGTERM);
    CHECK(files() == Names{"ball.toml", "a.exr.checkpoint"});
    remove(*this / "a.exr.checkpoint");
    CHECK(stop_a_render(*this, "--spp 1000000000", SIGINT) == 128 + SIGINT);
    CHECK(files() == Names{"ball.toml", "a.exr.checkpoint", "a.partial.exr", "a.partial.png"});
    CHECK(contains(output_of("info a.partial.exr"), "balmer/partial"));
    check_fails("merge a.partial.exr -o b.exr", 3, "was stopped");

    const Text samples = std::to_string(samples_in(*this / "a.partial.exr"));
    const std::vector<float> partial = pixels_in("a.partial.exr");
    output_of("render ball.toml -o a.exr -o a.png --resume --spp " + samples);
    CHECK(files() == Names{"ball.toml", "a.exr", "a.png"});
    CHECK(pixels_in("a.exr") == partial);
    CHECK(pixels_with("--spp " + samples) == partial);
}

TEST_CASE_FIXTURE(Shell, "SIGUSR1 makes a checkpoint, and the render goes on") {
    // The signal would kill the program while it starts, so it is ignored from the outset.
    const auto usual = std::signal(SIGUSR1, SIG_IGN);
    Running render(*this, "render ball.toml -o a.exr --spp 1000000000");
    std::signal(SIGUSR1, usual);
    CHECK(comes_true([&] {
        render.send(SIGUSR1);
        return exists(*this / "a.exr.checkpoint");
    }));
    CHECK(render.stop_with(SIGKILL) == -SIGKILL);
}

TEST_CASE_FIXTURE(Shell, "--resume refuses a changed job and a damaged checkpoint") {
    stop_a_render(*this, "--spp 1000000000", SIGTERM);
    const Text call = "render ball.toml -o a.exr --resume --spp 1 ";
    check_fails(call + "--seed 1", 3, "--seed has changed");
    check_fails(call + "--set camera.fov=9", 3, "--set has changed");
    check_fails(call + "--passes N", 3, "--passes");
    check_fails(call + "--region 4x4+0+0", 3, "--region");
    write("ball.toml", Text(ball_scene) + "spectrum = 'A'");
    check_fails(call, 3, "ball.toml has changed");
    write("ball.toml", ball_scene);

    Text bytes = read_file(*this / "a.exr.checkpoint");
    bytes[bytes.size() / 2] ^= 1;
    for (const Text& damaged : {bytes, bytes.substr(0, 1000), bytes.substr(0, 30)}) {
        write("a.exr.checkpoint", damaged);
        check_fails(call, 3, "a.exr.checkpoint: the file is damaged");
    }
    write("a.exr.checkpoint", "Balmer state 2\n");
    check_fails(call, 3, "a later version");
    check_fails(call + "--checkpoint ball.toml", 3, "not a checkpoint");
}

TEST_CASE_FIXTURE(Shell, "a quick fresh render leaves a longer checkpoint of the same job alone") {
    write("ball.toml", busy_scene);
    Running render(*this, "render ball.toml -o a.exr --checkpoint-every 0.3 --spp 1000000");
    REQUIRE(comes_true([&] { return exists(*this / "a.exr.checkpoint"); }));
    render.stop_with(SIGTERM);
    const Text kept = read_file(*this / "a.exr.checkpoint");
    CHECK(contains(run("render ball.toml -o a.exr --spp 1").errors, "add --resume"));
    CHECK((read_file(*this / "a.exr.checkpoint") == kept));
}

TEST_CASE_FIXTURE(Shell, "no call costs a checkpoint or a finished picture by the way") {
    stop_a_render(*this, "--spp 1000000000", SIGTERM);
    const Text kept = read_file(*this / "a.exr.checkpoint");
    output_of("render ball.toml -o a.exr --spp 4 --seed 1 --spectral s.exr");
    CHECK((read_file(*this / "a.exr.checkpoint.old") == kept));
    remove(*this / "s.exr");
    check_fails("render ball.toml -o a.exr --spp 2 --seed 1 --spectral s.exr --resume", 3,
                "spectral file is gone");
    check_fails("render ball.toml -o c.exr --checkpoint ./c.exr", 2, "a file of its own");
}

TEST_CASE_FIXTURE(Shell, "--resume finishes a finished frame anew if the options ask for that") {
    output_of("render ball.toml -o a.exr --spp 2");
    output_of("render ball.toml -o b.exr --spp 2 --seed 1");
    output_of("render ball.toml -o a.exr -o b.exr --spp 2 --resume");
    CHECK(pixels_in("b.exr") == pixels_in("a.exr"));
    output_of("render ball.toml -o a.exr --spp 2 --resume --color-space acescg");
    CHECK(image::read_exr_file(*this / "a.exr", image::ExrContents::header).space->name ==
          "acescg");
}

TEST_CASE_FIXTURE(Shell, "--resume adds independent samples to a finished frame") {
    const Text call =
        "render ball.toml -o a.exr --resume --passes samples,Z --color-space acescg --spp ";
    output_of(call + "4");
    const Channels first = channels_in(*this / "a.exr");
    CHECK(contains(output_of(call + "4"), "is finished"));
    output_of(call + "8");
    const Channels second = channels_in(*this / "a.exr");
    CHECK(second.at("G") != first.at("G"));
    CHECK(second.at(".Z") == first.at(".Z"));
    CHECK(second.at("samples.V") == std::vector<float>(96, 8));
    // The corner sees only the sky.
    CHECK(second.at("G").front() == doctest::Approx(10).epsilon(0.02));
    check_fails(call + "16 --seed 1", 3, "a.exr: the scene or an option has changed");
}

TEST_CASE_FIXTURE(Shell,
                  "a full disk gives status 4, and costs neither the old files nor the work") {
    output_of("render ball.toml -o a.exr --spp 1");
    stop_a_render(*this, "--spp 1000000000 --seed 1", SIGTERM);
    const Text picture = read_file(*this / "a.exr");
    const Text checkpoint = read_file(*this / "a.exr.checkpoint");
    const Text call = "render ball.toml -o a.exr --seed 1 --resume --spp 1";
    const int status = [&] {
        const SizeLimit limit(1000);
        return run(call).status;
    }();
    CHECK(status == 4);
    CHECK(files() == Names{"ball.toml", "a.exr", "a.exr.checkpoint"});
    CHECK((read_file(*this / "a.exr") == picture));
    CHECK((read_file(*this / "a.exr.checkpoint") == checkpoint));
    CHECK(contains(run(call).errors, "going on from"));
}

TEST_CASE_FIXTURE(Shell, "the checkpoint and the parts that version 1 stored still open") {
    copy(std::filesystem::path(BALMER_SOURCE_DIR) / "tests/stored/version-1", folder());
    output_of("render scene.toml -o frame.exr --passes all --resume --spp 2");
    // That picture was written when the render was stopped.
    const Channels resumed = channels_in(*this / "frame.exr");
    for (const auto& [name, values] : channels_in(*this / "stopped.exr")) {
        const Text channel = name;
        for (std::size_t i = 0; i < values.size(); ++i)
            CHECK_MESSAGE(resumed.at(channel)[i] == doctest::Approx(values[i]).epsilon(1e-4),
                          channel);
    }

    output_of("merge part-1.exr part-2.exr -o merged.exr");
    CHECK(samples_in(*this / "merged.exr") == 8);
    CHECK(channels_in(*this / "merged.exr").at("samples.V") == std::vector<float>(12, 8));
}

}  // namespace balmer::test
