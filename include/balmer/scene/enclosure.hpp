#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "balmer/material/refractive_index.hpp"
#include "balmer/medium/medium.hpp"

namespace balmer {

/// What the closed surfaces of one material hold.
struct Solid {
    /// Without one, such as fog, it takes the index of what it lies in.
    std::optional<RefractiveIndex> ior;
    Id<Medium> medium;
    /// Where solids overlap, the higher rank fills the space (Schmidt and Budge 2002, "Simple
    /// Nested Dielectrics in Ray Traced Images"). No two are equal.
    std::uint32_t rank = 0;
};

/// What changes for a path that goes through a surface.
struct Boundary {
    Id<Solid> solid;
    /// For formats that name the medium on each side instead. If they are the same, nothing
    /// changes.
    Id<Medium> inside, outside;
    /// Whether the solid has an index.
    bool refracts = false;
};

/// The solids that a point is in.
class Enclosure {
public:
    Enclosure() = default;
    explicit Enclosure(Id<Medium> ambient) : ambient_(ambient) {}

    Id<Medium> medium(const Table<Solid>& solids) const {
        const Solid* ruler = highest(solids, [](const Solid&) { return true; });
        return ruler != nullptr ? ruler->medium : ambient_;
    }

    /// The solid whose index holds here, if any does.
    const Solid* refractor(const Table<Solid>& solids) const {
        return highest(solids, [](const Solid& solid) { return solid.ior.has_value(); });
    }

    /// Moves to the front or the back of a surface. It has crossed if it was on the other side.
    void move_to(const Boundary& boundary, bool front, bool crosses) {
        if (boundary.inside != boundary.outside)
            ambient_ = front ? boundary.outside : boundary.inside;
        if (!boundary.solid || !crosses) return;
        if (front) return leave(boundary);
        if (count_ == solids_.size()) return;
        refracting_ |= (boundary.refracts ? 1U : 0U) << count_;
        solids_[count_++] = boundary.solid;
    }

    /// One solid may have faces of several materials. So leaving by a kind of glass that was never
    /// entered leaves the glass that was entered last.
    void leave(const Boundary& boundary) {
        int place = static_cast<int>(count_) - 1;
        while (place >= 0 && solids_[place] != boundary.solid) --place;
        if (place < 0 && boundary.refracts)
            place = static_cast<int>(std::bit_width(refracting_)) - 1;
        if (place < 0) return;
        std::copy(solids_.begin() + place + 1, solids_.begin() + count_--, solids_.begin() + place);
        refracting_ = (refracting_ & ((1U << place) - 1)) | (refracting_ >> (place + 1) << place);
    }

private:
    template <class Counts>
    const Solid* highest(const Table<Solid>& solids, Counts counts) const {
        const Solid* best = nullptr;
        for (std::uint32_t i = 0; i < count_; ++i) {
            const Solid& solid = solids[solids_[i]];
            if (counts(solid) && (best == nullptr || solid.rank > best->rank)) best = &solid;
        }
        return best;
    }

    std::array<Id<Solid>, 6> solids_;
    std::uint16_t count_ = 0;
    /// A bit for each of the solids.
    std::uint16_t refracting_ = 0;
    Id<Medium> ambient_;
};

}  // namespace balmer
