#include "meter_tracer.hpp"

#include <deque>

#include <tbb/parallel_for.h>

#include "balmer/transport/meter_path.hpp"

#include "path_tracer.hpp"
#include "sample_keys.hpp"

namespace balmer {
namespace {

constexpr std::uint32_t meter_paths_per_task = 4096;

/// A run of one meter's samples, and a tally that no other job adds to.
struct MeterJob {
    std::uint32_t meter = 0, first_sample = 0, sample_count = 0;
    Tally* tally = nullptr;
};

class MeterSensor final : public PathSensor {
public:
    MeterSensor(const MeterScene& stage, const Round& round, std::uint32_t replicate,
                std::span<const PlacedMeter> meters, std::span<const MeterJob> jobs)
        : stage_(stage), round_(round), replicate_(replicate), meters_(meters), jobs_(jobs) {}

    [[gnu::flatten]] void start(PathBatch<CameraPath>& batch, std::size_t count) override {
        PerPath<std::uint32_t> targets;
        const auto key_of = [&](std::size_t i) {
            if (started_ == jobs_[job_].sample_count) {
                ++job_;
                started_ = 0;
            }
            targets[i] = job_;
            const MeterJob& job = jobs_[job_];
            return key_of_meter_path(round_.seed, job.meter, job.first_sample + started_++);
        };
        const bool moves = round_.scene.moves;
        batch.start(count, moves ? 2 : 1, key_of, [&](std::size_t i, CameraPath& path) {
            path.patience = round_.patience;
            path.target = targets[i];
            start_reading(path, round_.scene, meters_[jobs_[targets[i]].meter], batch.sample(i, 0),
                          moves ? batch.sample(i, 1).third : 0);
            return true;
        });
    }

    [[gnu::flatten]] bool add(const Contribution& light) override {
        return jobs_[light.target].tally->add(light, stage_.channels, replicate_).has_value();
    }

private:
    const MeterScene& stage_;
    const Round& round_;
    std::uint32_t replicate_;
    std::span<const PlacedMeter> meters_;
    std::span<const MeterJob> jobs_;
    std::uint32_t job_ = 0, started_ = 0;
};

struct MeterTask {
    std::vector<MeterJob> jobs;
    std::uint32_t path_count = 0;
};

/// A meter's first job adds to its own tally, and any others to spares.
std::vector<MeterTask> tasks_for(std::span<Tally> tallies, std::deque<Tally>& spares) {
    std::vector<MeterTask> tasks;
    for (std::uint32_t meter = 0; meter < tallies.size(); ++meter) {
        Tally& own = tallies[meter];
        const std::uint32_t longest = std::max(meter_paths_per_task, own.pending / 256);
        for (std::uint32_t done = 0; done < own.pending; done += longest) {
            if (tasks.empty() || tasks.back().path_count >= meter_paths_per_task)
                tasks.emplace_back();
            const std::uint32_t count = std::min(longest, own.pending - done);
            Tally& tally = done == 0 ? own : spares.emplace_back(own.sums.by_group.size());
            tasks.back().jobs.push_back({meter, own.samples + done, count, &tally});
            tasks.back().path_count += count;
        }
    }
    return tasks;
}

}  // namespace

RenderCounts trace_meters(const MeterScene& stage, const Round& round, std::uint32_t replicate,
                          std::span<const PlacedMeter> meters, std::span<Tally> tallies) {
    std::deque<Tally> spares;
    const std::vector<MeterTask> tasks = tasks_for(tallies, spares);
    std::vector<RenderCounts> counts(tasks.size());
    tbb::parallel_for(std::size_t{0}, tasks.size(), [&](std::size_t i) {
        MeterSensor sensor(stage, round, replicate, meters, tasks[i].jobs);
        counts[i] = trace_paths(round, sensor, tasks[i].path_count);
    });
    RenderCounts total;
    for (std::size_t i = 0; i < tasks.size(); ++i) {
        total += counts[i];
        for (const MeterJob& job : tasks[i].jobs) {
            if (job.tally != &tallies[job.meter]) tallies[job.meter].merge(*job.tally);
        }
    }
    return total;
}

}  // namespace balmer
