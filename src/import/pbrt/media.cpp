#include "media.hpp"

#include <ranges>

#include <fmt/core.h>

#include "balmer/import/vol_file.hpp"

#include "measured_media.hpp"
#include "spectra.hpp"

namespace balmer::import::pbrt {
namespace {

model::Spectrum read_coefficient(Statement& statement, std::string_view name, double fallback,
                                 Context& context) {
    const Parameter* parameter = find_spectrum(statement, name);
    if (parameter == nullptr) return model::ConstantSpectrum{fallback};
    model::Spectrum spectrum = read_spectrum(*parameter, Role::unbounded, context);
    check_values(spectrum, *parameter, not_negative);
    return spectrum;
}

model::Medium read_optics(Statement& statement, Context& context) {
    if (model::value_range(read_coefficient(statement, "Le", 0, context)).highest > 0) {
        refuse(statement.where_is("Le"), "a medium that glows");
    }
    statement.ignore(Type::real, {"Lescale"});
    // pbrt's phase function goes no further.
    constexpr double sharpest = 0.99;
    const double g = statement.number("g", 0, {-1, 1, "from -1 to 1"});
    return {.absorption = read_coefficient(statement, "sigma_a", 1, context),
            .scattering = read_coefficient(statement, "sigma_s", 1, context),
            .scale = statement.number("scale", 1, not_negative),
            .anisotropy = std::clamp(g, -sharpest, sharpest),
            .where = statement.where};
}

model::Medium homogeneous(Statement& statement, const Transformd& /*transform*/, Context& context) {
    model::Medium medium = read_optics(statement, context);
    const std::string preset = statement.string("preset", "");
    if (preset.empty()) return medium;
    const SourceLocation& where = statement.where_is("preset");
    const MeasuredMedium& measured = look_up(measured_media, "preset", preset, where);
    medium.absorption = model::rgb_unbounded(measured.absorption);
    medium.scattering = model::rgb_unbounded(measured.scattering);
    if (find_spectrum(statement, "sigma_a") != nullptr ||
        find_spectrum(statement, "sigma_s") != nullptr) {
        context.warn(where, R"("preset" takes the place of "sigma_a" and "sigma_s")");
    }
    return medium;
}

Transformd read_grid_box(Statement& statement) {
    const Vec3d first = statement.point("p0", {});
    const Vec3d second = statement.point("p1", {1, 1, 1});
    const Transformd box = translation(min(first, second)) * scaling(abs(second - first));
    if (!(box.determinant() > 0)) {
        throw InputError(statement.where, R"(nothing lies between "p0" and "p1")");
    }
    return box;
}

model::Medium uniform_grid(Statement& statement, const Transformd& transform, Context& context) {
    if (const Parameter* temperature = statement.find("temperature", {Type::real})) {
        refuse(temperature->where, "a medium that glows");
    }
    statement.ignore(Type::real, {"temperaturecutoff", "temperatureoffset", "temperaturescale"});

    auto grid = std::make_shared<model::DensityGrid>();
    grid->size = {statement.integer("nx", 1, positive), statement.integer("ny", 1, positive),
                  statement.integer("nz", 1, positive)};
    const Parameter& density = statement.require("density", Type::real);
    const double cells = cell_count(grid->size);
    if (static_cast<double>(density.numbers.size()) != cells) {
        density.fail(fmt::format("takes nx * ny * nz = {:.0f} values, not {}", cells,
                                 density.numbers.size()));
    }
    for (const double value : density.numbers) density.check(value, not_negative);
    grid->values.assign(density.numbers.begin(), density.numbers.end());
    grid->world_from_cube = transform * read_grid_box(statement);

    model::Medium medium = read_optics(statement, context);
    medium.grid = std::move(grid);
    return medium;
}

constexpr Word<model::Medium (*)(Statement&, const Transformd&, Context&)> medium_kinds[] = {
    {"homogeneous", homogeneous}, {"uniformgrid", uniform_grid}, {"cloud", nullptr},
    {"nanovdb", nullptr},         {"rgbgrid", nullptr},
};

}  // namespace

void Media::define(Statement statement, const Transformd& world_from_medium) {
    const std::string name = statement.kind;
    if (definitions_.contains(name)) {
        throw InputError(statement.where,
                         fmt::format("the medium \"{}\" is already defined", name));
    }
    statement.kind = statement.require("type", Type::string).only_string();
    definitions_.emplace(name, Definition{std::move(statement), world_from_medium});
}

model::MediumId Media::named(const std::string& name, const SourceLocation& where) {
    if (name.empty()) return {};
    model::MediumId& id = ids_[name];
    if (!id) id = append(context_.scene.media, {.where = where});
    return id;
}

void Media::finish() {
    for (const auto& [name, id] : ids_) {
        model::Medium& medium = context_.scene.media[id.index];
        const auto found = definitions_.find(name);
        if (found == definitions_.end()) {
            const auto names = std::ranges::to<std::vector>(std::views::keys(definitions_));
            throw InputError(medium.where, unknown_word("medium", name, names));
        }
        auto& [statement, transform] = found->second;
        medium = build(medium_kinds, "medium", statement, transform, context_);
    }
}

}  // namespace balmer::import::pbrt
