#include "textures.hpp"

#include "balmer/support/files.hpp"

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
    return model::ImageTexture{
        .file = read_image_file(fields, "image", context),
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

const std::vector<Type<TextureKind(const Fields&, Use, Context&)>> texture_forms{
    {"image",
     {"image", "tiles", "offset", "scale", "invert", "wrap", "interpolate", "encoding"},
     read_image},
    {"checker", {"checker", "tiles", "offset"}, read_checker},
    {"product", {"product"}, read_product},
    {"blend", {"blend", "amount"}, read_blend},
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
    if (value.is_table() && use == Use::fraction) {
        Fields(value, texture_keys).fail({}, "\"" + value.key + "\" must be a number or a texture");
    }
    return read_spectrum(value, use, texture_keys);
}

model::ImageFile read_image_file(const Fields& fields, std::string_view key, Context& context) {
    const Value& name = fields.at(key);
    model::ImageFile file{.path = find_input(name.text(), context.folder, name.where),
                          .where = name.where};
    if (const Value* encoding = fields.find("encoding")) file.encoding = read_encoding(*encoding);
    context.scene.input_files.push_back(file.path);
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
