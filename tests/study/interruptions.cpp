#include "balmer/render/render.hpp"

#include "measuring.hpp"

namespace balmer::test {
namespace {

constexpr const char* glass_on_a_catcher = R"(
camera = { position = [0, -4, 2], look_at = [0, 0, 0.5] }
film.resolution = [24, 16]
objects = [{ shape = "sphere", center = [0, 0, 0.5], radius = 0.5, material = { type = "glass" } },
           { shape = "plane", shadow_catcher = true }]
lights = [{ type = "point", position = [0, 0, 3], candela = 100 }]
sensors = [{ type = "points", points = [[0.1, 0, 0], [0, 0, 2]] }]
)";

/// Calls for a checkpoint in the middle of rounds, each of which counts as long.
struct Heckler {
    template <class Options>
    Options attached_to(Options options, int period) {
        options.checkpoints = {.save = [this](const Transfer&, std::uint64_t) { ++saves; },
                               .call = &call,
                               .longest_wait_seconds = 0};
        options.on_progress = [this, period](double) {
            if (++reports % period == 0 && saves < 5) call = Call::save;
        };
        return options;
    }

    std::atomic<Call> call;
    int reports = 0, saves = 0;
};

}  // namespace

TEST_CASE("rounds that are given up and traced again change no pixel") {
    const Scratch scratch;
    const PreparedScene prepared(import::read_scene(scratch.write("a.toml", glass_on_a_catcher)));
    const RenderOptions options{.samples_per_pixel = 64,
                                .passes = {.normal = true, .variance = true, .lobes = true}};
    Heckler heckler;
    const image::Picture heckled = render(prepared, heckler.attached_to(options, 17)).picture;
    const image::Picture calm = render(prepared, options).picture;
    CHECK(heckler.saves == 5);
    // Seven rounds of six tiles and two halves, had none been traced again.
    CHECK(heckler.reports > 7 * 6 * 2);
    CHECK(heckled.pixels == calm.pixels);
    for (std::size_t i = 0; i < calm.layers.size(); ++i)
        CHECK(heckled.layers.at(i).channels[0].values == calm.layers[i].channels[0].values);
}

TEST_CASE("nor do they change a study's figures") {
    const study::Options options{.noise = 0.01};
    Heckler heckler;
    // Progress is reported in every round only against a deadline.
    study::Options timed = options;
    timed.deadline = Clock::now() + std::chrono::hours(100);
    const study::Results heckled = measured(glass_on_a_catcher, heckler.attached_to(timed, 21));
    CHECK(heckler.saves == 5);
    CHECK(column_of(heckled, "lux") == column_of(measured(glass_on_a_catcher, options), "lux"));
}

}  // namespace balmer::test
