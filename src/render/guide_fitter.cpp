#include "guide_fitter.hpp"

#include <algorithm>
#include <numeric>

namespace balmer {
namespace {

constexpr GuideSquare all_directions{{-1, -1}, 2};

std::vector<float> breadths_of(const Scene& scene, const OutletLayout& layout) {
    constexpr std::uint32_t trials = 512;
    // A path that its outlet turns down costs something too.
    constexpr float least = 1 / 64.0F;
    std::vector<float> breadths(layout.local_count, 1);
    breadths.resize(layout.size(), least);
    const Wavelengths wavelengths = sample_wavelengths(scene.wavelength_sets, {});
    for (std::uint32_t light = 0; light < layout.far_light_count; ++light) {
        for (std::uint32_t i = 0; i < trials; ++i) {
            const Maybe<FarDirection> far = sample_direction(
                scene.lights.far[light], {scene.geometry, scene.palette, wavelengths},
                draw(SampleKey::of(0, i), 0).pair);
            if (far) breadths[layout.of_far(light, far->direction)] += 1.0F / trials;
        }
    }
    return breadths;
}

/// With a margin, for what the evidence has missed.
GuideSquare square_round(std::span<const Evidence> evidence) {
    Bounds bounds;
    for (const Evidence& item : evidence)
        bounds.add(Vec3f{item.lead.place.x, item.lead.place.y, 0});
    const float side = max_component(bounds.size()) * 1.1F;
    return {{bounds.centre().x - side / 2, bounds.centre().y - side / 2}, side};
}

/// The variance from some evidence at a density q, minus its slope, and half its curvature.
struct VarianceCurve {
    float value = 0, fall = 0, bend = 0;

    VarianceCurve(std::span<const Evidence> evidence, float q) {
        for (const auto& [lead, moment] : evidence) {
            const float left = 1 / (1 + lead.gain * q);
            const float rate = lead.gain * left;
            value += moment * left;
            fall += moment * left * rate;
            bend += moment * left * square(rate);
        }
    }

    /// The step to where the fall equals `price`, were all the gains alike.
    float step_to(float price) const {
        const float step = fall / bend * (std::sqrt(fall / price) - 1);
        return std::isfinite(step) ? step : 0;
    }
};

}  // namespace

GuideFitter::GuideFitter(const Scene& scene) {
    const OutletLayout layout =
        OutletLayout::of(scene.aiming.by_power.shares.empty() ? 0 : scene.lights.local.size(),
                         scene.lights.far.size());
    guide_.layout = layout;
    breadths_ = breadths_of(scene, layout);
    grow_trees();
    for (Leaf& leaf : leaves_) {
        if (leaf.outlet >= layout.local_count) continue;
        const Vec2f range = power_range(scene, layout, leaf.outlet);
        leaf.density = (range.y - range.x) / 2;
    }
    publish(1);
}

double GuideFitter::fit(std::vector<Evidence> fresh, float weight, const GuideBudget& budget) {
    for (Evidence& item : evidence_) item.moment *= 1 - weight;
    for (Evidence& item : fresh) item.moment *= weight;
    evidence_.insert(evidence_.end(), fresh.begin(), fresh.end());
    thin_evidence();
    grow_trees();
    // The fit counts in paths of full worth, and in the moments of the evidence.
    const double variance =
        choose_densities({budget.other_variance / budget.worth, budget.camera_path_cost,
                          budget.guided_path_cost / budget.worth});
    spread_among_siblings();
    publish(static_cast<float>(budget.worth));
    return variance * budget.worth;
}

/// Roulette bounds the time and memory that fitting takes.
void GuideFitter::thin_evidence() {
    constexpr double most_kept = 1 << 15;
    if (evidence_.size() <= most_kept) return;
    double total = 0;
    for (const Evidence& item : evidence_) total += std::sqrt(item.moment);
    const auto scale = static_cast<float>(most_kept / total);
    RandomStream random({}, thinnings_++);
    std::size_t kept = 0;
    for (Evidence item : evidence_) {
        const float survival = std::min(std::sqrt(item.moment) * scale, 1.0F);
        item.moment /= survival;
        evidence_[kept] = item;
        kept += random.next() < survival ? 1 : 0;
    }
    evidence_.resize(kept);
}

void GuideFitter::grow_trees() {
    const OutletLayout& layout = guide_.layout;
    std::vector<std::uint32_t> ends(layout.size() + 1);
    for (const Evidence& item : evidence_) ++ends[item.lead.outlet];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0U);
    for (const Evidence& item : std::vector(evidence_)) evidence_[ends[item.lead.outlet]++] = item;

    leaves_.clear();
    outlets_.assign(layout.size(), {all_directions});
    nodes_.assign(layout.size(), {});
    for (std::uint32_t i = 0, first = 0; i < layout.size(); first = ends[i++]) {
        std::span<Evidence> own = std::span(evidence_).subspan(first, ends[i] - first);
        if (i >= layout.local_count) {
            // A few points say too little of how far a patch of light extends.
            constexpr std::size_t fewest = 8;
            const GuideSquare map = own.size() < fewest ? GuideSquare{} : square_round(own);
            if (!std::isnormal(square(map.side))) continue;
            outlets_[i].map = map;
        }
        grow({i, i, outlets_[i].map}, own, 0);
    }
}

