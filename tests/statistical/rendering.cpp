#include "rendering.hpp"

#include "balmer/import/import.hpp"
#include "balmer/render/render.hpp"
#include "balmer/spectrum/cie.hpp"

#include "threads.hpp"

namespace balmer::test {

Text section(const Text& header, Text keys) {
    int depth = 0;
    for (char& c : keys) {
        depth += int{c == '[' || c == '{'} - int{c == ']' || c == '}'};
        if (c == ',' && depth == 0) c = '\n';
    }
    return header + "\n" + keys + "\n";
}

const Scratch& scene_folder() {
    static const Scratch folder;
    return folder;
}

void write_texels(const Text& name, Vec2i size, const std::function<Vec3f(int, int)>& texel_at) {
    image::Picture picture{.frame_size = size, .size = size};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) picture.pixels.push_back(texel_at(x, y));
    }
    image::write_picture(picture, scene_folder() / name);
}

image::Picture rendered(const Text& scene, const Settings& settings) {
    return on_threads(settings.threads, [&] {
        const PreparedScene prepared(import::read_scene(scene_folder().write("scene.toml", scene)));
        const RenderResult result = render(prepared, {.samples_per_pixel = settings.samples,
                                                      .noise = settings.noise,
                                                      .seed = settings.seed});
        CHECK(result.counts.discarded == 0);
        return result.picture;
    });
}

Text camera(const Text& keys, Vec2i resolution, const Text& film_keys) {
    return section("[camera]", keys) +
           section("[film]",
                   fmt::format("resolution = [{}, {}], {}", resolution.x, resolution.y, film_keys));
}

Text object(const Text& keys, const Text& material_keys) {
    return section("[[objects]]", keys + ", material = { " + material_keys + " }");
}

Text emitter(const Text& keys, const Text& emission_keys) {
    return object(keys, "type = 'emissive', " + emission_keys);
}

Text light(const Text& keys) { return section("[[lights]]", keys); }

Text matte(double reflectance) {
    return fmt::format("type = 'diffuse', reflectance = {}", reflectance);
}

Text triple(Vec3d v) { return fmt::format("[{}, {}, {}]", v.x, v.y, v.z); }

Text looking_down(double height, double side, int pixels) {
    return camera(fmt::format("type = 'orthographic', height = {}, position = [0, 0, {}], "
                              "look_at = [0, 0, {}], up = [0, 1, 0]",
                              side, height, height - 1),
                  {pixels, pixels});
}

Text bounce_limit(int bounces) { return fmt::format("[render]\nmax_bounces = {}\n", bounces); }

Text line_at(double wavelength_nm) {
    return fmt::format("spectrum = {{ lines = [[{}, 1]] }}", wavelength_nm);
}

Text meter(const Text& reflectance) {
    return camera(
               "type = 'orthographic', height = 1e-4, position = [0, 0, 1e-3], "
               "look_at = [0, 0, 0], up = [0, 1, 0]",
               {8, 8}) +
           object("shape = 'disc', radius = 1e-3",
                  "type = 'diffuse', reflectance = " + reflectance);
}

Vec3d xyz_of(Vec3f rgb) { return xyz_from_rec709.vector(cast<double>(rgb)); }

double luminance_at(const image::Picture& picture, int x, int y) {
    return xyz_of(picture.pixels.at(y * picture.size.x + x)).y;
}

Vec3d mean_rgb(const image::Picture& picture) {
    Vec3d total;
    for (const Vec3f pixel : picture.pixels) total += cast<double>(pixel);
    return total / static_cast<double>(picture.pixels.size());
}

Vec3d mean_xyz(const image::Picture& picture) { return xyz_from_rec709.vector(mean_rgb(picture)); }
double mean_luminance(const image::Picture& picture) { return mean_xyz(picture).y; }

double lux_from(const Text& sources, std::uint32_t samples) {
    return exact_pi * mean_luminance(rendered(meter() + sources, {samples}));
}

Moments moments_of(const image::Picture& picture) {
    double total = 0;
    Vec2d first;
    Vec2d second;
    for (int y = 0; y < picture.size.y; ++y) {
        for (int x = 0; x < picture.size.x; ++x) {
            const double luminance = luminance_at(picture, x, y);
            const Vec2d place = cast<double>(picture.origin) + Vec2d{x + 0.5, y + 0.5};
            total += luminance;
            first = first + place * luminance;
            second = second + place * place * luminance;
        }
    }
    const Vec2d centre = first * (1 / total);
    return {total, centre, second * (1 / total) - centre * centre};
}

double difference_of(const image::Picture& a, const image::Picture& b) {
    double total = 0;
    for (std::size_t i = 0; i < a.pixels.size(); ++i) {
        total += std::abs(xyz_of(a.pixels[i] - b.pixels.at(i)).y);
    }
    return total / moments_of(a).total;
}

}  // namespace balmer::test
