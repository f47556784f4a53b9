#include "balmer/quick/quick_look.hpp"

#include "seeds.hpp"

namespace balmer::test {

TEST_CASE("both quick looks show every seed that is a scene") {
    for_each_seed([](const Trial& trial, const std::string& bytes) {
        Contents contents = trial.read(bytes);
        auto* scene = get_if<model::Scene>(&contents);
        if (scene == nullptr) return;
        scene->film.resolution = {12, 12};
        const PreparedScene prepared(*scene);
        for (const auto look : {quick::render_whitted, quick::render_raster}) {
            const std::vector<Vec3f> pixels = look(prepared, {}).picture.pixels;
            CHECK(
                std::ranges::any_of(pixels, [](Vec3f pixel) { return max_component(pixel) > 0; }));
        }
    });
}

}  // namespace balmer::test
