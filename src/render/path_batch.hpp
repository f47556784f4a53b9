#pragma once

#include <numeric>

#include "balmer/accel/accelerator.hpp"
#include "balmer/render/render.hpp"
#include "balmer/transport/shadow.hpp"
#include "balmer/transport/step.hpp"

#include "sample_batch.hpp"

namespace balmer {

/// A few hundred paths of one kind, and the stages that do not depend on the kind. Paths are
/// numbered by their place among the live ones.
template <class PathKind>
class PathBatch {
public:
    PathBatch(const Scene& scene, const Accelerator& accelerator)
        : scene_(scene), accelerator_(accelerator) {
        std::iota(slots_.begin(), slots_.end(), 0);
    }

    std::size_t size() const { return live_; }
    std::size_t room() const { return batch_size - live_; }
    PathKind& operator[](std::size_t i) { return paths_[slots_[i]]; }
    const Hit& hit(std::size_t i) const { return hits_[i]; }
    Outcome outcome(std::size_t i) const { return outcomes_[i]; }
    const Vertex& vertex(std::size_t i) const { return vertices_[i]; }
    /// A number that a path keeps for as long as it lives.
    std::size_t slot_of(const PathKind& path) const { return &path - paths_.data(); }
    Sample sample(std::size_t i, std::uint32_t block) const { return samples_[block][i]; }
    std::uint64_t ray_count() const { return ray_count_; }

    /// Tries to start `count` paths. `key_of(i)` names each one's sample, and `start(i, path)`
    /// gives whether it began. Only the first `block_count` blocks are drawn.
    template <class KeyOf, class Start>
    void start(std::size_t count, std::uint32_t block_count, KeyOf key_of, Start start) {
        for (std::size_t i = 0; i < count; ++i) requests_.set(i, key_of(i), 0);
        draw(count, block_count);
        for (std::size_t i = 0; i < count; ++i) {
            PathKind& path = (*this)[live_];
            path.key = {requests_.seeds[i], requests_.reversed_indices[i]};
            live_ += start(i, path) ? 1 : 0;
        }
    }

    /// Finds each path's hit, and draws the numbers for its step.
    void intersect() {
        for (std::size_t i = 0; i < live_; ++i) {
            const PathKind& path = (*this)[i];
            segments_[i] = path.segment();
            requests_.set(i, path.key, blocks::of_step(path.steps));
        }
        accelerator_.intersect({segments_.data(), live_}, hits_);
        ray_count_ += live_;
        draw(live_, scene_.media.empty() ? blocks::flight : blocks::flight + 1);
    }

    // Short loops let the processor overlap one path's square roots and cache misses with the
    // next's. Stages build their results in place, since copying what was just written stalls.

    /// Takes each path to where its ray ends.
    template <class Integrator>
    void arrive(const Integrator& integrator) {
        std::size_t count = 0;
        for (std::size_t i = 0; i < live_; ++i) {
            outcomes_[i] = integrator.arrive((*this)[i], hits_[i], sample(i, blocks::flight).pair.x,
                                             sample(i, blocks::connect).fourth, vertices_[i]);
            scattering_[count] = i;
            count += outcomes_[i] == Outcome::scatters ? 1 : 0;
        }
        scattering_count_ = count;
    }

    /// Calls `stage(i, path, vertex)` for each path that scatters.
    template <class Stage>
    void at_vertices(Stage stage) {
        for (const std::size_t i : std::span(scattering_).first(scattering_count_))
            stage(i, (*this)[i], vertices_[i]);
    }

    /// The last stage says whether the path goes on. Those that end stay readable until the next
    /// start.
    template <class Stage>
    void move_on(Stage goes_on) {
        at_vertices([&](std::size_t i, PathKind& path, const Vertex& vertex) {
            outcomes_[i] = goes_on(i, path, vertex) ? Outcome::passes : Outcome::ends;
        });
        std::size_t kept = 0;
        for (std::size_t i = 0; i < live_; ++i) {
            std::swap(slots_[kept], slots_[i]);
            kept += outcomes_[i] == Outcome::passes ? 1 : 0;
        }
        live_ = kept;
    }

    void queue_shadow(const PathKind& path, const ShadowRay& shadow) {
        owners_[shadow_count_] = &path;
        segments_[shadow_count_] = shadow.segment;
        shadows_[shadow_count_++] = shadow;
    }

    /// Calls `add(path, contribution)` with what gets through of each queued shadow ray.
    template <class Add>
    void test_shadows(Add add) {
        for (std::uint32_t pass = 0; shadow_count_ > 0; ++pass) {
            const std::size_t count = std::exchange(shadow_count_, 0);
            ray_count_ += count;
            PerPath<bool> blocked{};
            if (scene_.has_see_through) {
                accelerator_.intersect({segments_.data(), count}, hits_);
            } else {
                accelerator_.test_shadows({segments_.data(), count}, blocked);
            }
            for (std::size_t i = 0; i < count; ++i) {
                if (!blocked[i] && arrives(i, pass)) add(*owners_[i], shadows_[i].light);
            }
        }
    }

private:
    void draw(std::size_t count, std::uint32_t block_count) {
        for (std::uint32_t block = 0; block < block_count; ++block)
            samples_[block].draw(requests_, count, block);
    }

    bool arrives(std::size_t i, std::uint32_t pass) {
        return (!scene_.has_see_through && scene_.media.empty()) || advance(i, pass);
    }

    /// A shadow ray that has further to go is queued again.
    [[gnu::noinline]] bool advance(std::size_t i, std::uint32_t pass) {
        const PathKind& path = *owners_[i];
        const ShadowState state =
            cross_layer(scene_, path, shadows_[i], scene_.has_see_through ? hits_[i] : Hit{}, pass);
        if (state == ShadowState::travelling) queue_shadow(path, shadows_[i]);
        return state == ShadowState::arrived;
    }

    const Scene& scene_;
    const Accelerator& accelerator_;
    std::uint64_t ray_count_ = 0;

    PerPath<PathKind> paths_;
    /// Indices into `paths_`: the live ones, then the free ones.
    PerPath<std::uint16_t> slots_;
    std::size_t live_ = 0;
    PerPath<Segment> segments_;
    PerPath<Hit> hits_;
    PerPath<Outcome> outcomes_;
    PerPath<Vertex> vertices_;
    /// The paths that scatter.
    PerPath<std::uint16_t> scattering_;
    std::size_t scattering_count_ = 0;
    SampleRequests requests_{};
    std::array<SampleBatch, blocks::start_count> samples_{};

    PerPath<ShadowRay> shadows_;
    PerPath<const PathKind*> owners_;
    std::size_t shadow_count_ = 0;
};

}  // namespace balmer
