// A ball of flint glass under a fluorescent lamp. With Balmer installed:
//   c++ glass_ball.cpp $(pkg-config --cflags --libs balmer) -o glass_ball && ./glass_ball
#include <balmer/import/composing.hpp>
#include <balmer/model/named_spectra.hpp>
#include <balmer/render/render.hpp>

int main() {
    using namespace balmer;
    using namespace balmer::import;

    model::Scene scene;
    scene.film.resolution = {320, 180};
    set_camera(scene, {0, -4, 1.5}, {0, 0, 0.5});

    // Shapes have a radius of 1, so a transform sizes them as well as placing them.
    const auto flint = add_material(scene, model::Glass{.ior = *model::named_spectrum("SF11")});
    add_object(scene, model::Sphere{}, flint, translation({0, 0, 0.5}) * scaling({0.5, 0.5, 0.5}));
    add_object(scene, model::Plane{}, add_material(scene, model::Diffuse{}));

    const model::Emission tube{*model::named_spectrum("F11"), model::Unit::lumens, 1800};
    add_light(scene, model::PointLight{tube}, translation({-2, 1, 2.5}));

    const PreparedScene prepared(scene);
    const RenderResult result = render(prepared, {.samples_per_pixel = 16});

    // The EXR holds luminance in cd/m², and the PNG is exposed automatically.
    image::write_picture(result.picture, "glass_ball.exr");
    image::write_picture(result.picture, "glass_ball.png");
}
