#include "balmer/study/measure.hpp"

#include <numeric>

#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "balmer/model/daylight.hpp"
#include "balmer/prepare/scene_traits.hpp"
#include "balmer/study/meter_reader.hpp"

#include "fieldwork.hpp"
#include "figures.hpp"

namespace balmer::study {
namespace {

/// A daylight factor has no meaning in sunshine.
std::optional<double> sunless_sky_lux(const model::Scene& scene) {
    for (const model::Light& light : scene.lights) {
        const auto* sky = get_if<model::Sky>(&light.kind);
        if (sky != nullptr && sky->sun.amount > 0) return std::nullopt;
    }
    const std::optional<double> lux = model::open_air_lux(scene);
    return lux > 0 ? lux : std::nullopt;
}

class Survey {
public:
    Survey(const model::Scene& scene, const Options& options)
        : study_(scene.study),
          options_(options),
          prepared_(scene, Purpose::study),
          bands_(prepared_.scene().wavelength_sets),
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

    void read(Readings& readings) const {
        take_readings(study_, prepared_, bands_, options_, start_, readings);
        readings.seconds = seconds_since(start_);
    }

    Readings blank_readings(Part part) const {
        const std::size_t count =
            part.share_of(std::accumulate(sizes_.begin(), sizes_.end(), std::size_t{0}));
        Readings readings;
        readings.measurement.readings.resize(
            count, {.by_group = std::vector<Vec3d>(prepared_.light_groups().size())});
        readings.glare.resize(count);
        return readings;
    }

    /// From the readings at all points.
    Results interpret(const Readings& readings) && {
        const Measurement& measurement = readings.measurement;
        glare_ = readings.glare;
        settle_glare();
        results_.sensors = sensors_of(measurement);
        add_warnings(measurement);
        results_.method.noise_reached = measurement.noise;
        results_.method.paths = measurement.counts.paths;
        results_.method.seconds = readings.seconds;
        return std::move(results_);
    }

    std::vector<std::vector<SensorResults>> interpret_all(const MeterReader& reader) {
        const std::vector<Meter> meters = meters_of(study_, prepared_.world_origin());
        glare_.resize(meters.size());
        std::vector<std::vector<SensorResults>> all;
        for (std::vector<MeterReading>& readings : reader(prepared_, bands_.channels(), meters))
            all.push_back(sensors_of({std::move(readings)}));
        return all;
    }

private:
    std::vector<SensorResults> sensors_of(const Measurement& measurement) const {
        std::vector<SensorResults> sensors;
        for (std::size_t i = 0, first = 0; i < sizes_.size(); first += sizes_[i++])
            sensors.push_back(results_of(i, first, measurement));
        return sensors;
    }

    void settle_glare() {
        if (std::ranges::none_of(study_.sensors, &model::Sensor::is_viewpoint)) return;
        if (has_lamp_of_no_size(prepared_.scene()))
            results_.warnings.emplace_back("there is no UGR, since a light has no luminous area");
        bool lacks_some = false;
        for (std::size_t i = 0, first = 0; i < sizes_.size(); first += sizes_[i++]) {
            const std::span own = std::span(glare_).subspan(first, sizes_[i]);
            if (!study_.sensors[i].is_viewpoint ||
                std::ranges::all_of(own, [](const auto& glare) { return glare.has_value(); }))
                continue;
            // A part of a sensor's viewpoints could pass a target that the whole fails.
            std::ranges::fill(own, std::nullopt);
            lacks_some = true;
        }
        if (lacks_some)
            results_.warnings.emplace_back("there was no time for the glare at some viewpoints");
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
            warn(
                fmt::format("{}: no light reaches this sensor; check which way it faces, and that "
                            "it lies within the bounds that `balmer info` shows",
                            to_string(results.sensor.where)));
        }
    }

    Clock::time_point start_ = Clock::now();
    const model::Study& study_;
    const Options& options_;
    PreparedScene prepared_;
    Bands bands_;
    /// Of all sensors, in order.
    std::vector<std::optional<GlareSources>> glare_;
    /// For each sensor.
    std::vector<std::size_t> sizes_;
    std::vector<std::vector<Figure>> figures_;
    Results results_;
};

}  // namespace

Outcome survey(const model::Scene& scene, const Options& options) {
    Survey survey(scene, options);
    const auto readings = std::make_shared<Readings>();
    survey.read(*readings);
    Measurement& measurement = readings->measurement;
    Outcome outcome{.was_stopped = measurement.was_stopped,
                    .paths = measurement.work,
                    .readings = [readings](Archive& archive) { archive(*readings); },
                    .save_checkpoint = std::move(measurement.save_checkpoint)};
    if (options.part.count == 1 && !measurement.readings.empty())
        outcome.results = std::move(survey).interpret(*readings);
    return outcome;
}

Results measure(const model::Scene& scene, const Options& options) {
    return survey(scene, options).results.value();
}

std::vector<std::vector<SensorResults>> measure_with(const model::Scene& scene,
                                                     const Options& options,
                                                     const MeterReader& reader) {
    return Survey(scene, options).interpret_all(reader);
}

Results join_parts(const model::Scene& scene, const Options& options, std::uint32_t part_count,
                   const std::function<void(std::uint32_t, const Transfer&)>& load) {
    Survey survey(scene, options);
    Readings whole = survey.blank_readings({});
    for (std::uint32_t index = 0; index < part_count; ++index) {
        Readings part = survey.blank_readings({index, part_count});
        load(index, [&](Archive& archive) { archive(part); });
        for (std::size_t i = 0; i < part.glare.size(); ++i) {
            whole.measurement.readings[i * part_count + index] = part.measurement.readings[i];
            whole.glare[i * part_count + index] = part.glare[i];
        }
        whole.measurement.noise = std::max(whole.measurement.noise, part.measurement.noise);
        whole.measurement.counts += part.measurement.counts;
        whole.seconds += part.seconds;
    }
    return std::move(survey).interpret(whole);
}

}  // namespace balmer::study
