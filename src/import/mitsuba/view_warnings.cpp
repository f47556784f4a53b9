#include "view_warnings.hpp"

#include "first_sight.hpp"

namespace balmer::import::mitsuba {
namespace {

/// Null unless enough sights are so, since a ray or two may slip through a crack.
template <class Predicate>
const model::Object* seen_as(const std::vector<Sight>& sights, Predicate is_so) {
    constexpr int fewest = 4;
    int count = 0;
    for (const Sight& sight : sights) {
        if (sight.object != nullptr && is_so(sight) && ++count == fewest) return sight.object;
    }
    return nullptr;
}

bool is_one_sided(const model::Object& object, const Context& context) {
    const auto* lamp =
        get_if<model::Emissive>(&context.scene.materials[object.material.index].kind);
    return context.one_sided_materials.contains(
        (lamp != nullptr ? lamp->surface : object.material).index);
}

}  // namespace

void warn_of_other_view(Plugin& sensor, Context& context) {
    const double nearest = sensor.number("near_clip", 0);
    const double furthest = sensor.number("far_clip", infinity);
    if (context.one_sided_materials.empty() && nearest == 0 && furthest == infinity) return;
    const std::vector<Sight> sights = first_sights(context.scene);
    if (seen_as(sights, [&](const Sight& sight) { return sight.depth < nearest; }) != nullptr) {
        context.warn(sensor.where_is("near_clip"),
                     R"("near_clip" is ignored, so the picture shows what Mitsuba cuts away)");
    }
    if (seen_as(sights, [&](const Sight& sight) { return sight.depth > furthest; }) != nullptr) {
        context.warn(sensor.where_is("far_clip"),
                     R"("far_clip" is ignored, so the picture shows what Mitsuba cuts away)");
    }
    const auto is_black = [&](const Sight& sight) {
        return sight.is_back && sight.depth >= nearest && sight.depth <= furthest &&
               is_one_sided(*sight.object, context);
    };
    if (const model::Object* object = seen_as(sights, is_black)) {
        context.warn(object->where,
                     R"(the camera sees the back of this shape, which scatters here but is black )"
                     R"(in Mitsuba, as its BSDF is not "twosided")");
    }
}

}  // namespace balmer::import::mitsuba
