#pragma once

#include <memory>

#include "balmer/image/picture.hpp"

namespace balmer::image {

/// Intel's Open Image Denoise. It is loaded only when one of these is made, so the program neither
/// needs it nor starts more slowly for it.
class Denoiser {
public:
    /// Uses as many threads as the calling TBB arena. Throws `UsageError`, which says how to get
    /// the library, if there is none.
    Denoiser();
    ~Denoiser();

    /// Keeps the picture as it was in the layer "noisy". The layers "albedo" and "N" guide it.
    void denoise(Picture& picture) const;

    /// An estimate, from timing a small picture.
    double seconds_for(std::size_t pixel_count) const;

private:
    class Library;
    std::unique_ptr<Library> library_;
};

bool has_denoising_guides(const Picture& picture);

/// Puts the noisy layer back in the picture's place. Returns whether there was one.
bool undo_denoising(Picture& picture);

}  // namespace balmer::image
