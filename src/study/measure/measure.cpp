#include "balmer/study/measure.hpp"

#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "balmer/light/emitter_point.hpp"
#include "balmer/model/daylight.hpp"

#include "bands.hpp"
#include "figures.hpp"

namespace balmer::study {
namespace {

std::vector<Meter> meters_of(const model::Study& study, Vec3d origin) {
    std::vector<Meter> meters;
    for (const model::Sensor& sensor : study.sensors) {
        const auto cap =
            static_cast<float>(2 * square(std::sin(radians(sensor.aperture_degrees) / 4)));
        for (const model::SensorPoint& point : sensor.points) {
            meters.push_back({sensor.meter, cast<float>(point.position - origin),
                              Framef::about(cast<float>(point.direction), cast<float>(study.up)),
                              cap});
        }
    }
    return meters;
}

/// A daylight factor has no meaning in sunshine.
std::optional<double> sunless_sky_lux(const model::Scene& scene) {
    for (const model::Light& light : scene.lights) {
        const auto* sky = get_if<model::Sky>(&light.kind);
        if (sky != nullptr && sky->sun.amount > 0) return std::nullopt;
    }
    const std::optional<double> lux = model::open_air_lux(scene);
    return lux > 0 ? lux : std::nullopt;
}

bool has_lamp_of_no_size(const Scene& scene) {
    for (std::uint32_t i = 0; i < scene.lights.local.size(); ++i) {
        if (sample_emitter(scene.lights.local[{i}], scene.geometry, 0, {0.5F, 0.5F}).area == 0)
            return true;
    }
    return false;
}

class Survey {
public:
    Survey(const model::Scene& scene, const Options& options)
        : study_(scene.study),
          options_(options),
          prepared_(scene, Purpose::study),
          bands_(prepared_.scene().wavelength_sets),
          bench_(prepared_, bands_.channels()),
          meters_(meters_of(study_, prepared_.world_origin())),
          glare_(meters_.size()),
          results_{.title = study_.title,
                   .up = study_.up,
                   .input_files = scene.input_files,
                   .method = {.noise = options.noise,
                              .seed = options.seed,
                              .replicates = replicate_count,
                              .open_sky_lux = sunless_sky_lux(scene)},
                   .warnings = scene.warnings} {
        if (results_.title.empty() && !scene.input_files.empty())
            results_.title = scene.input_files.front().stem().string();
        for (const model::Sensor& sensor : study_.sensors) {
            figures_.push_back(
                figures_for(sensor, {study_, prepared_.light_groups(), options.wants_groups,
                                     results_.method.open_sky_lux}));
            sizes_.push_back(sensor.points.size());
        }
    }

    Results run() && {
        look_for_glare();
        const Measurement measurement =
            bench_.read(meters_, sizes_, LightReach::all,
                        {options_.noise, tracing_deadline(), options_.seed, options_.on_progress});
        for (std::size_t i = 0, first = 0; i < sizes_.size(); first += sizes_[i++])
            results_.sensors.push_back(results_of(i, first, measurement));
        add_warnings(measurement);
        results_.method.noise_reached = measurement.noise;
        results_.method.paths = measurement.counts.paths;
        results_.method.seconds = std::chrono::duration<double>(Clock::now() - start_).count();
        return std::move(results_);
    }

private:
    /// Keeps back the time for the colour metrics.
    std::optional<Clock::time_point> tracing_deadline() const {
        if (!options_.deadline) return std::nullopt;
        constexpr std::chrono::microseconds per_point{60};
        return *options_.deadline - per_point * std::ssize(meters_) /
                                        std::min(tbb::this_task_arena::max_concurrency(), 8);
    }

