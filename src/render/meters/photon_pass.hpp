#pragma once

#include "photon_store.hpp"

namespace balmer {

/// The caustics on surfaces and in media, for meters' paths to gather.
class PhotonPass {
public:
    /// Traces about `count` light paths, and sets the round's maps, which last until the next call.
    RenderCounts run(Round& round, std::uint32_t round_number, double count);

private:
    PhotonMap map_of(PhotonPlace place, const Round& round, float angle);

    PhotonStore photons_;
};

}  // namespace balmer
