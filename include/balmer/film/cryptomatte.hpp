#pragma once

#include "balmer/image/picture.hpp"
#include "balmer/prepare/scene_labels.hpp"
#include "balmer/support/archive.hpp"

namespace balmer {

/// The bits of a name's id, as Cryptomatte 1.2 defines it. They always make a normal float.
std::uint32_t cryptomatte_id(std::string_view name);

/// How much of each pixel each object, material and asset covers.
class Cryptomatte {
public:
    /// The labels must outlive this.
    Cryptomatte(const SceneLabels& labels, std::size_t pixel_count);

    /// Threads may add to different pixels at once.
    void add(std::uint32_t pixel, const Hit& hit, float weight) {
        const SurfaceLabel label = labels_->of(hit);
        for (std::size_t type = 0; type < types.size(); ++type)
            pixels_[pixel][type].add(label.*types[type].name, weight);
    }

    /// `weights` are those of all of each pixel's paths.
    void develop(std::span<const float> weights, image::Picture& picture) const;

    void transfer(Archive& archive) { archive(pixels_); }

private:
    struct Type {
        std::string_view layer;
        Id<std::string> SurfaceLabel::* name;
    };
    static constexpr std::array<Type, 3> types{{{"crypto_object", &SurfaceLabel::object},
                                                {"crypto_material", &SurfaceLabel::material},
                                                {"crypto_asset", &SurfaceLabel::asset}}};

    struct Cover {
        Id<std::string> name;
        float weight = 0;
    };

    /// A few more than are written, since the order is known only at the end.
    struct Covers : std::array<Cover, 8> {
        void add(Id<std::string> name, float weight) {
            for (Cover& cover : *this) {
                if (cover.name && cover.name != name) continue;
                cover = {name, cover.weight + weight};
                return;
            }
            // A late but large cover must still get in, so the lightest place is always open.
            *std::ranges::min_element(*this, {}, &Cover::weight) = {name, weight};
        }
    };

    std::string manifest_of(const Type& type) const;

    const SceneLabels* labels_;
    std::vector<std::array<Covers, types.size()>> pixels_;
};

}  // namespace balmer
