#pragma once

#include <map>
#include <utility>
#include <vector>

#include "balmer/model/texture.hpp"
#include "balmer/prepare/decoded_pictures.hpp"

#include "scene_arrays.hpp"

namespace balmer {

/// Hands out bitmaps at once, and reads their files later: each once, and all in parallel.
class BitmapStore {
public:
    explicit BitmapStore(SceneArrays& arrays) : arrays_(arrays) {}

    /// `settings` gives the wrapping and interpolation.
    Id<Bitmap> add(const model::ImageFile& file, const model::Encoding& usual_encoding,
                   const Bitmap& settings);

    /// `kept` may be null.
    void read_files(DecodedPictures* kept);

private:
    struct Request {
        model::ImageFile file;
        /// The bitmaps that share each way of reading the file.
        std::map<std::pair<model::Channel, std::optional<double>>, std::vector<Id<Bitmap>>> users;
    };

    SceneArrays& arrays_;
    std::vector<Request> requests_;
    std::map<DecodedPictures::Source, std::size_t> known_;
};

}  // namespace balmer
