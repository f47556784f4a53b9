#pragma once

#include <map>
#include <utility>
#include <vector>

#include "balmer/model/texture.hpp"

#include "scene_arrays.hpp"

namespace balmer {

/// Hands out bitmaps at once, and reads their files later: each once, and all in parallel.
class BitmapStore {
public:
    explicit BitmapStore(SceneArrays& arrays) : arrays_(arrays) {}

    /// `settings` gives the wrapping and interpolation.
    Id<Bitmap> add(const model::ImageFile& file, const model::Encoding& usual_encoding,
                   const Bitmap& settings);

    void read_files();

private:
    struct Request {
        model::ImageFile file;
        /// The bitmaps that share each way of reading the file.
        std::map<std::pair<model::Channel, std::optional<double>>, std::vector<Id<Bitmap>>> users;
    };

    SceneArrays& arrays_;
    std::vector<Request> requests_;
    std::map<std::pair<std::filesystem::path, const std::string*>, std::size_t> known_;
};

}  // namespace balmer
