#include "fieldwork.hpp"

#include <tbb/task_arena.h>

#include "balmer/prepare/scene_traits.hpp"
#include "balmer/sampling/warps.hpp"
#include "balmer/support/seeds.hpp"

namespace balmer::study {
namespace {

class Fieldwork {
public:
    Fieldwork(const model::Study& study, const PreparedScene& prepared, const Bands& bands,
              const Options& options, Clock::time_point start)
        : options_(options),
          start_(start),
          bench_(prepared, bands.channels()),
          rates_lamps_(!has_lamp_of_no_size(prepared.scene())) {
        const std::vector<Meter> all = meters_of(study, prepared.world_origin());
        std::size_t point = 0;
        for (const model::Sensor& sensor : study.sensors) {
            sizes_.push_back(0);
            for (const std::size_t end = point + sensor.points.size(); point < end; ++point) {
                if (point % options.part.count != options.part.index) continue;
                if (sensor.is_viewpoint) eyes_.push_back(meters_.size());
                meters_.push_back(all[point]);
                ++sizes_.back();
            }
        }
    }

    void read(Readings& readings) {
        // Parts number their meters alike, and must not share their noise.
        const std::uint64_t seed = nth_seed(options_.seed, options_.part.index);
        readings.glare.resize(meters_.size());
        readings.measurement =
            bench_.read(meters_, sizes_, LightReach::all,
                        {options_.noise, tracing_deadline(), seed, options_.on_progress,
                         options_.checkpoints, [&] { return look_for_glare(readings, ~seed); },
                         [&readings](Archive& archive) { archive(readings.glare); }});
    }

private:
    /// Keeps back the time for the colour metrics.
    std::optional<Clock::time_point> tracing_deadline() const {
        if (!options_.deadline) return std::nullopt;
        constexpr std::chrono::microseconds per_point{60};
        return *options_.deadline - per_point * std::ssize(meters_) /
                                        std::min(tbb::this_task_arena::max_concurrency(), 8);
    }

    /// From the next eye that lacks it, if there is one. Glare gets half of any time that is
    /// allowed.
    bool look_for_glare(Readings& readings, std::uint64_t seed) {
        while (next_eye_ < eyes_.size() && readings.glare[eyes_[next_eye_]]) ++next_eye_;
        MeterOptions own{.noise = options_.noise, .seed = seed};
        if (options_.deadline) own.deadline = start_ + (*options_.deadline - start_) / 2;
        if (next_eye_ == eyes_.size() || (own.deadline && Clock::now() > *own.deadline))
            return false;
        const std::size_t eye = eyes_[next_eye_];
        readings.glare[eye] = glare_sources(bench_, meters_[eye], rates_lamps_, own);
        return true;
    }

    const Options& options_;
    Clock::time_point start_;
    MeterBench bench_;
    bool rates_lamps_;
    std::vector<Meter> meters_;
    /// How many of those each sensor has, and which are viewpoints.
    std::vector<std::size_t> sizes_, eyes_;
    std::size_t next_eye_ = 0;
};

}  // namespace

std::vector<Meter> meters_of(const model::Study& study, Vec3d origin) {
    std::vector<Meter> meters;
    for (const model::Sensor& sensor : study.sensors) {
        const float cap = cap_height_of_degrees(sensor.aperture_degrees / 2);
        for (const model::SensorPoint& point : sensor.points) {
            meters.push_back({sensor.meter, cast<float>(point.position - origin),
                              Framef::about(cast<float>(point.direction), cast<float>(study.up)),
                              cap});
        }
    }
    return meters;
}

void take_readings(const model::Study& study, const PreparedScene& prepared, const Bands& bands,
                   const Options& options, Clock::time_point start, Readings& readings) {
    Fieldwork(study, prepared, bands, options, start).read(readings);
}

}  // namespace balmer::study
