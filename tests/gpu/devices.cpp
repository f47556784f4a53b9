// These run on the stand-in driver, or on a real GPU if BALMER_TEST_GPU is set.

#include <ranges>

#include <nlohmann/json.hpp>

#include "cli/running.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

const bool has_real_gpu = std::getenv("BALMER_TEST_GPU") != nullptr;

/// Sets a variable for the programs that a test runs.
class Setting {
public:
    Setting(const char* name, const char* value) : name_(name) { setenv(name, value, 1); }
    Setting(const Setting&) = delete;
    ~Setting() { unsetenv(name_); }

private:
    const char* name_;
};

struct GpuShell : Shell {
    std::optional<Setting> driver;

    explicit GpuShell(bool may_be_real = true) {
        if (!has_real_gpu || !may_be_real) driver.emplace("LD_LIBRARY_PATH", STAND_IN_FOLDER);
    }

    Channels render(const Text& arguments) const {
        output_of("render -o out.exr " + arguments);
        return channels_in(*this / "out.exr");
    }

    nlohmann::json measure(const Text& arguments) const {
        output_of("measure --json out.json " + arguments);
        return nlohmann::json::parse(read_file(*this / "out.json"));
    }
};

Text example(const Text& name) { return fmt::format("'{}/scenes/{}.toml'", BALMER_SOURCE_DIR, name); }
Text own_scene(const Text& name) { return fmt::format("'{}/tests/gpu/{}'", BALMER_SOURCE_DIR, name); }

/// A bright pixel counts no more than a dim one, unless that is as dim as a sum's rounding.
double difference_between(std::span<const float> a, std::span<const float> b) {
    REQUIRE(a.size() == b.size());
    double floor = 1e-30;
    for (const float value : a) floor += 1e-4 * std::abs(value) / static_cast<double>(a.size());
    double total = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        total += a[i] == b[i] ? 0 : std::abs(a[i] - b[i]) / (std::abs(a[i]) + std::abs(b[i]) + floor);
    return total / static_cast<double>(std::max<std::size_t>(a.size(), 1));
}

/// Up to eight samples both devices draw the same numbers, so only paths that rounding has turned
/// aside differ. Any fault would be as large as the noise, which another seed shows.
void check_same_paths(const GpuShell& shell, const Text& scene, const Text& options = "") {
    const Text call = fmt::format("{} --resolution 32x24 --spp 4 {}", scene, options);
    INFO(call);
    const Channels cpu = shell.render(call);
    const Channels other = shell.render(call + " --seed 1");
    const Channels gpu = shell.render(call + " --device cuda");
    REQUIRE(gpu.size() == cpu.size());
    CHECK(difference_between(cpu.at("G"), other.at("G")) > 0.01);
    for (const auto& [name, values] : cpu) {
        INFO(name);
        CHECK(difference_between(values, gpu.at(name)) <=
              difference_between(values, other.at(name)) / 10 + 1e-6);
    }
}

}  // namespace

#if HAS_KERNELS

TEST_CASE("the GPU traces the CPU's paths") {
    const GpuShell shell;
    for (const char* name : {"cornell-box", "prism", "gems", "bubbles", "black-light", "spheres",
                             "street", "office"})
        check_same_paths(shell, example(name));
    check_same_paths(shell, own_scene("everything.toml"));
    check_same_paths(shell, example("cornell-box"), "--region 9x7+3+5 --part 2/2");
}

TEST_CASE("the GPU makes the CPU's passes") {
    const GpuShell shell;
    const Text passes = "--passes lobes,lights,albedo,N,samples,Z,variance";
    check_same_paths(shell, own_scene("everything.toml"), passes);
    shell.write("busy.toml", busy_scene);
    // Rounding would choose between the box's base and the plane.
    check_same_paths(shell, "busy.toml", passes + " --set 'objects.1.min=[0.2, -0.4, 0.01]'");

    const auto bands_on = [&](const Text& device) {
        shell.output_of(fmt::format("render {} --spp 2 --resolution 16x12 -o out.exr --spectral "
                                    "bands.exr --device {}",
                                    example("cornell-box"), device));
        return image::read_picture(shell / "bands.exr").spectra.value().radiance | std::views::join |
               std::ranges::to<std::vector>();
    };
    CHECK(difference_between(bands_on("cpu"), bands_on("cuda")) < 0.01);
}

TEST_CASE("a GPU's pixels depend on neither its memory nor the threads") {
    const GpuShell shell;
    const Text call = own_scene("everything.toml") + " --resolution 24x16 --spp 24 --device cuda";
    const Channels roomy = shell.render(call + " --threads 1");
    const Setting memory("STAND_IN_MEGABYTES", "16");
    CHECK(shell.render(call + " --threads 3") == roomy);
}

TEST_CASE("the GPU's meters read what the CPU's do") {
    const GpuShell shell;
    for (const char* lamp : {"", "--set materials.lens.type=glass"}) {
        const Text call = fmt::format("{} --groups --spectrum --noise 0.02 {}", own_scene("meters.toml"), lamp);
        INFO(call);
        const nlohmann::json cpu = shell.measure(call).flatten();
        const nlohmann::json gpu = shell.measure(call + " --device cuda").flatten();
        int compared = 0;
        for (const auto& [key, value] : cpu.items()) {
            if (!key.contains("/points/") || !value.is_number_float()) continue;
            // The devices size their photons' kernels a little differently.
            if (*lamp != 0 && key.ends_with("_error")) continue;
            INFO(key);
            CHECK(gpu.at(key).get<double>() == doctest::Approx(value.get<double>()).epsilon(0.005).scale(1e-3));
            ++compared;
        }
        CHECK(compared > 1000);
    }
}

TEST_CASE("a missing or small GPU is refused, and nothing is written") {
    const GpuShell shell(false);
    {
        const Setting memory("STAND_IN_MEGABYTES", "0");
        shell.check_fails("render ball.toml --device cuda", 1, "the NVIDIA driver sees no GPU");
        shell.check_fails("measure ball.toml --device cuda", 1, "the NVIDIA driver sees no GPU");
    }
    const Names before = shell.files();
    const Outcome outcome = shell.run("render ball.toml --device cuda --resolution 1500x1000");
    CHECK(outcome.status == 1);
    CHECK(contains(outcome.errors, "the stand-in GPU has too little memory"));
    CHECK(shell.files() == before);
}

#else

TEST_CASE("a build without kernels says how to get them") {
    Shell().check_fails("render ball.toml --device cuda", 1, "-Dcuda=enabled");
}

#endif

TEST_CASE("what the GPU cannot do is refused") {
    const Shell shell;
    shell.check_fails("render ball.toml --device cuda --passes all", 2, "cryptomatte");
    shell.check_fails("render ball.toml --device cuda --integrator whitted", 2, "--integrator path");
    shell.check_fails("render ball.toml --device gpu", 2, "cuda");
}
