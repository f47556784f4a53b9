#include "modifiers.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "balmer/import/text.hpp"

namespace balmer::import::radiance {
namespace {

constexpr int longest_chain = 64;

bool say_the_same(const Primitive& a, const Primitive& b) {
    return a.modifier == b.modifier && a.type == b.type &&
           std::ranges::equal(a.strings(), b.strings()) && std::ranges::equal(a.reals(), b.reals());
}

bool is_material(std::string_view type) {
    return is_among(
        type, {"plastic", "metal", "trans", "plastic2", "metal2", "trans2", "glass", "dielectric",
               "mirror", "light", "glow", "illum", "spotlight", "mixfunc"});
}

std::optional<Vec3d> constant_pattern(const Primitive& pattern) {
    const std::size_t channels = pattern.type == "colorfunc" ? 3 : 1;
    if (!is_among(pattern.type, {"brightfunc", "colorfunc"}) || pattern.string_count < channels)
        return std::nullopt;
    Vec3d colour;
    for (int i = 0; i < 3; ++i) {
        const std::optional<double> value = constant_of(pattern.strings()[i % channels], pattern);
        if (!value) return std::nullopt;
        colour[i] = *value;
    }
    return colour;
}

bool uses_file(const Primitive& primitive, std::string_view type, std::size_t index,
               std::string_view file) {
    return primitive.type == type && primitive.string_count > index &&
           names_file(primitive.strings()[index], file);
}

void add_link(const Definition& link, std::string_view name, Finish& finish) {
    const Primitive& primitive = *link.primitive;
    if (is_material(primitive.type)) {
        if (finish.material != nullptr) primitive.fail("cannot modify another material");
        finish.material = &link;
        finish.name = name;
    } else if (const std::optional<Vec3d> colour = constant_pattern(primitive)) {
        finish.tint = finish.tint * *colour;
    } else if (uses_file(primitive, "texfunc", 3, "tmesh.cal")) {
        finish.smoothing = &link;
    } else if (uses_file(primitive, "brightfunc", 1, "skybright.cal") ||
               uses_file(primitive, "brightfunc", 1, "perezlum.cal") ||
               uses_file(primitive, "brightdata", 2, "source.cal")) {
        if (finish.pattern != nullptr) primitive.fail("cannot be joined with a second pattern");
        finish.pattern = &link;
    } else {
        primitive.fail(
            "has no match in Balmer, which reads the common materials, constant patterns, and the "
            "functions that gensky, gendaylit, ies2rad and obj2rad write");
    }
}

}  // namespace

Transformd Definition::world_from_function(std::size_t plain_strings) const {
    const std::span<const std::string_view> words = primitive->strings().subspan(plain_strings);
    Arguments arguments({words.begin(), words.end()}, primitive->where());
    const Transformd pose = world_from_script * read_xform(arguments).transform_of(0);
    if (!arguments.at_end() || !(length(pose.x) >= 1e-12 && length(pose.x) <= 1e12) ||
        !is_finite(pose.origin)) {
        primitive->fail("must end its strings with a sound transform");
    }
    return pose;
}

std::optional<double> constant_of(std::string_view expression, const Primitive& primitive) {
    if (expression.size() != 2 || expression[0] != 'A') return as_number(expression);
    const std::size_t index = expression[1] - '1';
    return index < std::min<std::size_t>(primitive.real_count, 9)
               ? std::optional(primitive.reals()[index])
               : std::nullopt;
}

bool names_file(std::string_view word, std::string_view file) {
    return word.substr(word.find_last_of("/\\") + 1) == file;
}

Modifiers::Modifiers(const Script& whole, const model::Scene& scene) : scene_(scene) {
    expand(whole, {}, Wanted::modifiers, [&](const Primitive& primitive, const Placing& placing) {
        definitions_.push_back({&primitive, placing.world_from_script, definitions_.size()});
        by_name_[primitive.name].push_back(&definitions_.back());
    });
}

const Definition* Modifiers::find(std::string_view name, const Primitive& user,
                                  std::size_t place) const {
    if (name == "void") return nullptr;
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) {
        if (!scene_.missing_files.empty()) throw scene_.missing_files.front().error;
        user.fail(fmt::format("needs the modifier {}, which none of the files defines",
                              quoted_word(name)));
    }
    const std::vector<const Definition*>& all = found->second;
    const auto later = std::ranges::lower_bound(all, place, {}, &Definition::place);
    if (later != all.begin()) return *std::prev(later);
    if (!agreed_.insert(all.front()).second) return all.front();
    for (const Definition* other : all) {
        if (say_the_same(*other->primitive, *all.front()->primitive)) continue;
        user.fail(
            fmt::format("comes before {}, which is defined one way at {} and another at {}; "
                        "give the file that defines it first",
                        quoted_word(name), to_string(all.front()->primitive->where()),
                        to_string(other->primitive->where())));
    }
    return all.front();
}

Finish Modifiers::finish_of(std::string_view name, const Primitive& user, std::size_t place) const {
    int steps = 0;
    const auto follow = [&](const Definition& from, std::string_view next) {
        if (++steps > longest_chain) from.primitive->fail("is its own modifier, or lies too deep");
        return find(next, *from.primitive, from.place);
    };
    Finish finish;
    for (const Definition* link = find(name, user, place); link != nullptr;) {
        // An alias has the body of its target, and its modifier too if it inherits that.
        const Definition* body = link;
        const Definition* modified = link;
        while (body->primitive->type == "alias") {
            const Definition* target = follow(*body, body->primitive->strings()[0]);
            if (target == nullptr) body->primitive->fail("cannot stand for void");
            if (modified == body && body->primitive->modifier == "inherit") modified = target;
            body = target;
        }
        add_link(*body, link->primitive->name, finish);
        link = follow(*modified, modified->primitive->modifier);
    }
    if (finish.material == nullptr && steps > 0) user.fail("has a pattern but no material");
    return finish;
}

}  // namespace balmer::import::radiance
