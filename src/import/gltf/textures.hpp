#pragma once

#include "document.hpp"

namespace balmer::import::gltf {

/// Makes the inputs of one material, each from a factor and a texture reference that may be absent.
class Inputs {
public:
    explicit Inputs(Document& document) : document_(document) {}

    model::TextureId add(decltype(model::Texture::kind) kind);
    model::ImageTexture image(const Json& reference, model::Channel channel);

    model::Input number(double factor, const Json& reference, model::Channel channel);
    /// A reflectance, unless the factor passes 1.
    model::Input colour(Vec3d factor, const Json& reference);

    /// The n of each TEXCOORD_n read so far: a mesh's own coordinates, and then its second.
    const std::vector<std::size_t>& uv_sets() const { return uv_sets_; }

private:
    Document& document_;
    std::vector<std::size_t> uv_sets_;
};

/// With no channel below 0.
Vec3d colour_or(const Json& colour, Vec3d otherwise);

}  // namespace balmer::import::gltf
