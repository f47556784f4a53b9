#include "balmer/film/cryptomatte.hpp"

#include <bit>

#include <fmt/core.h>
#include <murmurhash.h>
#include <nlohmann/json.hpp>
#include <tbb/parallel_for.h>

namespace balmer {
namespace {

constexpr int written_ranks = 6;

std::string hex_id(std::string_view name) { return fmt::format("{:08x}", cryptomatte_id(name)); }

}  // namespace

std::uint32_t cryptomatte_id(std::string_view name) {
    std::uint32_t bits = 0;
    lmmh_x86_32(name.data(), name.size(), 0, &bits);
    const std::uint32_t exponent = bits >> 23 & 255;
    return exponent == 0 || exponent == 255 ? bits ^ 1U << 23 : bits;
}

Cryptomatte::Cryptomatte(const SceneLabels& labels, std::size_t pixel_count)
    : labels_(&labels), pixels_(pixel_count) {}

std::string Cryptomatte::manifest_of(const Type& type) const {
    nlohmann::json manifest = nlohmann::json::object();
    for (const auto* labels : {&labels_->of_objects, &labels_->of_instances}) {
        for (const SurfaceLabel& label : *labels) {
            if (const Id<std::string> id = label.*type.name)
                manifest[labels_->names[id.index]] = hex_id(labels_->names[id.index]);
        }
    }
    // Blender's reader does not decode escapes, so other scripts stay as UTF-8.
    return manifest.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

void Cryptomatte::develop(std::span<const float> weights, image::Picture& picture) const {
    std::vector<float> ids;
    ids.reserve(labels_->names.size());
    for (const std::string& name : labels_->names)
        ids.push_back(std::bit_cast<float>(cryptomatte_id(name)));
    for (std::size_t type = 0; type < types.size(); ++type) {
        const std::string name(types[type].layer);
        const std::string key = "cryptomatte/" + hex_id(name).substr(0, 7);
        picture.attributes[key + "/name"] = name;
        picture.attributes[key + "/hash"] = std::string("MurmurHash3_32");
        picture.attributes[key + "/conversion"] = std::string("uint32_to_float32");
        picture.attributes[key + "/manifest"] = manifest_of(types[type]);

        const std::size_t first_layer = picture.layers.size();
        for (int pair = 0; pair < written_ranks / 2; ++pair) {
            picture.layers.push_back({fmt::format("{}{:02}", name, pair)});
            for (const char* letter : {"r", "g", "b", "a"})
                picture.layers.back().channels.push_back(
                    {letter, std::vector<float>(pixels_.size())});
        }
        tbb::parallel_for(std::size_t{0}, pixels_.size(), [&](std::size_t pixel) {
            Covers covers = pixels_[pixel][type];
            std::ranges::sort(covers, std::greater{}, [](const Cover& cover) {
                return cover.name ? cover.weight : -infinity;
            });
            for (std::size_t rank = 0; rank < written_ranks; ++rank) {
                if (!covers[rank].name || weights[pixel] == 0) break;
                image::Channel* pair =
                    &picture.layers[first_layer + rank / 2].channels[rank % 2 * 2];
                pair[0].values[pixel] = ids.at(covers[rank].name.index);
                pair[1].values[pixel] = covers[rank].weight / weights[pixel];
            }
        });
    }
}

}  // namespace balmer
