#include "script.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "words.hpp"

namespace balmer::import::radiance {
namespace {

constexpr double most_corners = 5e7;
/// What a round shape, a modifier or a copy counts as.
constexpr double corners_of_a_record = 10;

struct SurfaceType {
    std::string_view name;
    Kind kind;
    bool faces_inwards = false;
};

constexpr SurfaceType surface_types[] = {
    {"polygon", Kind::polygon},     {"sphere", Kind::sphere},  {"bubble", Kind::sphere, true},
    {"cone", Kind::cone},           {"cup", Kind::cone, true}, {"cylinder", Kind::cylinder},
    {"tube", Kind::cylinder, true}, {"ring", Kind::ring},      {"source", Kind::source},
    {"instance", Kind::binary},     {"mesh", Kind::binary}};

double corners_of(const Primitive& primitive) {
    if (primitive.kind == Kind::polygon) return static_cast<double>(primitive.real_count) / 3;
    return primitive.kind == Kind::cone ? 2 * cone_sides : corners_of_a_record;
}

void read_arguments(Words& words, Script& script, Primitive& primitive) {
    const bool is_alias = primitive.type == "alias";
    primitive.first_string = script.strings.size();
    primitive.first_real = script.reals.size();
    primitive.string_count = is_alias ? 1 : words.count();
    for (std::size_t i = 0; i < primitive.string_count; ++i) script.strings.push_back(words.word());
    if (is_alias) return;
    if (words.count() != 0) words.fail("the count of integer arguments must be 0");
    primitive.real_count = words.count();
    for (std::size_t i = 0; i < primitive.real_count; ++i) script.reals.push_back(words.number());
}

void expand_copies(const Inclusion& inclusion, const Placing& outer, Wanted wanted,
                   const std::function<void(const Primitive&, const Placing&)>& visit) {
    const Xform& xform = inclusion.xform;
    Placing placing{{},
                    outer.modifier.empty() ? xform.modifier : outer.modifier,
                    outer.prefix + xform.prefix,
                    outer.is_inverted != xform.inverts};
    const auto copies = static_cast<std::size_t>(xform.copies());
    for (std::size_t copy = 0; copy < copies; ++copy) {
        placing.world_from_script = outer.world_from_script * xform.transform_of(copy);
        if (!(placing.scale() >= 1e-12 && placing.scale() <= 1e12) ||
            !is_finite(placing.world_from_script.origin)) {
            throw InputError(inclusion.where, "the scale must lie between 1e-12 and 1e12");
        }
        for (const Script* source : inclusion.sources) expand(*source, placing, wanted, visit);
    }
}

}  // namespace

std::span<const std::string_view> Primitive::strings() const {
    return std::span(script->strings).subspan(first_string, string_count);
}

std::span<const double> Primitive::reals() const {
    return std::span(script->reals).subspan(first_real, real_count);
}

std::span<const double> Primitive::reals(std::size_t count) const {
    if (real_count != count) fail(fmt::format("needs {} reals, but has {}", count, real_count));
    return reals();
}

Vec3d Primitive::triple(std::size_t first) const {
    const std::span<const double> all = reals();
    return {all[first], all[first + 1], all[first + 2]};
}

SourceLocation Primitive::where() const { return {script->start.file, line}; }

void Primitive::fail(const std::string& cause) const {
    throw InputError(where(), fmt::format("{} {} {}", printable(type), quoted_word(name), cause));
}

void Script::include(Inclusion inclusion) {
    double each = corners_of_a_record * (1 + static_cast<double>(inclusion.xform.steps.size()));
    for (const Script* source : inclusion.sources) {
        each += source->size + 1;
        depth = std::max(depth, source->depth + 1);
        has_modifiers |= source->has_modifiers;
    }
    size += each * inclusion.xform.copies();
    if (!(size <= most_corners)) {
        throw InputError(inclusion.where, "this makes a scene of more than 50 million corners");
    }
    if (depth > deepest_inclusion) {
        throw InputError(inclusion.where,
                         fmt::format("commands nest more than {} deep", deepest_inclusion));
    }
    inclusion.place = primitives.size();
    inclusions.push_back(std::move(inclusion));
}

void Script::parse(const std::function<void(const std::string&, const SourceLocation&)>& run) {
    for (Words words(start, text); !words.at_end();) {
        Primitive primitive{.script = this, .line = words.line_number()};
        primitive.modifier = words.word();
        if (primitive.modifier.starts_with('!')) {
            run(words.command_from(primitive.modifier.data() + 1), primitive.where());
            continue;
        }
        primitive.type = words.word();
        primitive.name = words.word();
        read_arguments(words, *this, primitive);
        const auto* type = std::ranges::find(surface_types, primitive.type, &SurfaceType::name);
        if (type != std::end(surface_types)) {
            primitive.kind = type->kind;
            primitive.faces_inwards = type->faces_inwards;
        }
        has_modifiers |= primitive.kind == Kind::modifier;
        size += corners_of(primitive);
        primitives.push_back(primitive);
    }
}

void expand(const Script& script, const Placing& placing, Wanted wanted,
            const std::function<void(const Primitive&, const Placing&)>& visit) {
    if (wanted == Wanted::modifiers && !script.has_modifiers) return;
    std::size_t next = 0;
    const auto visit_until = [&](std::size_t end) {
        for (; next < end; ++next) {
            const Primitive& primitive = script.primitives[next];
            if (wanted == Wanted::everything || primitive.kind == Kind::modifier)
                visit(primitive, placing);
        }
    };
    for (const Inclusion& inclusion : script.inclusions) {
        visit_until(inclusion.place);
        expand_copies(inclusion, placing, wanted, visit);
    }
    visit_until(script.primitives.size());
}

}  // namespace balmer::import::radiance
