#pragma once

#include "sums.hpp"

namespace balmer::gpu {

/// Takes one light path through a stage, and is the sink of its `LightIntegrator`.
class LightWalker {
public:
    using Slot = LightPath;
    using Link = Sighting;

    LightWalker(const Job& job, std::uint32_t slot)
        : job_(job), slot_(slot), path_(path_in<Slot>(job.queues, slot)) {}

    Slot& path() const { return path_; }

    bool start(std::uint64_t number) const {
        path_.key = key_of_light_path(job_.seed, job_.part, job_.light_run, number);
        path_.is_aimed = job_.light_run.is_aimed;
        path_.patience = light_path_patience;
        return start_light_path(path_, job_.scene, job_.light_paths.guide, draw(path_.key, 0),
                                draw(path_.key, 1), draw(path_.key, 2));
    }

    Outcome arrive(const Hit& hit, float u_flight, const Sample& u, Arrival<Link>& arrival) {
        const Outcome outcome = integrator().arrive(path_, hit, u_flight, u.fourth, arrival.vertex);
        if (outcome == Outcome::scatters) arrival.link = integrator().sight(path_, arrival.vertex);
        return outcome;
    }

    bool scatter(const Hit& /*hit*/, const Arrival<Link>& arrival, const Sample& u) {
        const auto& [vertex, sighting] = arrival;
        integrator().connect(path_, vertex, sighting, draw_for_step(path_, blocks::connect).pair);
        Maybe<BsdfSample> sample = integrator().consult_material(path_, vertex, u);
        return integrator().scatter(path_, vertex, sample, u.fourth);
    }

    void end() const {}

    void add_unblocked(Contribution light) const {
        light.value = path_.on_film(light.value);
        if (add_to_pixel(job_, job_.pixels.of_lights, light, 1) && job_.pixels.layout.is_wanted())
            add_to_passes(job_, light, job_.queues.diffuse_shares[slot_].of_lamp, 1);
    }

    void add_if_unblocked(const LightPath& /*path*/, const ShadowRay& shadow) const {
        queue_shadow(job_.queues, slot_, shadow);
    }

    /// One that finds no room is still counted, and the host then traces the run again.
    void store(const Vertex& vertex, const Photon& photon) const {
        const int place = vertex.is_in_medium() ? 1 : 0;
        const std::uint32_t index = take_number(job_.queues.lengths->photons[place].value);
        const PhotonPile& pile = job_.piles[place];
        if (index < pile.capacity) pile.photons[index] = {photon, vertex.point.position};
    }

    void split(const LightPath& path, const Vertex& seen, Vec3f wi, const BsdfValue& lit) const {
        if (!job_.pixels.layout.has_lobes()) return;
        job_.queues.diffuse_shares[slot_].of_lamp =
            diffuse_share_seen(job_.scene, path, seen, wi, lit.value, lit.lobe);
    }

private:
    LightIntegrator<LightWalker> integrator() {
        return {job_.scene, job_.light_paths, job_.pixels.region, *this};
    }

    const Job& job_;
    std::uint32_t slot_;
    Slot& path_;
};

}  // namespace balmer::gpu
