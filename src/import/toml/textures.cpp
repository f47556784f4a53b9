#include "textures.hpp"

#include "balmer/import/assets.hpp"

namespace balmer::import::scene_file {
namespace {

using TextureKind = decltype(model::Texture::kind);

UvMapping read_mapping(const Fields& fields, float default_tiles) {
    constexpr Range range{-1e6, 1e6};
    UvMapping mapping{.scale = {default_tiles, default_tiles}};
    if (const Value* tiles = fields.find("tiles")) {
        mapping.scale = cast<float>(tiles->number_or_pair(range));
    }
    if (const Value* offset = fields.find("offset")) {
        mapping.offset = cast<float>(offset->pair(range));
    }
    return mapping;
}

model::Channel read_channel(const Fields& fields, Use use) {
    using model::Channel;
    static const std::vector<Choice<Channel>> channels{{"rgb", Channel::colour},
                                                       {"red", Channel::red},
                                                       {"green", Channel::green},
                                                       {"blue", Channel::blue},
                                                       {"alpha", Channel::alpha}};
    if (const Value* name = fields.find("channel"))
        return row_named(*name, "channel", channels).meaning;
    return use == Use::opacity ? Channel::coverage : Channel::colour;
}

TextureKind read_image(const Fields& fields, Use use, Context& context) {
    static const std::vector<Choice<Wrap>> wraps{
        {"repeat", Wrap::repeat}, {"clamp", Wrap::clamp}, {"black", Wrap::black}};
    const Value* wrap = fields.find("wrap");
    const Value* scale = fields.find("scale");
    if (scale != nullptr && scale->number(any_amount) > allowed_values(use).highest) {
        scale->fail(
            "\"scale\" multiplies the picture's values, and this is too much for its use; "
            "\"tiles\" repeats a picture");
    }
    model::ImageFile file = read_image_file(fields, "image", context);
    file.channel = read_channel(fields, use);
    return model::ImageTexture{
        .file = std::move(file),
        .mapping = read_mapping(fields, 1),
        .wrap = wrap != nullptr ? row_named(*wrap, "wrap", wraps).meaning : Wrap::repeat,
        .interpolate = fields.boolean("interpolate", true),
        .scale = fields.number("scale", any_amount, 1),
        .invert = fields.boolean("invert", false)};
}

TextureKind read_checker(const Fields& fields, Use use, Context& context) {
    const auto pair = fields.at("checker").items(2);
    return model::CheckerTexture{read_input(pair[0], use, context),
                                 read_input(pair[1], use, context), read_mapping(fields, 8)};
}

TextureKind read_product(const Fields& fields, Use use, Context& context) {
    const auto pair = fields.at("product").items(2);
    return model::ProductTexture{read_input(pair[0], use, context),
                                 read_input(pair[1], use, context)};
}

TextureKind read_blend(const Fields& fields, Use use, Context& context) {
    const auto pair = fields.at("blend").items(2);
    return model::BlendTexture{read_input(pair[0], use, context), read_input(pair[1], use, context),
                               read_input(fields.at("amount"), Use::fraction, context)};
}

/// Runs between the two values of `key` as `amount` does from 0 to 1.
TextureKind spread_over(const Fields& fields, std::string_view key, const TextureKind& amount,
                        Use use, Context& context) {
    const auto pair = fields.at(key).items(2);
    return model::BlendTexture{read_input(pair[0], use, context), read_input(pair[1], use, context),
                               append(context.scene.textures, {amount, fields.where()})};
}

TextureKind read_noise(const Fields& fields, Use use, Context& context) {
    static const std::vector<Choice<NoiseLayout>> layouts{
        {"tube", NoiseLayout::tube}, {"sphere", NoiseLayout::sphere}, {"flat", NoiseLayout::flat}};
    NoisePattern pattern{.tiles = read_mapping(fields, 4).scale,
                         .warp = static_cast<float>(fields.number("warp", {0, 100}, 0))};
    if (const Value* seed = fields.find("seed")) pattern.seed = seed->integer({0, 1e9});
    if (const Value* octaves = fields.find("octaves")) pattern.octaves = octaves->integer({1, 12});
    if (const Value* name = fields.find("layout"))
        pattern.layout = row_named(*name, "layout", layouts).meaning;
    return spread_over(fields, "noise", pattern, use, context);
}

TextureKind read_ramp(const Fields& fields, Use use, Context& context) {
    Ramp ramp;
    if (const Value* from = fields.find("from")) ramp.from = cast<float>(from->pair({-1e6, 1e6}));
    if (const Value* to = fields.find("to")) ramp.to = cast<float>(to->pair({-1e6, 1e6}));
    if (std::hypot(ramp.to.x - ramp.from.x, ramp.to.y - ramp.from.y) < 1e-9F) {
        fields.fail({"to", "from"}, "\"from\" and \"to\" must differ");
    }
    return spread_over(fields, "gradient", ramp, use, context);
}

const std::vector<Type<TextureKind(const Fields&, Use, Context&)>> texture_forms{
    {"image",
     {"image", "tiles", "offset", "scale", "invert", "wrap", "interpolate", "encoding", "channel"},
     read_image},
    {"checker", {"checker", "tiles", "offset"}, read_checker},
    {"product", {"product"}, read_product},
    {"blend", {"blend", "amount"}, read_blend},
    {"noise", {"noise", "tiles", "octaves", "warp", "seed", "layout"}, read_noise},
    {"gradient", {"gradient", "from", "to"}, read_ramp},
};

model::Encoding read_encoding(const Value& value) {
    static const std::vector<Choice<model::Encoding>> names{{"srgb", {}}, {"linear", {1.0}}};
    if (value.is_number()) return {value.number({0.1, 10})};
    return row_named(value, "encoding", names).meaning;
}

}  // namespace

model::Input read_input(const Value& value, Use use, Context& context) {
    static const Words texture_keys = keys_of(texture_forms);
    if (const auto* form = value.is_table() ? form_of(value, texture_forms) : nullptr) {
        TextureKind kind = form->read(Fields(value, form->keys), use, context);
        return append(context.scene.textures, {std::move(kind), value.where});
    }
    if (value.is_table() && is_plain_number(use)) {
        Fields(value, texture_keys).fail({}, "\"" + value.key + "\" must be a number or a texture");
    }
    return read_spectrum(value, use, texture_keys);
}

model::Input read_input(const Fields& fields, std::string_view key, Use use, model::Input otherwise,
                        Context& context) {
    const Value* value = fields.find(key);
    return value != nullptr ? read_input(*value, use, context) : std::move(otherwise);
}

std::optional<model::Relief> read_relief(const Fields& fields, Context& context) {
    const Value* value = fields.find_one_of({"bump", "normal_map"});
    if (value == nullptr) return std::nullopt;
    if (value->key == "bump") {
        if (!value->is_table())
            value->must_be("a texture, such as { image = \"tiles.png\", scale = 0.002 }");
        return model::Relief{ReliefKind::height,
                             get<model::TextureId>(read_input(*value, Use::height, context))};
    }
    if (!value->is_table()) value->must_be("a picture, such as { image = \"normals.png\" }");
    const Fields map(*value, {"image", "tiles", "offset", "scale", "wrap", "interpolate"});
    return model::Relief{
        ReliefKind::normals,
        append(context.scene.textures, {read_image(map, Use::height, context), value->where}),
        map.number("scale", any_amount, 1)};
}

model::ImageFile read_image_file(const Fields& fields, std::string_view key, Context& context) {
    const Value& name = fields.at(key);
    model::ImageFile file{
        .path = find_asset(name.text(), context.folder, name.where, context.scene).path,
        .where = name.where};
    if (const Value* encoding = fields.find("encoding")) file.encoding = read_encoding(*encoding);
    return file;
}

SphereLayout read_layout(const Fields& fields) {
    static const std::vector<Choice<SphereLayout>> layouts{
        {"latitude-longitude", SphereLayout::latitude_longitude},
        {"equal-area", SphereLayout::equal_area}};
    const Value* layout = fields.find("layout");
    return (layout != nullptr ? row_named(*layout, "layout", layouts) : layouts.front()).meaning;
}

}  // namespace balmer::import::scene_file
