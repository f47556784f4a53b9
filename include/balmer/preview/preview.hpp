#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "balmer/image/picture.hpp"
#include "balmer/model/scene.hpp"

namespace balmer::preview {

/// A picture to save, and how the window shows it.
struct Snapshot {
    image::Picture picture;
    model::Camera camera;
    /// The factor on its pixels before the tone curve.
    double gain = 1;
};

/// One reading of a scene's files.
struct Edition {
    /// With a camera, and at its frame.
    model::Scene scene;
    /// Returns the files that it wrote.
    std::function<std::vector<std::filesystem::path>(Snapshot)> save;
};

struct Options {
    std::string title;
    /// Called at the start, and then on another thread whenever the scene may have changed.
    std::function<Edition()> read;
    /// Tracing rests after this many.
    std::uint32_t samples_per_pixel = 1;
    std::uint64_t seed = 0;
    /// Whether snapshots need the denoiser's layers.
    bool has_albedo_and_normal = false;
    /// Asked often. The window closes when it is true.
    std::function<bool()> must_close;
};

/// Shows the scene in a window until that is closed. Throws `UsageError` if there can be no window,
/// and whatever the first reading throws.
void show(const Options& options);

}  // namespace balmer::preview
