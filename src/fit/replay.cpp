#include "replay.hpp"

#include "balmer/transport/integrator.hpp"

namespace balmer::fit {
namespace {

/// The textures that a parameter with `Role::reflectance` can reach. Some may be absent.
using Colours = std::array<TextureId, 3>;

Colours colours_of(const Reflective& material) {
    return match(
        material, [](const Diffuse& own) { return Colours{own.reflectance}; },
        [](const Mirror& own) { return Colours{own.reflectance}; },
        [](const Conductor& own) { return Colours{own.metal.eta}; },
        [](const CoatedDiffuse& own) { return Colours{own.reflectance}; },
        [](const GlossyDiffuse& own) {
            return Colours{own.reflectance, own.transmittance, own.specular};
        },
        [](const Principled& own) { return Colours{own.base_colour}; },
        [](const Glass&) { return Colours{}; }, [](const CoatedConductor&) { return Colours{}; },
        [](const Sheet&) { return Colours{}; }, [](const Fluorescent&) { return Colours{}; },
        [](const Mix&) { return Colours{}; });
}

bool reaches(const ReflectanceChange& change, const Colours& colours, const CameraPath& path,
             const Vertex& vertex) {
    return std::ranges::any_of(colours, [&](TextureId id) {
        if (!id) return false;
        const auto read = [&](const Repainting& side) {
            return TextureReader::at(side.scene().palette, path.ray.wavelengths, vertex.point)(id);
        };
        const Spectrum difference = read(change.above) - read(change.below);
        return dot(difference, difference) > 0;
    });
}

/// What a vertex does to the light from the lamp that was chosen, and to that from further on.
struct Factors {
    Spectrum towards_light, onwards;
};

Spectrum share_of(const Spectrum& part, const Spectrum& whole) {
    return if_positive(whole - 1e-20F, part / whole, 0.0F);
}

class Replayer {
public:
    Replayer(const Round& round, SlopeSensor& sensor, std::span<const ReflectanceChange> changes)
        : round_(round),
          sensor_(sensor),
          changes_(changes),
          batch_(round.scene, round.accelerator),
          slopes_(batch_size * changes.size()) {}

    void run(std::uint64_t path_count) {
        while (path_count > 0 || batch_.size() > 0) {
            const std::size_t count = std::min(batch_.room(), path_count);
            const std::size_t live = batch_.size();
            sensor_.start(batch_, count);
            path_count -= count;
            for (std::size_t i = live; i < batch_.size(); ++i)
                std::ranges::fill(slopes_of(batch_[i]), Factors{0.0F, 0.0F});
            batch_.intersect();
            batch_.arrive(integrator());
            batch_.move_on([&](std::size_t i, CameraPath& path, const Vertex& vertex) {
                return scatter(i, path, vertex);
            });
            batch_.test_shadows([&](const CameraPath& path, const Contribution& light) {
                add(path, light, &Factors::towards_light);
            });
        }
    }

    void add(const CameraPath& path, Contribution light,
             Spectrum Factors::* route = &Factors::onwards) {
        const Spectrum value = light.value = path.on_film(light.value);
        if (!sensor_.add(light)) return;
        for (std::size_t i = 0; const Factors& slopes : slopes_of(path)) {
            light.value = value * (slopes.*route);
            sensor_.add_slope(i++, light);
        }
    }

    static void see_through(const CameraPath& /*path*/) {}

    void add_if_unblocked(const CameraPath& path, const ShadowRay& shadow) {
        batch_.queue_shadow(path, shadow);
    }

private:
    Integrator<Replayer> integrator() { return {round_.scene, round_.light_paths, *this}; }

    /// For each change, the sums of f'/f along the path so far.
    std::span<Factors> slopes_of(const CameraPath& path) {
        return std::span(slopes_).subspan(batch_.slot_of(path) * changes_.size(), changes_.size());
    }

    bool scatter(std::size_t i, CameraPath& path, const Vertex& vertex) {
        const Integrator<Replayer> stages = integrator();
        const Sample u_light = batch_.sample(i, blocks::connect);
        const Sample u = batch_.sample(i, blocks::scatter);
        const Maybe<LightSample> light = stages.sample_light(
            path, vertex, stages.choose_light(path, vertex, u_light.third), u_light.pair);
        const Scattering scattering = stages.consult_material(path, vertex, light, u);
        if (!changes_.empty()) replay(path, vertex, light, scattering, u);
        stages.gather_light(path, vertex, light, scattering.towards_light);
        return stages.scatter(path, vertex, scattering.sample, u.fourth);
    }

    void replay(const CameraPath& path, const Vertex& vertex, const Maybe<LightSample>& light,
                const Scattering& scattering, const Sample& u) {
        const Colours colours = vertex.is_in_medium() ? Colours{} : colours_of(*vertex.material);
        const Maybe<BsdfSample>& sample = scattering.sample;
        const auto factors_in = [&](const Repainting& side) {
            const auto evaluate = [&](const auto& scatterer) {
                Factors factors{light ? scatterer.evaluate(light->direction).value : 0.0F, 0.0F};
                if (sample && !sample->is_sharp()) {
                    factors.onwards = scatterer.evaluate(sample->wi).value / sample->pdf;
                } else if (sample && sharpness_of(*vertex.material) == Sharpness::whole) {
                    // Beside a broad lobe, a sharp one is a coat's, which has no colour.
                    factors.onwards = scatterer.sample(u)->weight;
                }
                return factors;
            };
            return with_scatterer(side.scene(), vertex, path.ray.wavelengths, Transport::radiance,
                                  evaluate);
        };
        for (std::size_t i = 0; Factors& slopes : slopes_of(path)) {
            const ReflectanceChange& change = changes_[i++];
            slopes.towards_light = slopes.onwards;
            if (!reaches(change, colours, path, vertex)) continue;
            const Factors below = factors_in(change.below);
            const Factors above = factors_in(change.above);
            slopes.towards_light += share_of(above.towards_light - below.towards_light,
                                             scattering.towards_light.value * change.width);
            if (sample)
                slopes.onwards +=
                    share_of(above.onwards - below.onwards, sample->weight * change.width);
        }
    }

    const Round& round_;
    SlopeSensor& sensor_;
    std::span<const ReflectanceChange> changes_;
    PathBatch<CameraPath> batch_;
    std::vector<Factors> slopes_;
};

}  // namespace

void replay_paths(const Round& round, SlopeSensor& sensor,
                  std::span<const ReflectanceChange> changes, std::uint64_t path_count) {
    Replayer(round, sensor, changes).run(path_count);
}

}  // namespace balmer::fit
