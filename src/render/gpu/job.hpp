#pragma once

#include <variant>

#include "balmer/accel/wide_bvh.hpp"
#include "balmer/film/light_layout.hpp"
#include "balmer/transport/light_integrator.hpp"
#include "balmer/transport/watching.hpp"

#include "sample_keys.hpp"

namespace balmer::gpu {

// What the host tells a kernel. Every pointer in here is into the GPU's memory.

inline constexpr std::uint32_t threads_per_block = 128;

struct CameraSlot : CameraPath {
    /// How many samples it stands for.
    float weight = 1;
    bool awaits_albedo = false;
};

/// A path that scatters, and what it has to join there: a light, or the camera.
template <class Link>
struct alignas(Spectrum) Arrival {
    Vertex vertex;
    Maybe<Link> link;
};

/// Vertices wait in a queue for each kind of material, and one for media.
inline constexpr std::uint32_t scattering_kinds = std::variant_size_v<Reflective> + 1;

/// How long the queues have grown in a step. Each has a cache line, as all threads add to them.
struct QueueLengths {
    struct alignas(128) Length {
        std::uint32_t value = 0;
    };
    Length live, next_live, next_free, shadows, dimmed, discarded, photons[2];
    std::array<Length, scattering_kinds> scattering;
    /// The shadow rays that went on past a surface.
    Length further_rays;
};

/// A path keeps its slot for as long as it lives. Its place is where the live queue has it.
struct Queues {
    std::uint32_t capacity = 0;
    QueueLengths* lengths = nullptr;
    /// By slot.
    void* paths = nullptr;
    DiffuseShares* diffuse_shares = nullptr;
    /// Of slots. All are free at first, and there is then no list.
    std::uint32_t *live = nullptr, *next_live = nullptr, *free = nullptr, *next_free = nullptr;
    /// By place.
    Segment* segments = nullptr;
    Hit* hits = nullptr;
    void* arrivals = nullptr;
    /// Of places, with room for all in each kind's.
    std::uint32_t* scattering = nullptr;
    ShadowRay* shadows = nullptr;
    std::uint32_t* shadow_slots = nullptr;
    /// Of the shadow rays that go through a medium or a surface.
    std::uint32_t* dimmed = nullptr;
};

/// Threads add in any order, so sums are doubles: what the order changes, a float cannot hold.
struct alignas(32) LightSum {
    Vec3d rgb;
    double caustic = 0;
};

struct SurfaceSum {
    double weight = 0, hole = 0;
    Vec3d normal, albedo;
};

/// A round's light in one pixel, as the host gets it.
struct PixelYield {
    Vec3f of_camera, of_lights;
    float caustic_of_camera = 0, caustic_of_lights = 0;
    std::uint32_t rays = 0;
};

struct TilePlan {
    std::uint64_t first_path = 0;
    PixelRegion region;
    std::uint32_t first_sample = 0, sample_count = 0;
    float weight = 1;
};

struct PixelSensor {
    PixelRegion region;
    std::span<const TilePlan> tiles;
    LightSum *of_camera = nullptr, *of_lights = nullptr;
    std::uint32_t* rays = nullptr;
    PixelYield* yields = nullptr;

    /// The sums of passes, which are null unless wanted.
    LightLayout layout;
    double* sorted_light = nullptr;
    SurfaceSum* surfaces = nullptr;
    std::span<const WavelengthSet> daylit_sets;
};

struct MeterPlan {
    /// Within one replicate.
    std::uint64_t first_path = 0;
    PlacedMeter meter;
    std::uint32_t number = 0, first_sample = 0;
};

/// As a `Tally` has them.
struct MeterSum {
    std::array<std::array<double, wavelength_count>, wavelength_set_count> bins;
    std::array<Vec3d, replicate_count> replicates;
    double gathered;
};

/// A path's target counts the replicates of each plan in turn.
struct MeterSensor {
    std::span<const MeterPlan> plans;
    std::span<const WavelengthSet> channels;
    std::uint64_t paths_per_replicate = 0;
    std::uint32_t first_replicate = 0, group_count = 0;
    std::array<std::uint32_t, replicate_count> seeds{};
    MeterSum* sums = nullptr;
    Vec3d* group_sums = nullptr;
};

/// The photons of one place: on surfaces, or in media.
struct PhotonPile {
    /// Distances are counted by this many of their leading bits.
    static constexpr int distance_bits = 14;
    static constexpr std::uint32_t buckets_per_shelf = 256;

    PlacedPhoton* photons = nullptr;
    std::uint32_t capacity = 0;
    /// For making its map.
    float radius = 0;
    std::uint32_t bucket_count = 0;
    std::uint32_t *starts = nullptr, *shelf_starts = nullptr, *distance_counts = nullptr;
    PhotonMap::Entry* entries = nullptr;
};

struct Job {
    Scene scene;
    WideBvh bvh;
    LightPaths light_paths;
    Queues queues;
    std::uint32_t thread_count = 0;

    /// As the `Round` has them.
    std::uint32_t seed = 0, total_samples = 1;
    float patience = 1;
    Part part;

    /// How many paths have been started.
    std::uint64_t started = 0;
    LightRun light_run;
    /// There are no pixels if there are meters.
    PixelSensor pixels;
    MeterSensor meters;
    std::array<PhotonPile, 2> piles;
    /// The one that is being mapped.
    PhotonPile sorted;
};
static_assert(sizeof(Job) <= 4096, "a kernel's arguments are limited");

/// Two compilers lay these out, and the host checks that they agree.
inline constexpr std::array shared_sizes{sizeof(Job),
                                         sizeof(CameraSlot),
                                         sizeof(LightPath),
                                         sizeof(Object),
                                         sizeof(LocalLight),
                                         sizeof(FarLight),
                                         sizeof(Texture),
                                         sizeof(Medium),
                                         sizeof(Solid),
                                         sizeof(ShadowRay),
                                         sizeof(LightNode),
                                         sizeof(Photon),
                                         sizeof(Arrival<LightSample>)};

}  // namespace balmer::gpu
