#include <fmt/core.h>

#include "balmer/import/photometry.hpp"
#include "balmer/support/files.hpp"

#include "fittings.hpp"
#include "keyframes.hpp"
#include "placement.hpp"
#include "sections.hpp"
#include "spectra.hpp"

namespace balmer::import::scene_file {
namespace {

using AreaShape = model::LuminousArea::Shape;
using Photometries = std::map<std::filesystem::path, std::shared_ptr<const model::Photometry>>;

constexpr std::size_t most_luminaires = 1'000'000;
constexpr std::size_t most_keyed_together = 10'000;
constexpr Range luminous_size{1e-4, 1000};

const Words flux_units{"lumens", "watts", "ppf"};

std::shared_ptr<const model::Photometry> photometry_of(const Value& name, Photometries& known,
                                                       Context& context) {
    const std::filesystem::path file = find_input(name.text(), context.folder, name.where);
    auto& photometry = known[std::filesystem::canonical(file)];
    if (photometry) return photometry;
    photometry = std::make_shared<const model::Photometry>(read_photometry(file));
    model::Scene& scene = context.scene;
    scene.input_files.push_back(file);
    if (photometry->tilt_file) scene.input_files.push_back(*photometry->tilt_file);
    scene.warnings.append_range(photometry->warnings);
    return photometry;
}

model::LuminousArea read_luminous_area(const Value& value) {
    static const Words shapes{"rectangle", "box", "disc", "cylinder", "sphere"};
    if (value.is_text() && value.text() == "point") return {};
    if (!value.is_table())
        value.must_be("\"point\", or a shape such as { rectangle = [0.6, 0.6] }");
    const Value& size = Fields(value, shapes).one_of(shapes);
    if (size.key == "box") return {AreaShape::box, size.triple(luminous_size)};
    if (size.key == "sphere")
        return {AreaShape::ellipsoid, Vec3d{1, 1, 1} * size.number(luminous_size)};
    if (size.key == "disc")
        return {AreaShape::cylinder, Vec3d{1, 1, 0} * size.number(luminous_size)};
    const auto [first, second] = size.pair(luminous_size);
    if (size.key == "cylinder") return {AreaShape::cylinder, {first, first, second}};
    return {AreaShape::box, {first, second, 0}};
}

/// Sets the flux and the power at full output.
void read_output(const Fields& fields, model::Luminaire& luminaire, Context& context) {
    const model::Photometry& photometry = *luminaire.photometry;
    const std::vector<model::LampSet>& sets = photometry.lamp_sets;
    double flux = flux_of(photometry);
    luminaire.input_watts = photometry.input_watts;
    const Value* given = fields.find_one_of({"lumens", "watts", "ppf", "lamp_set"});
    if (given != nullptr && given->key == "lamp_set") {
        if (sets.empty()) given->fail("this file's photometry is absolute, so it has no lamp sets");
        const model::LampSet& set = sets[given->integer({1, static_cast<double>(sets.size())}) - 1];
        flux *= set.lumens / sets.front().lumens;
        luminaire.input_watts = set.input_watts;
    } else if (given == nullptr && sets.size() > 1) {
        context.warn(
            fields.where(),
            fmt::format(
                "the file has {} lamp sets, and the first is used; choose with \"lamp_set\"",
                sets.size()));
    }
    luminaire.input_watts = fields.number("input_watts", {0, 1e9}, luminaire.input_watts);

    if (fields.find_one_of(flux_units) != nullptr) {
        luminaire.emission = read_emission(fields, flux_units);
        return;
    }
    if (photometry.unit != model::Unit::lumens && fields.find("spectrum") == nullptr) {
        fields.fail(
            {"file"},
            "this file's intensities are not in candela, so the luminaire needs a \"spectrum\"");
    }
    luminaire.emission = {read_emitted_spectrum(fields), photometry.unit, flux, fields.where(),
                          read_group(fields)};
    if (const char* problem = scaling_problem(luminaire.emission.spectrum, photometry.unit)) {
        fields.fail({"spectrum"},
                    fmt::format("{}, so it cannot give the file's flux; give \"watts\"", problem));
    }
}

/// From an array's middle to each of its members.
std::vector<Vec3d> read_array(const Fields& fields, const Context& context, std::size_t room) {
    std::vector<Vec3d> offsets{{}};
    if (fields.find("count") == nullptr && fields.find("spacing") == nullptr) return offsets;
    const std::span<const Value> counts = fields.at("count").items();
    if (counts.empty() || counts.size() > 3)
        fields.at("count").must_be("a list of one to three numbers");
    const std::span<const Value> spacings = fields.at("spacing").items(counts.size());
    const std::array axes{context.upright.x, context.upright.y, context.upright.z};
    std::size_t total = 1;
    for (const Value& count : counts) {
        total *= count.integer({1, most_luminaires});
        if (total > room)
            count.fail(fmt::format("a scene can have at most {} luminaires", most_luminaires));
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const int count = counts[i].integer({1, most_luminaires});
        const Vec3d step =
            spacings[i].is_list() ? spacings[i].triple() : axes[i] * spacings[i].number({0, 1e9});
        if (count > 1 && step == Vec3d{})
            spacings[i].fail("a \"spacing\" of zero puts luminaires inside each other");
        std::vector<Vec3d> grown;
        for (int j = 0; j < count; ++j) {
            for (const Vec3d offset : offsets)
                grown.push_back(offset + step * (j - (count - 1) / 2.0));
        }
        offsets = std::move(grown);
    }
    return offsets;
}

std::vector<Vec3d> read_luminaire_positions(const Fields& fields, const Context& context,
                                            std::size_t room) {
    const Value& place = fields.one_of({"position", "positions", "replaces"});
    const std::span<const Value> middles =
        place.key == "position" ? std::span(&place, 1) : place.items();
    if (middles.empty() || middles.size() > room)
        place.fail(fmt::format("a scene can have from 1 to {} luminaires", most_luminaires));
    const std::vector<Vec3d> offsets = read_array(fields, context, room / middles.size());
    std::vector<Vec3d> positions;
    for (const Value& middle : middles) {
        for (const Vec3d offset : offsets) positions.push_back(middle.triple() + offset);
    }
    return positions;
}

/// Swings the axis up from straight down, towards +x.
Transformd tilting(double angle_radians) { return rotation({0, -1, 0}, angle_radians); }

/// An aimed luminaire is tilted towards its C0 side, and then swung round to its target.
Transformd read_orientation(const Fields& fields, Vec3d position, const Transformd& upright) {
    const Transformd turn = rotation({0, 0, 1}, radians(fields.number("turn", {-360, 360}, 0)));
    if (fields.find_one_of({"look_at", "direction"}) == nullptr) {
        return read_rotate(fields, upright.z) * upright *
               tilting(radians(fields.number("tilt", {-180, 180}, 0))) * turn;
    }
    for (const char* key : {"tilt", "rotate"}) fields.find_one_of({"look_at", "direction", key});
    const Vec3d axis = inverse(upright).vector(read_aim(fields, position));
    const double across = std::hypot(axis.x, axis.y);
    return upright * rotation({0, 0, 1}, across > 1e-9 ? std::atan2(axis.y, axis.x) : 0) *
           tilting(std::atan2(across, -axis.z)) * turn;
}

/// From the point that `position` gives to the centre, in the luminaire's space.
Vec3d read_anchor(const Fields& fields, const model::LuminousArea& area) {
    static const std::vector<Choice<double>> anchors{{"center", 0}, {"top", -0.5}, {"bottom", 0.5}};
    const Value* anchor = fields.find("anchor");
    return {0, 0,
            anchor != nullptr ? row_named(*anchor, "anchor", anchors).meaning * area.size.z : 0};
}

/// Takes out the objects that `replaces` names, and gives a pose for each luminaire among them.
std::vector<Transformd> replace_fittings(const Fields& fields, const model::LuminousArea& area,
                                         Selector& drawing, const Context& context) {
    for (const char* key : {"position", "positions", "count", "spacing", "anchor"})
        fields.find_one_of({"replaces", key});
    const Value& name = fields.at("replaces");
    const Selection drawn = drawing.select(name.text(), Selector::Names::of_anything, name.where);
    for (const auto& [object, instance] : drawn.copies()) {
        if (object->placement.moves() ||
            (instance != nullptr && instance->world_from_group.moves()))
            name.fail("a luminaire cannot replace what moves; give it its own \"keyframes\"");
    }
    const bool is_aimed =
        std::ranges::any_of(Words{"look_at", "direction", "tilt", "rotate"},
                            [&](auto key) { return fields.find(key) != nullptr; });
    const double turn =
        fields.number("turn", {-360, 360}, 0) - (area.size.y > area.size.x ? 90 : 0);
    std::vector<Transformd> poses;
    for (const auto& [pose, height] : find_fittings(drawn, context.upright)) {
        // The light leaves from the fitting's lowest face, and none of it from above its top.
        const Transformd lowering = translation({0, 0, -std::abs(height - area.size.z) / 2});
        poses.push_back(is_aimed ? translation(pose.origin) *
                                       read_orientation(fields, pose.origin, context.upright)
                                 : pose * lowering * rotation({0, 0, 1}, radians(turn)));
    }
    drawing.remove(drawn);
    return poses;
}

std::vector<Transformd> read_poses(const Fields& fields, const model::LuminousArea& area,
                                   Selector& drawing, Context& context, std::size_t room) {
    if (fields.find("replaces") != nullptr) return replace_fittings(fields, area, drawing, context);
    const Transformd centring = translation(read_anchor(fields, area));
    std::vector<Transformd> poses;
    for (const Vec3d position : read_luminaire_positions(fields, context, room))
        poses.push_back(translation(position) *
                        read_orientation(fields, position, context.upright) * centring);
    return poses;
}

model::Luminaire read_unplaced(const Fields& fields, Photometries& known, Context& context) {
    model::Luminaire luminaire{.photometry = photometry_of(fields.at("file"), known, context),
                               .dimming = fields.number("dimming", any_fraction, 1),
                               .where = fields.where()};
    const Value* name = fields.find("name");
    luminaire.name = name != nullptr ? name->text() : title_of(*luminaire.photometry);
    const Value* area = fields.find("area");
    luminaire.area = area != nullptr ? read_luminous_area(*area) : luminaire.photometry->area;
    if (const Value* reflectance = fields.find("reflectance"))
        luminaire.reflectance = read_spectrum(*reflectance, Use::reflectance);
    read_output(fields, luminaire, context);
    luminaire.spectrum_is_assumed = fields.find("spectrum") == nullptr;
    return luminaire;
}

double tilt_factor_in(const Transformd& pose, const model::Photometry& photometry, Vec3d up) {
    return tilt_factor(photometry, in_degrees(std::acos(std::clamp(dot(pose.z, up), -1.0, 1.0))));
}

const Words luminaire_pose_keys{"position", "look_at", "direction", "tilt", "rotate", "turn"};

/// Gives the luminaire that is at `pose` in frame 0 a row of its own.
void add_keyed_luminaire(const Keyframes& keyframes, const Fields& fields, model::Luminaire row,
                         const Transformd& pose, Context& context) {
    row.world_from_luminaire = {pose};
    if (keyframes.change(luminaire_pose_keys)) {
        fields.find_one_of({"replaces", "keyframes"});
        const Vec3d anchor = read_anchor(fields, row.area);
        const Vec3d offset = pose.point(-anchor) - fields.triple("position", {});
        row.course = keyframes.course([=, upright = context.upright](const Fields& now) {
            const Vec3d position = now.triple("position", {}) + offset;
            return translation(position) * read_orientation(now, position, upright) *
                   translation(anchor);
        });
    }
    const double flux = row.emission.amount;
    const std::size_t index = append(context.scene.luminaires, std::move(row)).index;
    keyframes.add_cue(context.scene, [=, up = context.up()](model::Scene& scene, const Fields& now,
                                                            double time) {
        model::Luminaire& own = scene.luminaires[index];
        if (own.course) own.world_from_luminaire = {own.course->at(time)};
        own.dimming = now.number("dimming", any_fraction, 1);
        own.emission.amount = flux * own.dimming *
                              tilt_factor_in(own.world_from_luminaire.front(), *own.photometry, up);
    });
}

}  // namespace

void read_luminaires(const Fields& document, Context& context) {
    static const Words keys{"file",  "name",        "group",    "position", "positions",
                            "count", "spacing",     "anchor",   "look_at",  "direction",
                            "tilt",  "rotate",      "turn",     "spectrum", "lumens",
                            "watts", "ppf",         "lamp_set", "dimming",  "input_watts",
                            "area",  "reflectance", "replaces", "keyframes"};
    Words keyable = luminaire_pose_keys;
    keyable.emplace_back("dimming");
    Photometries known;
    Selector drawing(context.scene);
    std::size_t room = most_luminaires;
    for (const Value& table : tables_in(document, "luminaires")) {
        const Keyframes keyframes(table, keyable);
        const Value start = keyframes.complete(table);
        const Fields fields(start, keys);
        const model::Luminaire unplaced = read_unplaced(fields, known, context);
        if (unplaced.spectrum_is_assumed && document.find("sensors") != nullptr) {
            context.warn(
                fields.where(),
                "this luminaire has no \"spectrum\", so colour, EDI and PPFD are those of D65");
        }
        // Lamps that a tilt dims by different amounts are different rows.
        std::map<double, std::vector<Transformd>> by_tilt_factor;
        const std::vector<Transformd> all =
            read_poses(fields, unplaced.area, drawing, context, room);
        if (keyframes && all.size() > most_keyed_together) {
            fields.fail({"keyframes"}, fmt::format("at most {} luminaires can share \"keyframes\"",
                                                   most_keyed_together));
        }
        for (const Transformd& pose : all) {
            if (keyframes) {
                add_keyed_luminaire(keyframes, fields, unplaced, pose, context);
            } else {
                by_tilt_factor[tilt_factor_in(pose, *unplaced.photometry, context.up())].push_back(
                    pose);
            }
            room -= room > 0 ? 1 : 0;
        }
        for (auto& [factor, poses] : by_tilt_factor) {
            model::Luminaire& row = context.scene.luminaires.emplace_back(unplaced);
            row.emission.amount *= row.dimming * factor;
            row.world_from_luminaire = std::move(poses);
        }
    }
    drawing.sweep();
}

}  // namespace balmer::import::scene_file
