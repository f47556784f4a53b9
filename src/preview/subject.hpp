#pragma once

#include <memory>

#include "balmer/preview/orbit.hpp"
#include "balmer/preview/preview.hpp"
#include "balmer/quick/raster.hpp"
#include "balmer/render/progressive.hpp"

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

}  // namespace balmer::preview
