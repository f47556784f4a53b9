#pragma once

// Every format that Balmer reads, for the fuzzer and for the property tests. To add one, give it a
// row and put a few small valid files in seeds/NAME/. Files that those name go in seeds/beside/.

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <vector>

#include "balmer/image/exr_file.hpp"
#include "balmer/image/image.hpp"
#include "balmer/import/import.hpp"
#include "balmer/import/mesh.hpp"
#include "balmer/import/photometry.hpp"
#include "balmer/import/spectrum_file.hpp"

namespace balmer::test {

using Contents = boost::variant2::variant<model::Scene, image::Image, image::Picture,
                                          model::Photometry, std::vector<import::SpectrumFile>>;

inline Contents as_scene(const std::filesystem::path& file) { return import::read_scene(file); }
inline Contents as_image(const std::filesystem::path& file) { return image::read_image(file); }
inline Contents as_picture(const std::filesystem::path& file) {
    return image::read_exr_file(file, image::ExrContents::everything).picture;
}
inline Contents as_photometry(const std::filesystem::path& file) {
    return import::read_photometry(file);
}
inline Contents as_spectra(const std::filesystem::path& file) {
    return import::read_all_spectra(file, {});
}

struct Format {
    std::string_view name;
    /// Under which a seed is saved.
    std::string_view file;
    Contents (*read)(const std::filesystem::path&);
    bool is_text = false;
    /// The scene in seeds/beside/ that is read instead, and that names `file`.
    std::string_view host;
};

inline const std::vector<Format> formats{
    {"toml", "input.toml", as_scene, true},
    {"pbrt", "input.pbrt", as_scene, true},
    {"mitsuba", "input.xml", as_scene, true},
    {"serialized", "input.serialized", as_scene, false, "with-serialized.xml"},
    {"gltf", "input.gltf", as_scene, true},
    {"glb", "input.glb", as_scene},
    {"obj", "input.obj", as_scene, true, "with-obj.toml"},
    {"mtl", "input.mtl", as_scene, true, "with-mtl.toml"},
    {"ply", "input.ply", as_scene, true, "with-ply.toml"},
    {"ply-binary", "input.ply", as_scene, false, "with-ply.toml"},
    {"pts", "input.pts", as_scene, true, "with-pts.toml"},
    {"vol", "input.vol", as_scene, false, "with-vol.toml"},
    {"radiance", "input.rad", as_scene, true},
    {"vf", "input.vf", as_scene, true, "with-vf.toml"},
    {"course", "input.txt", as_scene, true},
    {"ies", "input.ies", as_photometry, true},
    {"ldt", "input.ldt", as_photometry, true},
    {"csv", "input.csv", as_spectra, true},
    {"spdx", "input.spdx", as_spectra, true},
    {"yml", "input.yml", as_spectra, true},
    {"hdr", "input.hdr", as_image},
    {"netpbm", "input.ppm", as_image},
    {"exr", "input.exr", as_image},
    {"exr-layers", "input.exr", as_picture},
    {"stb", "input.png", as_image},
};

inline const Format& format_named(std::string_view name) {
    return formats.at(std::ranges::find(formats, name, &Format::name) - formats.begin());
}

inline std::filesystem::path seed_folder(std::string_view name) {
    return std::filesystem::path(BALMER_SOURCE_DIR) / "tests/robustness/seeds" / name;
}

inline std::vector<std::filesystem::path> seeds_of(const Format& format) {
    std::vector<std::filesystem::path> files(
        std::filesystem::directory_iterator(seed_folder(format.name)), {});
    std::sort(files.begin(), files.end());
    return files;
}

}  // namespace balmer::test
