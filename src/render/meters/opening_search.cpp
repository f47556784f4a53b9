#include "opening_search.hpp"

#include "balmer/sampling/random_stream.hpp"

namespace balmer {
namespace {

/// An opening as it is pieced together.
struct Glazing {
    Framef frame;
    /// In that frame.
    Bounds bounds;
    /// How many walks went through it.
    std::uint32_t exits = 0;

    float area() const { return bounds.size().x * bounds.size().y; }

    /// The two together, if they lie in about one plane.
    std::optional<Glazing> joined_with(const Glazing& other) const {
        if (dot(frame.z, other.frame.z) < 0.999F) return std::nullopt;
        Glazing both{frame, bounds, exits + other.exits};
        const auto [lower, upper] = other.bounds;
        for (const Vec3f corner :
             {lower, upper, Vec3f{lower.x, upper.y, lower.z}, Vec3f{upper.x, lower.y, upper.z}})
            both.bounds.add(frame.to_local(other.frame.from_local(corner)));
        const Vec3f size = both.bounds.size();
        return size.z <= 0.02F * std::min(size.x, size.y) ? std::optional(both) : std::nullopt;
    }
};

/// Round the triangle that was hit. A round shape gives only the point, and grows from many.
Glazing glazing_at(const Scene& scene, Hit hit, Vec3f outwards) {
    const SurfacePoint point = scene.point_at(hit, 0);
    std::array corners{point.position, point.position, point.position};
    if (std::holds_alternative<Mesh>(scene.objects[hit.object].shape)) {
        constexpr std::array<Vec3f, 3> weights{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}};
        for (std::size_t i = 0; i < corners.size(); ++i) {
            hit.location.coordinates = weights[i];
            corners[i] = scene.point_at(hit, 0).position;
        }
    }
    // The shortest edge of half a rectangle is one of its sides.
    const Vec3f side =
        std::min({corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]},
                 [](Vec3f a, Vec3f b) { return length_squared(a) < length_squared(b); });
    Glazing glazing{.frame = Framef::about(facing(point.normal, outwards), side), .exits = 1};
    for (const Vec3f corner : corners) glazing.bounds.add(glazing.frame.to_local(corner));
    return glazing;
}

/// Bounces as if everything were matte. Gives the last window on its way out, if it gets out.
std::optional<Glazing> walk_out(const MeterScene& stage, const PlacedMeter& meter,
                                RandomStream random) {
    constexpr int most_rays = 8;
    const auto scattered = [&](Vec3f normal) {
        return Framef::about(normal).from_local(
            sample_cosine_hemisphere({random.next(), random.next()}));
    };
    Segment ray{meter.position, scattered(meter.sample_direction({random.next(), random.next()}))};
    std::optional<Hit> window;
    for (int i = 0; i < most_rays; ++i) {
        Hit hit;
        stage.accelerator.intersect({&ray, 1}, {&hit, 1});
        if (!hit.object) break;
        const Object& object = stage.scene.objects[hit.object];
        const SurfacePoint point = stage.scene.point_at(hit, 0);
        if (!object.is_see_through || i + 1 == most_rays) {
            window.reset();
            ray.direction = scattered(facing(point.normal, -ray.direction));
        } else if (!(object.opacity && object.needs_coordinates)) {
            window = hit;
        }
        ray.origin = point.lifted(ray.direction);
    }
    return window ? std::optional(glazing_at(stage.scene, *window, ray.direction)) : std::nullopt;
}

/// Joins those that together cover at most `slack` times their own area.
std::vector<Glazing> joined(std::span<const Glazing> pieces, float slack) {
    std::vector<Glazing> wholes;
    for (const Glazing& piece : pieces) {
        const auto takes_piece = [&](Glazing& whole) {
            const std::optional<Glazing> both = whole.joined_with(piece);
            const bool is_point = piece.area() == 0 || whole.area() == 0;
            if (!both || (!is_point && both->area() > slack * (whole.area() + piece.area())))
                return false;
            whole = *both;
            return true;
        };
        if (std::ranges::none_of(wholes, takes_piece)) wholes.push_back(piece);
    }
    return wholes;
}

}  // namespace

std::vector<Opening> find_openings(const MeterScene& stage, std::span<const PlacedMeter> meters) {
    constexpr std::uint32_t walk_count = 4096;
    std::vector<Glazing> found;
    for (std::uint32_t i = 0; i < walk_count; ++i) {
        const PlacedMeter& meter = meters[i * meters.size() / walk_count];
        if (const auto exit = walk_out(stage, meter, {{}, i})) found.push_back(*exit);
    }
    found = joined(joined(found, 1.2F), 1.2F);
    for (const float slack : {1.5F, 2.0F, 4.0F, 8.0F}) {
        if (found.size() > most_openings) found = joined(found, slack);
    }
    std::ranges::stable_sort(found, std::greater{}, &Glazing::exits);
    std::vector<Opening> openings;
    for (const Glazing& glazing : found) {
        if (openings.size() == most_openings || !std::isnormal(glazing.area())) continue;
        const Vec3f size = glazing.bounds.size();
        openings.push_back({glazing.frame, glazing.bounds.centre(), {size.x, size.y}});
    }
    return openings;
}

}  // namespace balmer
