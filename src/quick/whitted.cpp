#include "whitted.hpp"

#include <ranges>

#include "balmer/material/relief.hpp"

#include "colour_sample.hpp"

namespace balmer::quick {
namespace {

constexpr std::size_t shadows_at_once = 256;
constexpr int most_layers_crossed = 256;
/// A ray with less weight is not followed.
constexpr float faintest_weight = 1e-4F;
/// Past this many forks only the strongest ray goes on, or a hall of glass would never end.
constexpr int most_forks = 10;

}  // namespace

WhittedTracer::WhittedTracer(const Scene& scene, const Accelerator& accelerator,
                             const Recursion& recursion)
    : scene_(scene), accelerator_(accelerator), recursion_(recursion) {}

void WhittedTracer::add(const Segment& segment, float u) {
    next_.push(segment, {.root = static_cast<std::uint32_t>(next_.loads.size()), .u = u});
}

std::span<const Gathered> WhittedTracer::trace(const Shader& shader, Start start) {
    shader_ = &shader;
    start_ = start;
    results_.assign(next_.loads.size(), {});
    if (start == Start::probe) {
        for (Branch& branch : next_.loads) branch.kind = rays::diffuse;
    }
    while (!next_.loads.empty()) {
        std::swap(current_, next_);
        next_.clear();
        hits_.resize(current_.loads.size());
        accelerator_.intersect(current_.segments, hits_);
        ray_count_ += hits_.size();
        for (const auto& [branch, segment, hit] :
             std::views::zip(current_.loads, current_.segments, hits_)) {
            if (hit.object) {
                arrive(branch, hit, segment.direction);
            } else {
                escape(branch, segment.direction);
            }
        }
    }
    for (Queue<Shadow>& shadows : shadows_) test_shadows(shadows);
    return results_;
}

void WhittedTracer::escape(const Branch& branch, Vec3f direction) {
    Gathered& result = results_[branch.root];
    if (start_ == Start::probe || (branch.kind == rays::camera && scene_.is_transparent)) {
        result.missing += mean(branch.weight);
    } else {
        result.light += branch.weight * shader_->background(direction);
    }
}

void WhittedTracer::arrive(Branch& branch, const Hit& hit, Vec3f direction) {
    Spot spot{hit.object, scene_.point_at(hit, still_time), -direction};
    const Visibility& visibility = scene_.objects[hit.object].visibility;
    if (visibility.hides_from(branch.kind)) return branch_out(branch, spot, {.straight = 1.0F});
    branch.weight *= shader_->kept_on_way(spot, hit.distance);
    shader_->add_relief(spot);
    Finish finish = shader_->finish_at(spot);
    // One probe in a narrow highlight would outweigh all the rest.
    constexpr float sharpest_probed = 100;
    if (start_ == Start::probe && finish.exponent > sharpest_probed) finish.highlight = 0.0F;
    Gathered& result = results_[branch.root];
    if (branch.kind == rays::camera && visibility.matte != Matte::none) {
        result.missing += mean(branch.weight * (1.0F - finish.straight));
        return branch_out(branch, spot, {.straight = finish.straight});
    }
    result.light += branch.weight * finish.ambient * shader_->ambient(spot.normal());
    if (start_ == Start::camera) result.light += branch.weight * shader_->emitted(spot);
    light(branch, spot, finish);
    branch_out(branch, spot, finish);
}

void WhittedTracer::light(const Branch& branch, const Spot& spot, const Finish& finish) {
    if (sum(finish.diffuse + finish.translucent + finish.highlight) == 0) return;
    lights_.clear();
    shader_->add_lights(spot, branch.u, lights_);
    const Vec3f normal = spot.normal();
    for (std::size_t i = 0; i < lights_.size(); ++i) {
        const auto& [direction, end, irradiance] = lights_[i];
        const Spectrum value =
            branch.weight * irradiance * finish.shade(normal, spot.wo, direction);
        if (!(sum(value) > 0)) continue;
        const Vec3f origin = spot.point.lifted(direction);
        Queue<Shadow>& shadows = shadows_[i % shadows_.size()];
        shadows.push(end ? Segment::between(origin, *end, still_time)
                         : Segment{origin, direction, still_time},
                     {value, branch.root});
        if (shadows.loads.size() == shadows_at_once) test_shadows(shadows);
    }
}

void WhittedTracer::branch_out(const Branch& branch, const Spot& spot, const Finish& finish) {
    struct Way {
        Spectrum weight = 0.0F;
        Vec3f direction;
        RayKinds kind = 0;
    };
    if (sum(finish.mirrored + finish.refracted + finish.straight) == 0) return;
    std::array<Way, 3> ways;
    auto& [straight, mirrored, refracted] = ways;
    if (branch.layers < most_layers_crossed) straight = {finish.straight, -spot.wo, branch.kind};
    if (branch.depth < recursion_.max_depth) {
        const Vec3f normal = facing(visible_normal(spot.point, spot.wo), spot.wo);
        const std::optional<Vec3f> bent = refract(spot.wo, normal, finish.eta);
        // Past the critical angle, what would have gone through is mirrored.
        if (recursion_.reflects) {
            mirrored = {finish.mirrored + (bent ? 0.0F : finish.refracted),
                        reflect(spot.wo, normal), rays::glossy};
        }
        if (recursion_.refracts && bent) refracted = {finish.refracted, *bent, rays::transmission};
    } else if (branch.depth > 0) {
        const Spectrum onward = (recursion_.reflects ? finish.mirrored : 0.0F) +
                                (recursion_.refracts ? finish.refracted : 0.0F);
        results_[branch.root].light += branch.weight * onward * shader_->past_depth_limit();
    }
    std::array<float, ways.size()> strengths{};
    for (std::size_t i = 0; i < ways.size(); ++i)
        strengths[i] = max_lane(ways[i].weight * branch.weight);
    const bool forks =
        std::ranges::count_if(strengths, [](float s) { return s > faintest_weight; }) > 1;
    const Way* strongest = &ways[std::ranges::max_element(strengths) - strengths.begin()];
    for (const auto& [way, strength] : std::views::zip(ways, strengths)) {
        if (!(strength > faintest_weight) || (branch.forks >= most_forks && &way != strongest))
            continue;
        const bool is_straight = &way == &straight;
        next_.push({spot.point.lifted(way.direction), renormalize(way.direction), still_time},
                   {branch.weight * way.weight, branch.root, branch.u, way.kind,
                    branch.depth + int{!is_straight}, branch.layers + int{is_straight},
                    branch.forks + int{forks}});
    }
}

void WhittedTracer::test_shadows(Queue<Shadow>& shadows) {
    const std::size_t count = shadows.loads.size();
    std::array<bool, shadows_at_once> blocked{};
    accelerator_.test_shadows(shadows.segments, std::span(blocked).first(count));
    ray_count_ += count;
    const bool may_get_through = shader_->has_clear_surfaces();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
        if (!blocked[i]) {
            results_[shadows.loads[i].root].light += shadows.loads[i].light;
        } else if (may_get_through) {
            shadows.segments[kept] = shadows.segments[i];
            shadows.loads[kept++] = shadows.loads[i];
        }
    }
    shadows.segments.resize(kept);
    shadows.loads.resize(kept);
    for (int layer = 0; layer < most_layers_crossed && !shadows.loads.empty(); ++layer)
        filter_shadows(shadows);
    shadows.clear();
}

/// Takes each ray past one surface. Glass dims a shadow ray and does not bend it.
void WhittedTracer::filter_shadows(Queue<Shadow>& shadows) {
    shadow_hits_.resize(shadows.loads.size());
    accelerator_.intersect(shadows.segments, shadow_hits_);
    ray_count_ += shadow_hits_.size();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < shadow_hits_.size(); ++i) {
        const Hit& hit = shadow_hits_[i];
        Segment segment = shadows.segments[i];
        Shadow shadow = shadows.loads[i];
        bool has_arrived = !hit.object;
        if (hit.object) {
            const Spot spot{hit.object, scene_.point_at(hit, still_time), -segment.direction};
            shadow.light *= shader_->transmittance(spot, hit.distance);
            if (!(sum(shadow.light) > 0)) continue;
            has_arrived = !segment.restart_at(spot.point.lifted(segment.direction));
        }
        if (has_arrived) {
            results_[shadow.root].light += shadow.light;
        } else {
            shadows.segments[kept] = segment;
            shadows.loads[kept++] = shadow;
        }
    }
    shadows.segments.resize(kept);
    shadows.loads.resize(kept);
}

}  // namespace balmer::quick
