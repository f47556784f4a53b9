#include "textures.hpp"

#include <ranges>

#include <fmt/core.h>

#include "balmer/import/text.hpp"
#include "balmer/support/files.hpp"

namespace balmer::import::pbrt {
namespace {

using boost::variant2::get_if;
using model::Input;

constexpr int deepest_nesting = 100;
constexpr int most_look_ups = 10000;

template <class Kind>
Input add(Kind kind, const Statement& statement, const Textures& textures) {
    return append(textures.context().scene.textures, {std::move(kind), statement.where});
}

UvMapping read_mapping(Statement& statement) {
    constexpr Word<bool> mappings[] = {
        {"uv", true}, {"spherical", false}, {"cylindrical", false}, {"planar", false}};
    const std::string name = statement.string("mapping", "uv");
    const SourceLocation& where = statement.where_is("mapping");
    if (!look_up(mappings, "mapping", name, where)) {
        refuse(where, fmt::format("the texture mapping \"{}\"", name));
    }
    return {cast<float>(Vec2d{statement.number("uscale", 1), statement.number("vscale", 1)}),
            cast<float>(Vec2d{statement.number("udelta", 0), statement.number("vdelta", 0)})};
}

model::Encoding parse_encoding(const Parameter& parameter) {
    const std::string& name = parameter.only_string();
    if (name == "sRGB") return {};
    if (name == "linear") return {1};
    const std::size_t start = name.find_first_not_of(' ', std::string_view("gamma").size());
    const Maybe<double> gamma = name.starts_with("gamma ") && start != std::string::npos
                                    ? parse_number(name.substr(start))
                                    : std::nullopt;
    if (!gamma) parameter.fail(R"(must be "sRGB", "linear" or "gamma" and a number)");
    parameter.check(*gamma, positive);
    return {*gamma};
}

/// pbrt applies "encoding" only to PNG, and reads its other integer formats as sRGB.
model::ImageFile read_image_file(Statement& statement, Context& context) {
    const Parameter& name = statement.require("filename", Type::string);
    model::ImageFile file{context.find_asset(name.only_string(), name.where).path,
                          model::Encoding{}, name.where};
    if (const Parameter* parameter = statement.find("encoding", {Type::string})) {
        const model::Encoding encoding = parse_encoding(*parameter);
        const std::string extension = extension_of(file.path);
        const bool holds_floats = extension == ".exr" || extension == ".pfm" || extension == ".hdr";
        if (extension == ".png") {
            file.encoding = encoding;
        } else if (encoding.gamma && !holds_floats) {
            context.warn(parameter->where, "as in pbrt, \"encoding\" applies only to PNG files");
        }
    }
    return file;
}

Input constant(Statement& statement, Role role, Textures& textures) {
    return textures.input(statement, "value", role, any_number, 1);
}

Input image(Statement& statement, Role role, Textures& textures) {
    constexpr Word<std::optional<Wrap>> wraps[] = {{"repeat", Wrap::repeat},
                                                   {"clamp", Wrap::clamp},
                                                   {"black", Wrap::black},
                                                   {"octahedralsphere", std::nullopt}};
    constexpr Word<bool> interpolates[] = {
        {"point", false}, {"bilinear", true}, {"trilinear", true}, {"ewa", true}, {"EWA", true}};
    const std::string wrap_name = statement.string("wrap", "repeat");
    const std::optional<Wrap> wrap = look_up(wraps, "wrap", wrap_name, statement.where_is("wrap"));
    if (!wrap) refuse(statement.where_is("wrap"), fmt::format("the wrap \"{}\"", wrap_name));
    statement.ignore(Type::real, {"maxanisotropy"});

    model::ImageTexture texture;
    texture.file = read_image_file(statement, textures.context());
    if (role == Role::number) texture.file.channel = model::Channel::coverage;
    texture.mapping = read_mapping(statement);
    texture.wrap = *wrap;
    texture.interpolate = look_up(interpolates, "filter", statement.string("filter", "bilinear"),
                                  statement.where_is("filter"));
    texture.scale = statement.number("scale", 1, not_negative);
    texture.invert = statement.boolean("invert", false);
    return add(std::move(texture), statement, textures);
}

Input checkerboard(Statement& statement, Role role, Textures& textures) {
    if (statement.integer("dimension", 2, {2, 3, "2 or 3"}) == 3) {
        refuse(statement.where_is("dimension"), "a 3D checkerboard");
    }
    model::CheckerTexture texture;
    texture.even = textures.input(statement, "tex1", role, any_number, 1);
    texture.odd = textures.input(statement, "tex2", role, any_number, 0);
    texture.mapping = read_mapping(statement);
    return add(std::move(texture), statement, textures);
}

Input scale(Statement& statement, Role role, Textures& textures) {
    // A blend from black, since only its amount is read as a plain number.
    model::BlendTexture product{model::constant_input(0)};
    product.second = textures.input(statement, "tex", role, any_number, 1);
    product.amount = textures.input(statement, "scale", Role::number, any_number, 1);

    // pbrt scales an image's texels before it inverts them and makes spectra of them.
    const auto* id = get_if<model::TextureId>(&product.second);
    const std::optional<double> factor = constant_value(product.amount);
    if (id != nullptr && factor && *factor >= 0) {
        const model::Texture& scaled = textures.context().scene.textures[id->index];
        if (const auto* original = get_if<model::ImageTexture>(&scaled.kind)) {
            model::ImageTexture copy = *original;
            copy.scale *= *factor;
            return add(std::move(copy), statement, textures);
        }
    }
    return add(std::move(product), statement, textures);
}

Input blend(Statement& statement, Role role, Textures& textures) {
    model::BlendTexture texture;
    texture.first = textures.input(statement, "tex1", role, any_number, 0);
    texture.second = textures.input(statement, "tex2", role, any_number, 1);
    texture.amount = textures.input(statement, "amount", Role::number, any_number, 0.5);
    return add(std::move(texture), statement, textures);
}

constexpr Word<Input (*)(Statement&, Role, Textures&)> texture_kinds[] = {
    {"constant", constant},    {"imagemap", image}, {"checkerboard", checkerboard},
    {"scale", scale},          {"mix", blend},      {"bilerp", nullptr},
    {"directionmix", nullptr}, {"dots", nullptr},   {"fbm", nullptr},
    {"marble", nullptr},       {"ptex", nullptr},   {"windy", nullptr},
    {"wrinkled", nullptr},
};

}  // namespace

void Textures::define(const std::string& name, const std::string& type, Statement statement) {
    constexpr Word<bool> is_number[] = {{"float", true}, {"spectrum", false}};
    const SourceLocation where = statement.where;
    auto& definitions = look_up(is_number, "texture type", type, where) ? numbers_ : spectra_;
    if (!definitions.try_emplace(name, Definition{std::move(statement)}).second) {
        throw InputError(where, fmt::format("the texture \"{}\" is already defined", name));
    }
}

Input Textures::named(const Parameter& parameter, Role role) {
    auto& definitions = role == Role::number ? numbers_ : spectra_;
    const auto found = definitions.find(parameter.only_string());
    if (found == definitions.end()) {
        const auto names = std::ranges::to<std::vector>(std::views::keys(definitions));
        const char* const sort = role == Role::number ? "float texture" : "spectrum texture";
        throw InputError(parameter.where, unknown_word(sort, parameter.only_string(), names));
    }
    Definition& definition = found->second;
    if (!definition.built.contains(role)) {
        if (++depth_ > deepest_nesting) {
            parameter.fail(fmt::format("names a texture that contains itself, or lies over {} deep",
                                       deepest_nesting));
        }
        const int outer = std::exchange(look_ups_, 1);
        definition.built.emplace(
            role, build(texture_kinds, "texture", definition.statement, role, *this));
        definition.look_ups = std::exchange(look_ups_, outer);
        --depth_;
    }
    if (depth_ > 0) look_ups_ += definition.look_ups;
    if (look_ups_ > most_look_ups) {
        parameter.fail(fmt::format("makes a texture take over {} look-ups", most_look_ups));
    }
    return definition.built.at(role);
}

std::optional<Input> Textures::input(Statement& statement, std::string_view name, Role role,
                                     const Range& range) {
    const Parameter* parameter =
        role == Role::number
            ? statement.find(name, {Type::real, Type::texture})
            : statement.find(name, {Type::rgb, Type::spectrum, Type::blackbody, Type::texture});
    if (parameter == nullptr) return std::nullopt;
    Input value = parameter->type == Type::texture
                      ? named(*parameter, role)
                      : Input{read_spectrum(*parameter, role, context_)};
    // A colour's range was checked as it was read.
    const auto* spectrum = get_if<model::Spectrum>(&value);
    if (spectrum != nullptr && get_if<model::RgbSpectrum>(spectrum) == nullptr) {
        check_values(*spectrum, *parameter, range);
    }
    return value;
}

Input Textures::input(Statement& statement, std::string_view name, Role role, const Range& range,
                      double fallback) {
    return input(statement, name, role, range).value_or(model::constant_input(fallback));
}

}  // namespace balmer::import::pbrt
