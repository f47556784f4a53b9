#include "luminaires.hpp"

#include <cmath>
#include <tuple>

#include <fmt/core.h>

#include "balmer/import/polygons.hpp"
#include "balmer/import/text.hpp"
#include "balmer/math/frame.hpp"
#include "balmer/model/extent.hpp"

#include "colour.hpp"
#include "library.hpp"
#include "materials.hpp"

namespace balmer::import::radiance {
namespace {

using AreaShape = model::LuminousArea::Shape;

constexpr std::size_t most_lamps = 100'000, most_designs = 500, most_lamp_surfaces = 6;

/// One of a lamp's surfaces, in the lamp's space.
struct LampFace {
    Kind kind = Kind::polygon;
    /// A flat face's normal or a cylinder's axis, as long as the most area that it shows.
    Vec3d area;
    model::Extent extent;

    double shown_towards(Vec3d direction, bool is_per_cosine) const {
        if (kind == Kind::sphere) return length(area);
        if (kind == Kind::cylinder) return length(cross(area, direction));
        const double shown = dot(area, direction);
        return shown < -1e-9 * length(area) ? 0 : is_per_cosine ? length(area) : std::abs(shown);
    }
};

LampFace polygon_face(const Primitive& surface, const Transformd& pose) {
    if (surface.real_count % 3 != 0 || surface.real_count < 9) surface.fail("needs whole corners");
    std::vector<Vec3d> corners;
    for (std::size_t i = 0; i < surface.real_count; i += 3) corners.push_back(surface.triple(i));
    LampFace face{Kind::polygon, pose.normal(mesh::area_vector_of(corners)) / 2};
    for (const Vec3d corner : corners) face.extent.add(pose.point(corner));
    return face;
}

LampFace face_of(const Primitive& surface, const Transformd& pose) {
    if (surface.kind == Kind::polygon) return polygon_face(surface, pose);
    if (surface.kind == Kind::cone || surface.faces_inwards)
        surface.fail("cannot be part of a luminaire");
    const bool is_ring = surface.kind == Kind::ring;
    const auto reals = surface.reals(surface.kind == Kind::sphere ? 4 : is_ring ? 8 : 7);
    const double scale = length(pose.x);
    const double radius = std::max(reals.back(), is_ring ? reals[6] : 0) * scale;
    const double disc = std::numbers::pi * square(radius);
    const Vec3d start = pose.point(surface.triple(0));
    if (surface.kind == Kind::sphere)
        return {Kind::sphere,
                {0, 0, disc},
                {start - Vec3d{1, 1, 1} * radius, start + Vec3d{1, 1, 1} * radius}};

    const Vec3d end = is_ring ? start : pose.point(surface.triple(3));
    const Vec3d axis = normalize(is_ring ? pose.vector(surface.triple(3)) : end - start);
    const Vec3d reach =
        Vec3d{std::hypot(axis.y, axis.z), std::hypot(axis.z, axis.x), std::hypot(axis.x, axis.y)} *
        radius;
    const double area =
        is_ring ? std::numbers::pi * std::abs(square(reals[7]) - square(reals[6])) * square(scale)
                : 2 * radius * length(end - start);
    return {surface.kind, axis * area, {min(start, end) - reach, max(start, end) + reach}};
}

int main_axis(Vec3d vector) {
    const Vec3d size = abs(vector);
    return size.z >= std::max(size.x, size.y) ? 2 : size.y >= size.x ? 1 : 0;
}

/// The shape that bounds the faces, which must lie along the lamp's axes.
model::LuminousArea area_of(std::span<const LampFace> faces, Vec3d& centre, const Primitive& lamp) {
    model::Extent extent;
    for (const LampFace& face : faces) {
        if (!(max_component(abs(face.area)) > 0.999 * length(face.area)))
            lamp.fail("must have an area, and lie square to its beam");
        extent.add(face.extent);
    }
    centre = extent.centre();
    Vec3d size = extent.size();
    if (!(max_component(size) < 1e9)) lamp.fail("is too large");
    for (int axis = 0; axis < 3; ++axis) {
        if (size[axis] < 1e-6 * max_component(size)) size[axis] = 0;
    }
    const Kind kind = faces[0].kind;
    return {kind == Kind::polygon  ? AreaShape::box
            : kind == Kind::sphere ? AreaShape::ellipsoid
                                   : AreaShape::cylinder,
            size, main_axis(faces[0].area)};
}

/// A spotlight shines down the lamp's axis. A flat one lies square to that, so its own edges say
/// how the lamp is turned.
Transformd spotlight_pose(const Primitive& surface, const Placing& placing, const Finish& finish) {
    const Primitive& body = finish.body();
    const double degrees = body.reals(7)[3];
    const Vec3d focus = finish.material->world_from_script.vector(body.triple(4));
    if (degrees <= 0 || degrees > 360 || length(focus) < 1e-12)
        body.fail("needs an angle up to 360 degrees, and a direction");
    if (length(focus) > 0.01) {
        body.fail(
            "has its focus more than 0.01 behind it, and so dims with distance as no lamp can; "
            "shorten its direction to put the focus on the lamp");
    }
    const bool has_edge = surface.kind == Kind::polygon && surface.real_count >= 6;
    const Vec3d edge = has_edge ? surface.triple(3) - surface.triple(0) : Vec3d{};
    const Framed frame = Framed::about(-normalize(focus), placing.world_from_script.vector(edge));
    return {frame.x, frame.y, frame.z, placing.world_from_script.origin};
}

std::vector<float> even_angles(double step, double end) {
    std::vector<float> angles;
    for (int i = 0; i * step < end; ++i) angles.push_back(static_cast<float>(i * step));
    return angles;
}

/// For finding the copies of a lamp, whose transforms differ by rounding.
std::array<double, 12> rounded_entries(const Transformd& transform) {
    std::array<double, 12> entries{};
    const std::array columns{transform.x, transform.y, transform.z, transform.origin};
    for (int i = 0; i < 12; ++i)
        entries[i] = std::round(columns[i / 3][i % 3] / length(transform.x) * 1e6);
    entries[0] += 1e7 * static_cast<float>(length(transform.x));
    return entries;
}

}  // namespace

bool Luminaires::takes(const Finish& finish) {
    if (finish.pattern == nullptr) return finish.body().type == "spotlight";
    return finish.pattern->primitive->type == "brightdata" &&
           is_among(finish.body().type, {"light", "illum", "glow"});
}

const Distribution* Luminaires::distribution_of(const Primitive& pattern) {
    const auto [entry, is_new] = distributions_.try_emplace(&pattern);
    std::optional<Distribution>& distribution = entry->second;
    if (is_new) {
        const Asset file = find_beside(pattern.strings()[1], pattern.where(), scene_);
        if (!file.is_missing) distribution.emplace(pattern, file.path);
    }
    return distribution ? &*distribution : nullptr;
}

/// ies2rad names the surfaces of a lamp alike, and each ends in a dot and a letter or a digit.
bool Luminaires::continues_last(const Primitive& surface, const Placing& placing,
                                const Finish& finish) const {
    if (lamps_.empty() || finish.pattern == nullptr) return false;
    const Lamp& last = lamps_.back();
    const std::string_view name = last.surfaces.back()->name;
    const std::size_t stem = name.rfind('.');
    return last.finish.material == finish.material && last.finish.pattern == finish.pattern &&
           last.script == surface.script && last.world_from_script == placing.world_from_script &&
           last.surfaces.size() < most_lamp_surfaces && stem == name.size() - 2 &&
           surface.name != name && surface.name.starts_with(name.substr(0, stem + 1));
}

void Luminaires::add(const Primitive& surface, const Placing& placing, const Finish& finish) {
    if (placing.is_inverted) surface.fail("is part of a luminaire, and cannot be inverted");
    if (continues_last(surface, placing, finish)) {
        lamps_.back().surfaces.push_back(&surface);
        return;
    }
    if (lamps_.size() == most_lamps)
        surface.fail(fmt::format("is one of over {} lamps", most_lamps));
    Lamp lamp{finish, nullptr, {}, surface.script, placing.world_from_script, {&surface}};
    if (finish.pattern == nullptr) {
        lamp.world_from_lamp = spotlight_pose(surface, placing, finish);
    } else {
        lamp.distribution = distribution_of(*finish.pattern->primitive);
        if (lamp.distribution == nullptr) return;
        const Transformd pose =
            finish.pattern->world_from_function(lamp.distribution->plain_strings());
        lamp.world_from_lamp = {normalize(pose.x), normalize(pose.y), normalize(pose.z),
                                placing.world_from_script.origin};
    }
    lamps_.push_back(std::move(lamp));
}

model::Luminaire Luminaires::design_of(const Lamp& lamp, Vec3d& centre) {
    const Primitive& first = *lamp.surfaces.front();
    std::vector<LampFace> faces;
    faces.reserve(lamp.surfaces.size());
    for (const Primitive* surface : lamp.surfaces)
        faces.push_back(face_of(*surface, lamp.lamp_from_script()));
    const model::LuminousArea area = area_of(faces, centre, first);

    const Distribution* distribution = lamp.distribution;
    model::Photometry photometry{.file = *first.where().file,
                                 .format = "Radiance",
                                 .name = std::string(lamp.finish.name),
                                 .c_degrees = even_angles(distribution != nullptr ? 2.5 : 360, 360),
                                 .area = area};
    // A table ends sharply, as a spotlight's cone does.
    const double widest = distribution != nullptr ? 180 : lamp.finish.body().reals()[3] / 2;
    photometry.gamma_degrees = even_angles(widest / 360, widest * 1.001);
    // The two sides of a flat lamp meet at its plane, and must not add there.
    const bool is_per_cosine = distribution != nullptr && distribution->is_per_cosine();
    for (const float c : photometry.c_degrees) {
        for (const float gamma : photometry.gamma_degrees) {
            const Vec3d direction = photometric_direction(c, gamma);
            double shown = 0;
            for (const LampFace& face : faces) {
                const double own = face.shown_towards(direction, is_per_cosine);
                shown = is_per_cosine ? std::max(shown, own) : shown + own;
            }
            const double gain =
                distribution != nullptr ? distribution->value_towards(direction) : 1;
            photometry.intensities.push_back(static_cast<float>(std::min(shown * gain, 1e20)));
        }
    }
    const model::Emission emission = emission_of(radiance_of(lamp.finish) * flux_of(photometry),
                                                 model::Unit::lumens, first.where());
    const double candela = emission.amount > 0 ? emission.amount / flux_of(photometry) : 0;
    for (float& intensity : photometry.intensities) intensity *= static_cast<float>(candela);
    return {.name = std::string(lamp.finish.name),
            .photometry = std::make_shared<const model::Photometry>(std::move(photometry)),
            .area = area,
            .emission = emission,
            .spectrum_is_assumed = true,
            .where = first.where()};
}

void Luminaires::finish() {
    using Key = std::tuple<std::vector<const Primitive*>, const Primitive*, const Distribution*,
                           std::array<double, 3>, std::array<double, 12>>;
    std::map<Key, std::size_t> known;
    std::vector<std::vector<const Lamp*>> alike;
    for (const Lamp& lamp : lamps_) {
        const Vec3d tint = lamp.finish.tint;
        const Key key{lamp.surfaces,
                      &lamp.finish.body(),
                      lamp.distribution,
                      {tint.x, tint.y, tint.z},
                      rounded_entries(lamp.lamp_from_script())};
        const std::size_t index = known.try_emplace(key, alike.size()).first->second;
        if (index == most_designs)
            lamp.surfaces[0]->fail(fmt::format("is one of over {} kinds of lamp", most_designs));
        if (index == alike.size()) alike.emplace_back();
        alike[index].push_back(&lamp);
    }
    for (const std::vector<const Lamp*>& lamps : alike) {
        Vec3d centre;
        model::Luminaire luminaire = design_of(*lamps.front(), centre);
        for (const Lamp* lamp : lamps)
            luminaire.world_from_luminaire.push_back(lamp->world_from_lamp * translation(centre));
        if (luminaire.emission.amount > 0) scene_.luminaires.push_back(std::move(luminaire));
    }
}

}  // namespace balmer::import::radiance
