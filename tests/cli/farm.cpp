#include <algorithm>

#include "running.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

/// Notes its call, and runs each task at once unless there is a file "hold".
constexpr const char* mock_sbatch = R"(#!/bin/bash
mock=$(dirname "$0")
echo "$*" >>"$mock/calls"
export SLURM_JOB_ID=$(wc -l <"$mock/calls") SLURM_CPUS_ON_NODE=1
echo "$SLURM_JOB_ID;cluster"
[[ -e $mock/hold ]] && echo "$SLURM_JOB_ID" >>"$mock/hold" && exit
last=0
while [[ $1 != -- ]]; do
    [[ $1 == --array=* ]] && last=${1#*0-}
    shift
done
program=$3
[[ -e $mock/balmer ]] && export REAL_PROGRAM=$3 program=$mock/balmer
for SLURM_ARRAY_TASK_ID in $(seq 0 "$last"); do
    export SLURM_ARRAY_TASK_ID
    bash "$2" "$program" "${@:4}" >>"$mock/log" 2>&1
done
exit 0
)";

constexpr const char* mock_squeue = R"(#!/bin/sh
case $* in *%T*) echo RUNNING ;; *%F*) cat "$(dirname "$0")/hold" 2>/dev/null ;; esac
exit 0
)";

/// While it lasts, Slurm's programs are these mocks.
class MockSlurm : public Scratch {
public:
    MockSlurm() {
        add("sbatch", mock_sbatch);
        add("squeue", mock_squeue);
        add("scontrol", "#!/bin/sh\necho 'MaxArraySize            = 2'\n");
        setenv("PATH", (folder().string() + ":" + path_).c_str(), 1);
    }
    MockSlurm(const MockSlurm&) = delete;
    MockSlurm& operator=(const MockSlurm&) = delete;
    ~MockSlurm() { setenv("PATH", path_.c_str(), 1); }

    void add(const char* name, const Text& script) const {
        permissions(write(name, script), std::filesystem::perms::owner_all);
    }
    Text text(const char* name) const {
        return exists(*this / name) ? read_file(*this / name) : "";
    }

private:
    Text path_ = std::getenv("PATH");
};

int times_in(const Text& text, const Text& part) {
    int count = 0;
    for (std::size_t at = 0; (at = text.find(part, at)) != Text::npos; ++at) ++count;
    return count;
}

void run_lines(const Text& lines) {
    const Scratch elsewhere;
    const Text command = fmt::format("cd '{}' && xargs -d '\\n' -n 1 sh -c <lines >log 2>&1",
                                     elsewhere.write("lines", lines).parent_path().string());
    const int status = std::system(command.c_str());
    INFO(lines, read_file(elsewhere / "log"));
    REQUIRE(status == 0);
}

int files_ending_in(const std::filesystem::path& folder, const Text& extension) {
    int count = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder))
        count += entry.path().extension() == extension ? 1 : 0;
    return count;
}

}  // namespace

TEST_CASE("a farm's frames are the parts rendered and merged by hand") {
    const Shell shell;
    const MockSlurm slurm;
    const Text shot = "ball.toml --spp 6 --passes Z --color-space acescg --frames=-1,2,4";
    const Text farm = "farm " + shot +
                      " -o f#.exr -o f#.png --spectral s#.exr --parts 3 --frames-per-task 2"
                      " --threads 1 --sbatch time=5 --sbatch-merge mem=1G";
    shell.output_of(farm);
    const Text calls = slurm.text("calls");
    INFO(calls, slurm.text("log"));
    // Each of two groups has two arrays, as the mock's hold two tasks, and a merge.
    CHECK(times_in(calls, "--cpus-per-task=1 --time=5") == 6);
    CHECK(times_in(calls, "--array=0-1") == 2);
    CHECK(contains(calls, "--mem=1G --dependency=afterany:1:2 "));
    CHECK(contains(calls, "--mem=1G --dependency=afterany:4:5 "));
    CHECK(files_ending_in(shell / "f#.exr.farm", ".exr") == 0);

    for (const int part : {1, 2, 3}) {
        shell.output_of(
            fmt::format("render {0} --part {1}/3 -o p#.{1}.exr --spectral q#.{1}.exr", shot, part));
    }
    for (const Text frame : {"-1", "2", "4"}) {
        shell.output_of("merge p" + frame + ".?.exr -o hand.exr -o hand.png");
        shell.output_of("merge q" + frame + ".?.exr -o bands.exr");
        CHECK(read_file(shell / ("f" + frame + ".exr")) == read_file(shell / "hand.exr"));
        CHECK(read_file(shell / ("f" + frame + ".png")) == read_file(shell / "hand.png"));
        CHECK(read_file(shell / ("s" + frame + ".exr")) == read_file(shell / "bands.exr"));
    }
    CHECK(contains(shell.run(farm).errors, "3 finished, 0 in the queue, 0 to do"));
    CHECK(slurm.text("calls") == calls);
}

