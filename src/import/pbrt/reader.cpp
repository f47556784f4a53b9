// pbrt's directives, and the graphics state that they change.

#include <algorithm>
#include <unordered_map>

#include <fmt/core.h>

#include "balmer/import/pbrt.hpp"

#include "colour_spaces.hpp"
#include "context.hpp"
#include "lights.hpp"
#include "materials.hpp"
#include "media.hpp"
#include "options.hpp"
#include "statement.hpp"
#include "textures.hpp"
#include "transforms.hpp"
#include "world.hpp"

namespace balmer::import::pbrt {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t deepest_include = 100;
/// Files that each include the next twice would take for ever, well within that depth. Scenes that
/// repeat a file do so from one that is read once, so those repeats are not counted.
constexpr int most_nested_repeats = 10000;

struct State : Attributes {
    Defaults shape_defaults, light_defaults, material_defaults, medium_defaults, texture_defaults;
    const model::RgbSpace* space = nullptr;
};

/// An AttributeBegin or ObjectBegin that has not ended.
struct Scope {
    State outer;
    bool is_object;
    SourceLocation where;
};

struct Reader {
    Reader(const fs::path& file, model::Scene start) : context(file, std::move(start)) {
        state.material = materials.add({"diffuse", whole_file(file)});
        options.camera.where = whole_file(file);
    }

    Context context;
    Textures textures{context};
    Materials materials{textures};
    Media media{context};
    World world{context, materials};
    Options options;

    bool in_world = false;
    State state;
    std::vector<Scope> scopes;
    std::unordered_map<std::string, std::array<Transformd, 2>> coordinate_systems;
    std::vector<fs::path> open_files;
    std::unordered_map<std::string, int> times_read;
    int nested_repeats = 0;
};

/// A directive whose name has been read.
struct Call {
    Reader& reader;
    State& state;
    Tokens& tokens;
    SourceLocation where;