void GuideFitter::grow(Leaf leaf, std::span<Evidence> evidence, int depth) {
    constexpr std::size_t most_in_leaf = 64;
    constexpr int deepest = 16;
    if (evidence.size() <= most_in_leaf || depth == deepest) {
        leaf.evidence = evidence;
        leaves_.push_back(leaf);
        return;
    }
    const auto first_child = static_cast<std::uint32_t>(nodes_.size());
    nodes_[leaf.node].children = first_child;
    nodes_.resize(first_child + 4);
    const float half = leaf.square.side / 2;
    const auto halves = [&](std::span<Evidence> items, float Vec2f::* axis) {
        const auto upper = std::partition(items.begin(), items.end(), [&](const Evidence& item) {
            return item.lead.place.*axis < leaf.square.corner.*axis + half;
        });
        return std::array{items.first(upper - items.begin()), items.last(items.end() - upper)};
    };
    const std::array rows = halves(evidence, &Vec2f::y);
    for (int y = 0; y < 2; ++y) {
        const std::array cells = halves(rows[y], &Vec2f::x);
        for (int x = 0; x < 2; ++x) {
            const Vec2f corner = leaf.square.corner + cast<float>(Vec2i{x, y}) * half;
            grow({leaf.outlet, first_child + 2 * y + x, {corner, half}}, cells[x], depth + 1);
        }
    }
}

float GuideFitter::paths_into(const Leaf& leaf) const {
    return square(leaf.square.side) * breadths_[leaf.outlet];
}

/// At the best densities, one more path anywhere would lower the variance by as large a share as it
/// raised the cost.
double GuideFitter::choose_densities(const GuideBudget& budget) {
    double variance = budget.other_variance;
    for (const Evidence& item : evidence_) variance += item.moment;
    const double unguided_variance = variance;
    double cost = budget.camera_path_cost;
    for (int iteration = 0; iteration < 10; ++iteration) {
        const auto price = static_cast<float>(variance * budget.guided_path_cost / cost);
        variance = budget.other_variance;
        cost = budget.camera_path_cost;
        for (Leaf& leaf : leaves_) {
            const VarianceCurve curve(leaf.evidence, leaf.density);
            const float step = std::max(curve.step_to(price * paths_into(leaf)), -leaf.density);
            leaf.density += step;
            if (curve.fall > 0)
                variance -= curve.fall * step / (1 + step * curve.bend / curve.fall);
            variance += curve.value;
            cost += leaf.density * paths_into(leaf) * budget.guided_path_cost;
        }
    }
    // Weighing the paths takes time too, and the fit flatters itself.
    constexpr double least_gain = 1.05;
    if (unguided_variance * budget.camera_path_cost > least_gain * variance * cost) return variance;
    for (Leaf& leaf : leaves_) leaf.density = 0;
    return unguided_variance;
}

/// A leaf with little evidence may still hold the edge of its neighbour's patch of light.
void GuideFitter::spread_among_siblings() {
    constexpr float share = 0.25F;
    std::vector<float> means(nodes_.size());
    for (const Leaf& leaf : leaves_) means[leaf.node] = leaf.density;
    std::vector<float> floors(nodes_.size());
    for (std::size_t node = nodes_.size(); node-- > 0;) {
        const std::uint32_t first = nodes_[node].children;
        if (first == 0) continue;
        means[node] = std::accumulate(&means[first], &means[first] + 4, 0.0F) / 4;
        std::fill_n(&floors[first], 4, means[node] * share);
    }
    for (Leaf& leaf : leaves_) leaf.density = std::max(leaf.density, floors[leaf.node]);
}

void GuideFitter::publish(float worth) {
    const OutletLayout& layout = guide_.layout;
    const auto source_of = [&](std::uint32_t outlet) {
        const std::uint32_t local = layout.local_count;
        return outlet < local ? outlet : local + (outlet - local) / OutletLayout::patch_count;
    };
    std::erase_if(leaves_, [](const Leaf& leaf) { return !(leaf.density > 0); });
    squares_.resize(leaves_.size());
    leaf_shares_.assign(leaves_.size() + outlets_.size(), 0);
    source_shares_.assign(layout.local_count + layout.far_light_count + 1, 0);
    accepted_per_pixel_ = 0;
    std::size_t next = 0;
    for (std::uint32_t i = 0; i < outlets_.size(); ++i) {
        const std::size_t first = next;
        for (; next < leaves_.size() && leaves_[next].outlet == i; ++next) {
            squares_[next] = leaves_[next].square;
            leaf_shares_[next + i] = leaves_[next].density * square(squares_[next].side);
        }
        const std::span<float> shares =
            std::span(leaf_shares_).subspan(first + i, next - first + 1);
        const auto paths = static_cast<float>(accumulate_shares(shares));
        outlets_[i] = {
            outlets_[i].map, std::span(squares_).subspan(first, next - first), {shares}, paths};
        source_shares_[source_of(i)] = std::max(source_shares_[source_of(i)], paths);
        accepted_per_pixel_ += paths * breadths_[i] / worth;
    }
    for (std::uint32_t i = 0; i < outlets_.size(); ++i) {
        if (outlets_[i].acceptance > 0) outlets_[i].acceptance /= source_shares_[source_of(i)];
    }
    const auto started = static_cast<float>(accumulate_shares(source_shares_));
    for (const Leaf& leaf : leaves_) nodes_[leaf.node].density = leaf.density / started;
    guide_ = {layout, outlets_, nodes_, {source_shares_}, started / worth, worth};
}

}  // namespace balmer
