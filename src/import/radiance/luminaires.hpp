#pragma once

#include <map>

#include "distribution.hpp"

namespace balmer::import::radiance {

/// Turns emitters whose radiance depends on the direction into luminaires: those of ies2rad, and
/// spotlights. The surfaces that ies2rad writes for one lamp become one box, cylinder or sphere.
class Luminaires {
public:
    explicit Luminaires(model::Scene& scene) : scene_(scene) {}

    static bool takes(const Finish& finish);
    void add(const Primitive& surface, const Placing& placing, const Finish& finish);
    void finish();

private:
    struct Lamp {
        Finish finish;
        /// Null for a spotlight.
        const Distribution* distribution = nullptr;
        /// Only turns, mirrors and moves.
        Transformd world_from_lamp;
        const Script* script = nullptr;
        Transformd world_from_script;
        std::vector<const Primitive*> surfaces;

        Transformd lamp_from_script() const { return inverse(world_from_lamp) * world_from_script; }
    };

    /// Null if its file is missing.
    const Distribution* distribution_of(const Primitive& pattern);
    bool continues_last(const Primitive& surface, const Placing& placing,
                        const Finish& finish) const;
    static model::Luminaire design_of(const Lamp& lamp, Vec3d& centre);

    model::Scene& scene_;
    std::map<const Primitive*, std::optional<Distribution>> distributions_;
    std::vector<Lamp> lamps_;
};

}  // namespace balmer::import::radiance
