#include "wavefront.hpp"

namespace balmer::gpu {
namespace {

constexpr std::size_t slot_size = std::max(sizeof(CameraSlot), sizeof(LightPath));
constexpr std::size_t arrival_size =
    std::max(sizeof(Arrival<LightSample>), sizeof(Arrival<Sighting>));
constexpr std::size_t list_count = 6 + scattering_kinds;

}  // namespace

Queues Wavefront::queues_for(std::uint64_t path_count) {
    if (most_paths_ == 0) {
        constexpr std::size_t bytes_per_path = slot_size + arrival_size + sizeof(DiffuseShares) +
                                               sizeof(Segment) + sizeof(Hit) + sizeof(ShadowRay) +
                                               list_count * sizeof(std::uint32_t);
        most_paths_ =
            std::clamp<std::size_t>(Card::shared().free_bytes() / 4 / bytes_per_path, 1 << 10,
                                    1 << 21);
    }
    const std::size_t count = std::min(most_paths_, std::bit_ceil(path_count));
    std::uint32_t* numbers = numbers_.resize(list_count * count);
    return {.capacity = static_cast<std::uint32_t>(count),
            .lengths = lengths_.resize(1),
            .paths = paths_.resize(count * slot_size),
            .diffuse_shares = diffuse_shares_.resize(count),
            .live = numbers,
            .next_live = numbers + count,
            .free = numbers + 2 * count,
            .next_free = numbers + 3 * count,
            .segments = segments_.resize(count),
            .hits = hits_.resize(count),
            .arrivals = arrivals_.resize(count * arrival_size),
            .scattering = numbers + 6 * count,
            .shadows = shadows_.resize(count),
            .shadow_slots = numbers + 4 * count,
            .dimmed = numbers + 5 * count};
}

Wavefront::Yield Wavefront::trace(Job job, Kind kind, std::uint64_t path_count,
                                  const Alarm& alarm) {
    if (path_count == 0) return {};
    const Card& card = Card::shared();
    const std::string walker = kind == Kind::camera ? "camera_" : "light_";
    Queues& queues = job.queues = queues_for(path_count);
    // Light that is not split still has its share read.
    if (job.pixels.layout.is_wanted()) diffuse_shares_.zeros(queues.capacity);
    QueueLengths& lengths = lengths_read_.resize(1).front() = {.next_free = {queues.capacity}};
    RenderCounts counts;
    for (job.started = 0; job.started < path_count || lengths.next_live.value > 0;) {
        alarm.check();
        const std::size_t starts =
            std::min<std::uint64_t>(lengths.next_free.value, path_count - job.started);
        const std::size_t most = lengths.next_live.value + starts;
        lengths = {.live = lengths.next_live, .photons = {lengths.photons[0], lengths.photons[1]}};
        lengths_.assign({&lengths, 1});

        card.launch(walker + "start", starts, job);
        card.launch("find_hits", most, job);
        card.launch(walker + "arrive", most, job);
        card.launch(walker + "scatter", most, job);
        card.launch(walker + "test_shadows", most, job);
        if (job.scene.has_see_through || !job.scene.media.empty())
            card.launch(walker + "dim_shadows", most, job);

        lengths_.read({&lengths, 1});
        job.started += starts;
        counts.rays += lengths.live.value + lengths.shadows.value + lengths.further_rays.value;
        counts.discarded += lengths.discarded.value;
        std::swap(queues.live, queues.next_live);
        std::swap(queues.free, queues.next_free);
    }
    return {counts, {lengths.photons[0].value, lengths.photons[1].value}};
}

}  // namespace balmer::gpu