    Statement statement(const Defaults& defaults = {}) const {
        std::string kind = tokens.string();
        Statement statement(std::move(kind), where, read_parameters(tokens, state.space), defaults);
        statement.space = state.space;
        return statement;
    }
};

void read_directives(Reader& reader, const fs::path& file);

// Transforms

void identity(const Call& call) { call.state.transform.set({}, call.where); }

void set_transform(const Call& call) {
    call.state.transform.set(read_matrix(call.tokens), call.where);
}

template <Transformd (*Read)(Tokens&)>
void concatenate(const Call& call) {
    call.state.transform.concatenate(Read(call.tokens), call.where);
}

void name_coordinates(const Call& call) {
    call.reader.coordinate_systems[call.tokens.string()] = call.state.transform.ends;
}

void use_coordinates(const Call& call) {
    const std::string name = call.tokens.string();
    const auto found = call.reader.coordinate_systems.find(name);
    if (found != call.reader.coordinate_systems.end()) {
        call.state.transform.ends = found->second;
    } else {
        call.reader.context.warn(
            call.where, fmt::format("no coordinate system is named \"{}\"; ignored", name));
    }
}

void active_transform(const Call& call) {
    constexpr Word<std::array<bool, 2>> choices[] = {
        {"All", {true, true}}, {"StartTime", {true, false}}, {"EndTime", {false, true}}};
    const SourceLocation where = call.tokens.where();
    call.state.transform.active = look_up(choices, "time", call.tokens.next().text, where);
}

void transform_times(const Call& call) {
    call.state.transform.times = {call.tokens.number(), call.tokens.number()};
}

// Scopes and files

void attribute_begin(const Call& call) {
    call.reader.scopes.push_back({call.state, false, call.where});
}

void end_scope(const Call& call, bool is_object) {
    std::vector<Scope>& scopes = call.reader.scopes;
    if (scopes.back().is_object != is_object) {
        throw InputError(call.where, fmt::format("the {} at {} is still open",
                                                 is_object ? "AttributeBegin" : "ObjectBegin",
                                                 to_string(scopes.back().where)));
    }
    call.state = std::move(scopes.back().outer);
    scopes.pop_back();
}

void attribute_end(const Call& call) {
    if (call.reader.scopes.empty()) {
        call.reader.context.warn(call.where, "there is no AttributeBegin to end; ignored");
    } else {
        end_scope(call, false);
    }
}

void transform_begin(const Call& call) {
    call.reader.context.warn(call.where,
                             "TransformBegin is deprecated, and acts as AttributeBegin");
    attribute_begin(call);
}

void object_begin(const Call& call) {
    if (call.state.group) throw InputError(call.where, "objects cannot be defined inside objects");
    call.reader.scopes.push_back({call.state, true, call.where});
    call.state.group = call.reader.world.define_group(call.tokens.string(), call.where);
}

void object_end(const Call& call) {
    if (!call.state.group || call.reader.scopes.empty()) {
        throw InputError(call.where, "there is no ObjectBegin to end");
    }
    end_scope(call, true);
}

void check_scopes_ended(const Reader& reader) {
    if (reader.scopes.empty()) return;
    const Scope& scope = reader.scopes.back();
    throw InputError(scope.where,
                     scope.is_object ? "this has no ObjectEnd" : "this has no AttributeEnd");
}

void include_file(const Call& call) {
    Reader& reader = call.reader;
    const SourceLocation where = call.tokens.where();
    const fs::path file = reader.context.find_file(call.tokens.string(), where);
    const fs::path identity = fs::canonical(file);
    if (std::ranges::contains(reader.open_files, identity)) {
        throw InputError(where, fmt::format("\"{}\" includes itself", file.string()));
    }
    if (reader.open_files.size() > deepest_include) {
        throw InputError(where, fmt::format("files are included over {} deep", deepest_include));
    }
    if (reader.times_read[reader.open_files.back()] > 1 &&
        ++reader.nested_repeats > most_nested_repeats) {
        throw InputError(where, fmt::format("files that are included over and over may include "
                                            "others {} times in all",
                                            most_nested_repeats));
    }
    ++reader.times_read[identity];
    read_directives(reader, file);
}

/// Like Include, but the file's changes to the graphics state end with it.
void import_file(const Call& call) {
    Reader& reader = call.reader;
    const State outer = call.state;
    std::vector<Scope> scopes = std::exchange(reader.scopes, {});
    auto coordinate_systems = std::exchange(reader.coordinate_systems, {});
    include_file(call);
    check_scopes_ended(reader);
    call.state = outer;
    reader.scopes = std::move(scopes);
    reader.coordinate_systems = std::move(coordinate_systems);
}

// Settings

template <Statement Options::* Slot>
void option(const Call& call) {
    call.reader.options.*Slot = call.statement();
}

void camera(const Call& call) {
    call.reader.options.camera_medium = call.state.media.outside;
    const CurrentTransform world_from_camera = call.state.transform.inverted();
    call.reader.coordinate_systems["camera"] = world_from_camera.ends;
    call.reader.options.world_from_camera = world_from_camera;
    call.reader.options.camera = call.statement();
}

void global_option(const Call& call) { read_global_option(call.tokens); }

void skip_statement(const Call& call) { call.statement(); }

void color_space(const Call& call) {
    const SourceLocation where = call.tokens.where();
    call.state.space = colour_space_named(call.tokens.string(), where);
}

void world_begin(const Call& call) {
    call.reader.in_world = true;
    call.state.transform = {.times = call.state.transform.times};
    call.reader.coordinate_systems["world"] = call.state.transform.ends;
    apply_options(call.reader.options, call.reader.context);
}

void world_end(const Call& call) {
    throw InputError(call.where, "WorldEnd is from pbrt-v3; convert the file with pbrt --upgrade");
}

// Attributes

void attribute(const Call& call) {
    constexpr Word<Defaults State::*> targets[] = {{"shape", &State::shape_defaults},
                                                   {"light", &State::light_defaults},
                                                   {"material", &State::material_defaults},
                                                   {"medium", &State::medium_defaults},
                                                   {"texture", &State::texture_defaults}};
    Defaults& defaults = call.state.*look_up(targets, "target", call.tokens.string(), call.where);
    std::vector<Parameter> merged = defaults ? *defaults : std::vector<Parameter>{};
    for (Parameter& parameter : read_parameters(call.tokens, call.state.space)) {
        std::erase_if(merged, [&](const Parameter& old) {
            return old.name == parameter.name && old.type == parameter.type;
        });
        merged.push_back(std::move(parameter));
    }
    defaults = std::make_shared<const std::vector<Parameter>>(std::move(merged));
}

void reverse_orientation(const Call& call) { call.state.reversed = !call.state.reversed; }

void medium_interface(const Call& call) {
    const auto read_side = [&] {
        const SourceLocation where = call.tokens.where();
        return call.reader.media.named(call.tokens.string(), where);
    };
    model::MediumSides& sides = call.state.media;
    sides.inside = read_side();
    sides.outside = call.tokens.peek().is_string() ? read_side() : sides.inside;
}

void make_named_medium(const Call& call) {
    if (call.state.transform.moves()) {
        call.reader.context.warn(call.where, "as in pbrt, a medium stays where its motion starts");
    }
    call.reader.media.define(call.statement(call.state.medium_defaults),
                             call.state.transform.ends[0]);
}

void texture(const Call& call) {
    const std::string name = call.tokens.string();
    const std::string type = call.tokens.string();
    call.reader.textures.define(name, type, call.statement(call.state.texture_defaults));
}

void material(const Call& call) {
    call.state.material = call.reader.materials.add(call.statement(call.state.material_defaults));
}

void make_named_material(const Call& call) {
    call.reader.materials.define(call.statement(call.state.material_defaults));
}

void named_material(const Call& call) {
    call.state.material = call.reader.materials.named(call.tokens.string(), call.where);
}

void area_light(const Call& call) {
    Statement statement = call.statement(call.state.light_defaults);
    call.state.area_light =
        statement.kind.empty() ? Id<AreaLight>{} : call.reader.world.add_area_light(statement);
}

// Things in the world

void light(const Call& call) {
    Context& context = call.reader.context;
    if (call.state.transform.moves()) {
        context.warn(call.where, "as in pbrt, a light stays where its motion starts");
    }
    Statement statement = call.statement(call.state.light_defaults);
    if (auto source = read_light(statement, call.state.transform.ends[0], context)) {
        source->medium = call.state.media.outside;
        context.scene.lights.push_back(std::move(*source));
    }
}

void shape(const Call& call) {
    Statement statement = call.statement(call.state.shape_defaults);
    call.reader.world.add_shape(statement, call.state);
}

void object_instance(const Call& call) {
    if (call.state.group) throw InputError(call.where, "an object cannot hold an instance");
    call.reader.world.add_instance(call.tokens.string(), call.state.transform.motion(call.where),
                                   call.where);
}

enum class Place : std::uint8_t { anywhere, before_world, in_world };

struct Directive {
    void (*run)(const Call&);
    Place place;
};

/// The ones that large scenes repeat come first.
constexpr Word<Directive> directives[] = {
    {"AttributeBegin", {attribute_begin, Place::in_world}},
    {"AttributeEnd", {attribute_end, Place::in_world}},
    {"Shape", {shape, Place::in_world}},
    {"ObjectInstance", {object_instance, Place::in_world}},
    {"Transform", {set_transform, Place::anywhere}},
    {"ConcatTransform", {concatenate<read_matrix>, Place::anywhere}},
    {"Translate", {concatenate<read_translate>, Place::anywhere}},
    {"Rotate", {concatenate<read_rotate>, Place::anywhere}},
    {"Scale", {concatenate<read_scale>, Place::anywhere}},
    {"NamedMaterial", {named_material, Place::in_world}},
    {"Material", {material, Place::in_world}},
    {"AreaLightSource", {area_light, Place::in_world}},
    {"LightSource", {light, Place::in_world}},
    {"Accelerator", {skip_statement, Place::before_world}},
    {"ActiveTransform", {active_transform, Place::anywhere}},
    {"Attribute", {attribute, Place::anywhere}},
    {"Camera", {camera, Place::before_world}},
    {"ColorSpace", {color_space, Place::anywhere}},
    {"CoordinateSystem", {name_coordinates, Place::anywhere}},
    {"CoordSysTransform", {use_coordinates, Place::anywhere}},
    {"Film", {option<&Options::film>, Place::before_world}},
    {"Identity", {identity, Place::anywhere}},
    {"Import", {import_file, Place::in_world}},
    {"Include", {include_file, Place::anywhere}},
    {"Integrator", {option<&Options::integrator>, Place::before_world}},
    {"LookAt", {concatenate<read_look_at>, Place::anywhere}},
    {"MakeNamedMaterial", {make_named_material, Place::in_world}},
    {"MakeNamedMedium", {make_named_medium, Place::anywhere}},
    {"MediumInterface", {medium_interface, Place::anywhere}},
    {"ObjectBegin", {object_begin, Place::in_world}},
    {"ObjectEnd", {object_end, Place::in_world}},
    {"Option", {global_option, Place::anywhere}},
    {"PixelFilter", {option<&Options::filter>, Place::before_world}},
    {"ReverseOrientation", {reverse_orientation, Place::in_world}},
    {"Sampler", {option<&Options::sampler>, Place::before_world}},
    {"Texture", {texture, Place::in_world}},
    {"TransformBegin", {transform_begin, Place::in_world}},
    {"TransformEnd", {attribute_end, Place::in_world}},
    {"TransformTimes", {transform_times, Place::before_world}},
    {"WorldBegin", {world_begin, Place::before_world}},
    {"WorldEnd", {world_end, Place::anywhere}},
};

void read_directives(Reader& reader, const fs::path& file) {
    std::error_code unreadable;
    reader.open_files.push_back(fs::canonical(file, unreadable));
    for (Tokens tokens(file); !tokens.at_end();) {
        const char first = tokens.peek().text.front();
        if (first < 'A' || first == '[' || first == ']') tokens.fail_expecting("a directive");
        const Call call{reader, reader.state, tokens, tokens.where()};
        const std::string_view name = tokens.next().text;
        const Directive& directive = look_up(directives, "directive", name, call.where);
        if (directive.place == (reader.in_world ? Place::before_world : Place::in_world)) {
            throw InputError(call.where, fmt::format("{} cannot come {} WorldBegin", name,
                                                     reader.in_world ? "after" : "before"));
        }
        directive.run(call);
    }
    reader.open_files.pop_back();
}

}  // namespace
}  // namespace balmer::import::pbrt

namespace balmer::import {

model::Scene read_pbrt(const std::filesystem::path& file, model::Scene start) {
    pbrt::Reader reader(file, std::move(start));
    pbrt::read_directives(reader, file);
    if (!reader.in_world) throw InputError(whole_file(file), "the scene has no WorldBegin");
    pbrt::check_scopes_ended(reader);
    reader.media.finish();
    reader.world.finish();
    return std::move(reader.context.scene);
}

}  // namespace balmer::import
