#include "textures.hpp"

#include <algorithm>

namespace balmer::import::gltf {
namespace {

/// By OpenGL's codes.
Wrap wrap_of(const Json& code) {
    switch (code.whole_or(10497)) {
        case 10497:
            return Wrap::repeat;
        case 33071:
            return Wrap::clamp;
        case 33648:
            return Wrap::mirror;
        default:
            code.fail("is not a wrap mode that glTF has");
    }
}

/// KHR_texture_transform's, turned over: glTF's v runs down a picture, and the model's runs up.
UvMapping mapping_of(const Json& transform) {
    const auto pair = [](const Json& list, double otherwise) {
        if (!list) return Vec2d{otherwise, otherwise};
        return Vec2d{list.item(0).number(-1e6, 1e6), list.item(1).number(-1e6, 1e6)};
    };
    const Vec2d offset = pair(transform["offset"], 0), scale = pair(transform["scale"], 1);
    const double angle = transform["rotation"].number_or(0);
    const Vec2d along = scale * std::cos(angle), across = scale * std::sin(angle);
    return {cast<float>(along), cast<float>(Vec2d{offset.x + across.y, 1 - offset.y - along.y}),
            cast<float>(Vec2d{-across.y, across.x})};
}

}  // namespace

model::TextureId Inputs::add(decltype(model::Texture::kind) kind) {
    return append(document_.scene.textures, {std::move(kind), document_.where()});
}

model::ImageTexture Inputs::image(const Json& reference, model::Channel channel) {
    const Json texture = reference["index"].pick_from(document_["textures"]);
    const Json transform = reference.extension("KHR_texture_transform");
    model::ImageTexture result{document_.image_file(texture["source"]), mapping_of(transform)};
    result.file.channel = channel;
    if (texture["sampler"]) {
        constexpr std::size_t nearest = 9728;
        const Json sampler = texture["sampler"].pick_from(document_["samplers"]);
        result.wrap = wrap_of(sampler["wrapS"]);
        result.wrap_v = wrap_of(sampler["wrapT"]);
        result.interpolate = sampler["magFilter"].whole_or(0) != nearest;
    }
    const std::size_t set = transform["texCoord"].whole_or(reference["texCoord"].whole_or(0));
    if (!std::ranges::contains(uv_sets_, set)) uv_sets_.push_back(set);
    if (uv_sets_.size() > 2)
        reference.fail("uses a third set of texture coordinates, and one material may use two");
    result.uses_second_uvs = set != uv_sets_.front();
    return result;
}

model::Input Inputs::number(double factor, const Json& reference, model::Channel channel) {
    if (!reference || factor == 0) return model::constant_input(factor);
    model::ImageTexture texture = image(reference, channel);
    texture.scale = factor;
    return add(std::move(texture));
}

model::Input Inputs::colour(Vec3d factor, const Json& reference) {
    if (reference && factor != Vec3d{}) {
        model::ImageTexture texture = image(reference, model::Channel::colour);
        texture.tint = factor;
        return add(std::move(texture));
    }
    if (factor.x == factor.y && factor.y == factor.z) return model::constant_input(factor.x);
    return model::Spectrum{max_component(factor) > 1 ? model::rgb_unbounded(factor)
                                                     : model::rgb_reflectance(factor)};
}

Vec3d colour_or(const Json& colour, Vec3d otherwise) {
    if (!colour) return otherwise;
    const auto channel = [&](std::size_t i) {
        const double value = colour.item(i).number(-1e6, 1e6);
        return value < 1e-30 ? 0 : value;
    };
    return {channel(0), channel(1), channel(2)};
}

}  // namespace balmer::import::gltf