    /// It gets half of any time that is allowed.
    void look_for_glare() {
        if (std::ranges::none_of(study_.sensors, &model::Sensor::is_viewpoint)) return;
        const bool rates_lamps = !has_lamp_of_no_size(prepared_.scene());
        if (!rates_lamps)
            results_.warnings.emplace_back("there is no UGR, since a light has no luminous area");
        MeterOptions own{.noise = options_.noise, .seed = ~options_.seed};
        if (options_.deadline) own.deadline = start_ + (*options_.deadline - start_) / 2;
        for (std::size_t i = 0, first = 0; i < sizes_.size(); first += sizes_[i++]) {
            for (std::size_t k = first; k < first + sizes_[i] && study_.sensors[i].is_viewpoint;
                 ++k) {
                if (own.deadline && Clock::now() > *own.deadline) {
                    // A part of a sensor's viewpoints could pass a target that the whole fails.
                    std::fill_n(&glare_[first], sizes_[i], std::nullopt);
                    results_.warnings.emplace_back(
                        "there was no time for the glare at some viewpoints");
                    return;
                }
                glare_[k] = glare_sources(bench_, meters_[k], rates_lamps, own);
            }
        }
    }

    SensorResults results_of(std::size_t index, std::size_t first, const Measurement& all) const {
        const model::Sensor& sensor = study_.sensors[index];
        const std::vector<Figure>& figures = figures_[index];
        const std::size_t count = sizes_[index];
        const std::span readings = std::span(all.readings).subspan(first, count);
        SensorResults results{.sensor = sensor, .mean_spectrum = mean_spectrum(sensor, readings)};
        for (const Figure& figure : figures)
            results.columns.push_back(
                {figure.name, figure.label, figure.unit, std::vector<double>(count)});
        if (options_.wants_spectra) results.spectra.resize(count);
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
            LightSpectrum spectrum = bands_.spectrum_of(readings[i], sensor.maintenance_factor);
            const PointReading point{readings[i], spectrum, metrics_of(spectrum),
                                     glare_[first + i]};
            for (std::size_t k = 0; k < figures.size(); ++k)
                results.columns[k].values[i] = figures[k].of(point).value_or(std::nan(""));
            if (options_.wants_spectra) results.spectra[i] = std::move(spectrum);
        });
        judge(results);
        return results;
    }

    LightSpectrum mean_spectrum(const model::Sensor& sensor,
                                std::span<const MeterReading> readings) const {
        MeterReading sum;
        for (const MeterReading& reading : readings) {
            for (int set = 0; set < wavelength_set_count; ++set) sum.bins[set] += reading.bins[set];
        }
        return bands_.spectrum_of(sum,
                                  sensor.maintenance_factor / static_cast<double>(readings.size()));
    }

    void add_warnings(const Measurement& measurement) {
        const auto warn = [&](std::string text) { results_.warnings.push_back(std::move(text)); };
        if (measurement.noise > options_.noise) {
            warn(fmt::format(
                "stopped with a relative error of up to {:.3g}, above the {:g} asked for",
                measurement.noise, options_.noise));
        }
        if (measurement.counts.discarded > 0) {
            warn(fmt::format("{} samples overflowed a float and were left out",
                             measurement.counts.discarded));
        }
        for (const SensorResults& results : results_.sensors) {
            if (std::ranges::max(results.mean_spectrum.values) > 0) continue;
            warn(fmt::format("{}: no light reaches this sensor; check which way it faces",
                             to_string(results.sensor.where)));
        }
    }

    Clock::time_point start_ = Clock::now();
    const model::Study& study_;
    const Options& options_;
    PreparedScene prepared_;
    Bands bands_;
    MeterBench bench_;
    /// Of all sensors, in order.
    std::vector<Meter> meters_;
    std::vector<std::optional<GlareSources>> glare_;
    /// For each sensor.
    std::vector<std::size_t> sizes_;
    std::vector<std::vector<Figure>> figures_;
    Results results_;
};

}  // namespace

Results measure(const model::Scene& scene, const Options& options) {
    return Survey(scene, options).run();
}

}  // namespace balmer::study