TEST_CASE("frames in one part need no merging job, and are those of `render`") {
    const Shell shell;
    const MockSlurm slurm;
    shell.output_of("farm ball.toml --spp 4 --half --frames 1-3 -o f#.exr -o f#.png");
    shell.output_of("render ball.toml --spp 4 --half --frames 1-3 -o r#.exr -o r#.png");
    CHECK(times_in(slurm.text("calls"), "\n") == 2);
    for (const Text frame : {"1", "2", "3"}) {
        CHECK(shell.pixels_in("f" + frame + ".exr") == shell.pixels_in("r" + frame + ".exr"));
        CHECK(read_file(shell / ("f" + frame + ".png")) ==
              read_file(shell / ("r" + frame + ".png")));
    }
}

TEST_CASE("names stay text in scripts and printed commands") {
    const Text name = "-a b'c\"d $(touch x) `touch x` %j *;é\n";
    setenv("NAME", name.c_str(), 1);
    const Shell shell;
    const MockSlurm slurm;
    shell.write(name + ".toml", ball_scene);
    const Text farm = R"(farm --spp 2 --parts 2 --output="$NAME.exr" --folder="$NAME" )";
    SUBCASE("with Slurm") {
        shell.output_of(farm + R"(-- "$NAME.toml")");
        CHECK(contains(slurm.text("calls"), "`touch x` %%j *"));
    }
    SUBCASE("printed") {
        const Text lines = shell.output_of(farm + R"(--print all -- "$NAME.toml")");
        CHECK(times_in(lines, "\n") == 3);
        run_lines(lines);
    }
    CHECK(shell.files() == Names{"ball.toml", name, name + ".toml", name + ".exr"});
}

TEST_CASE("a second call does only what is missing, and never with another scene's parts") {
    const Shell shell;
    const Text farm = "farm ball.toml --spp 4 --parts 2 --frames 1-2 -o f#.exr --print ";
    const auto lines_left = [&] { return times_in(shell.output_of(farm + "all"), "\n"); };
    const Text parts = shell.output_of(farm + "parts");
    CHECK(lines_left() == 6);
    run_lines(parts.substr(0, parts.find('\n')));
    CHECK(lines_left() == 5);

    shell.write("ball.toml", Text(ball_scene) + "spectrum = \"F11\"\n");
    CHECK(lines_left() == 6);
    const Text last = parts.substr(parts.rfind(" render "));
    CHECK(shell.run(last.substr(0, last.size() - 1)).status == 3);
    const Text merges = shell.output_of(farm + "merges");
    run_lines(shell.output_of(farm + "parts") + merges + merges);
    CHECK(lines_left() == 0);
    remove(shell / "f2.exr");
    CHECK(lines_left() == 3);

    const std::vector<float> second_version = shell.pixels_in("f1.exr");
    shell.write("ball.toml", ball_scene);
    CHECK(times_in(shell.output_of(farm + "merges --skip-existing"), "\n") == 1);
    run_lines(shell.output_of(farm + "all"));
    CHECK(shell.pixels_in("f1.exr") != second_version);
    shell.write("ball.toml", Text(ball_scene) + "spectrum = \"F11\"\n");
    CHECK(lines_left() == 6);
}

