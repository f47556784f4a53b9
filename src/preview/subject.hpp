#pragma once

#include <expected>

#include "balmer/preview/orbit.hpp"
#include "balmer/preview/preview.hpp"
#include "balmer/quick/raster.hpp"
#include "balmer/render/progressive.hpp"

#include "worker.hpp"

namespace balmer::preview {

/// An edition of the scene, made ready to be looked at from anywhere.
struct Subject {
    /// Throws `InputError`.
    explicit Subject(Edition edition);

    CameraView view_of(const model::Camera& camera) const {
        return {scene.prepared(), camera, film};
    }

    std::vector<std::filesystem::path> files;
    decltype(Edition::save) save;
    model::Film film;
    /// The scene's own camera.
    Orbit home;
    StandingScene scene;
    quick::Rasteriser rasteriser{scene.prepared()};
};

using SubjectPointer = std::shared_ptr<const Subject>;
/// Or why the scene cannot be read.
using Reload = std::expected<SubjectPointer, std::string>;

/// The job that reads the scene again whenever one of its files is saved.
void follow_files(const std::function<Edition()>& read,
                  std::span<const std::filesystem::path> files,
                  std::filesystem::file_time_type first_reading, const Post<Reload>& post);

}  // namespace balmer::preview