TEST_CASE("frames in the queue are not submitted twice") {
    const Shell shell;
    const MockSlurm slurm;
    slurm.write("hold", "");
    shell.output_of("farm ball.toml -o f#.exr --frames 1-2");
    CHECK(contains(shell.run("farm ball.toml -o f#.exr --frames 1-3").errors,
                   "0 finished, 2 in the queue, 1 to do"));
    shell.check_fails("farm ball.toml -o f#.exr --frames 2 --seed 1", 1, "job 1 is still making");
    slurm.write("hold", "");
    CHECK(contains(shell.run("farm ball.toml -o f#.exr --frames 1-3").errors, "3 to do"));
}

TEST_CASE("a killed task is tried again a few times, and one with bad input is not") {
    const Shell shell;
    const MockSlurm slurm;
    const auto tries_if = [&](const Text& failure) {
        slurm.write("tries", "");
        slurm.add("balmer", "#!/bin/sh\nt=$(dirname \"$0\")/tries\n[ $1 = merge ] || echo >>$t\n" +
                                failure + "\nexec \"$REAL_PROGRAM\" \"$@\"\n");
        shell.output_of("farm ball.toml --spp 1 -o out.exr --retries 1");
        return times_in(slurm.text("tries"), "\n");
    };
    CHECK(tries_if("exit 3") == 1);
    CHECK(tries_if("kill -KILL $$") == 2);
    CHECK(!exists(shell / "out.exr"));
    CHECK(tries_if("[ $(wc -l <$t) = 1 ] && kill -KILL $$") == 2);
    CHECK(exists(shell / "out.exr"));
}

TEST_CASE("a study on a farm is its parts merged by hand") {
    const Shell shell;
    shell.write("study.toml", Text(ball_scene) +
                                  "[[sensors]]\nname = \"a\"\ntype = \"points\"\n"
                                  "points = [[2, 0, 0.1], [-2, 1, 0.1]]\n");
    run_lines(
        shell.output_of("farm measure study.toml --noise 0.1 --csv f.csv --parts 2 --print all"));
    for (const Text part : {"1", "2"})
        shell.output_of("measure study.toml --noise 0.1 --part " + part + "/2");
    shell.output_of("merge study.part-?.study --csv hand.csv");
    CHECK(read_file(shell / "f.csv") == read_file(shell / "hand.csv"));
    shell.check_fails("farm measure study.toml --csv g.csv --parts 3", 2, "more parts than");
}

TEST_CASE("nothing is submitted for a job that would fail") {
    const Shell shell;
    const MockSlurm slurm;
    shell.check_fails("farm none.toml", 3, "none.toml");
    shell.check_fails("farm ball.toml --set camera.fob=1", 3, "fob");
    shell.check_fails("farm ball.toml -o none/a.exr", 4, "none/a.exr");
    shell.check_fails("farm ball.toml --frames 1-2 -o a.exr", 2, "####");
    shell.check_fails("farm ball.toml --spp 2 --parts 3", 2, "raise --spp");
    shell.check_fails("farm ball.toml --noise 0.1 --parts 2", 2, "--noise");
    shell.check_fails("farm ball.toml --part 1/2", 2, "--parts");
    shell.check_fails("farm ball.toml --sbatch array=1-2", 2, "cannot set array");
    shell.check_fails("farm ball.toml --sbatch '-p render'", 2, "partition=render");
    shell.check_fails("farm ball.toml --frames 1-999 --parts 9999 --spp 9999", 2, "limited");
    CHECK(slurm.text("calls").empty());
    slurm.add("sbatch", "#!/bin/sh\nexit 1\n");
    CHECK(shell.run("farm ball.toml").status == 1);
}

TEST_CASE("a merge that fails keeps its parts, and a receipt replaces no other file") {
    const Shell shell;
    for (const Text part : {"1", "2"})
        shell.output_of("render ball.toml --spp 2 --part " + part + "/2");
    shell.check_fails("merge ball.part-1.exr -o a.exr --receipt r", 3, "missing");
    shell.check_fails("merge ball.part-?.exr -o none/a.exr --receipt r", 4, "none/a.exr");
    shell.check_fails("merge ball.part-?.exr -o a.exr --receipt ball.toml", 4, "not a receipt");
    shell.check_fails("merge ball.part-?.exr -o a.exr --receipt a.exr", 4, "not a receipt");
}
