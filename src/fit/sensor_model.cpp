#include "sensor_model.hpp"

#include <bit>
#include <map>
#include <numeric>
#include <ranges>
#include <set>

#include <tbb/parallel_for.h>

#include "balmer/prepare/scene_traits.hpp"
#include "balmer/study/meter_reader.hpp"
#include "balmer/study/metrics.hpp"
#include "balmer/support/seeds.hpp"

#include "meter_replay.hpp"

namespace balmer::fit {
namespace {

constexpr int signal_from_nm = 360, signal_bands = 471;

bool is_one_of(std::string_view quantity, std::initializer_list<std::string_view> names) {
    return std::ranges::contains(names, quantity);
}

std::size_t signal_width(const std::string& quantity) {
    if (is_one_of(quantity, {"cie_x", "cie_y", "cct", "duv"})) return 3;
    return is_one_of(quantity, {"ra", "r9", "rf", "rg"}) ? signal_bands : 1;
}

bool needs_glare(const Series& series) { return is_one_of(series.quantity, {"ugr", "dgp"}); }

/// The start of the names of the columns that share the quantity among light groups, if any do.
std::string share_column(const Series& series) {
    static const std::map<std::string, std::string> columns{{"lux", "lux_share_"},
                                                            {"luminance", "lux_share_"},
                                                            {"irradiance", "irradiance_share_"},
                                                            {"radiance", "irradiance_share_"},
                                                            {"melanopic_edi", "melanopic_share_"}};
    const auto found = columns.find(series.quantity);
    return found != columns.end() ? found->second : "";
}

std::optional<double> colour_figure(const std::string& quantity, Vec3d xyz,
                                    const study::LightSpectrum& light) {
    if (quantity.starts_with("cie_")) {
        return study::chromaticity(xyz).transform(
            [&](Vec2d xy) { return quantity == "cie_x" ? xy.x : xy.y; });
    }
    const auto white = study::colour_temperature(xyz);
    if (!white) return std::nullopt;
    if (light.values.empty()) return quantity == "cct" ? white->cct : white->duv;
    return study::colour_rendering(light, white->cct).transform([&](study::ColourRendering own) {
        return quantity == "ra"   ? own.ra
               : quantity == "r9" ? own.r9
               : quantity == "rf" ? own.rf
                                  : own.rg;
    });
}

/// See `Series::Prediction`.
std::pair<double, bool> colour_of_signal(const std::string& quantity, const Values& signal) {
    study::LightSpectrum light{signal_from_nm};
    if (signal.size() == signal_bands) light.values = signal;
    const Vec3d xyz = light.values.empty() ? Vec3d{signal[0], signal[1], signal[2]}
                                           : study::quantities_of(light).xyz;
    if (const auto figure = colour_figure(quantity, xyz, light)) return {*figure, true};
    constexpr Vec2d neutral{0.38, 0.38};
    const Vec2d off = study::chromaticity(xyz).value_or(neutral) - neutral;
    return {std::hypot(off.x, off.y), false};
}

/// The results hold the chosen series' sensors, in order.
const study::SensorResults& results_for(const Series& series, const std::vector<Series*>& chosen,
                                        std::span<const study::SensorResults> results) {
    std::set<std::size_t> before;
    for (const Series* other : chosen) {
        if (other->sensor < series.sensor) before.insert(other->sensor);
    }
    return results[before.size()];
}

Values signals_in(const Series& series, const std::vector<Series*>& chosen,
                  std::span<const study::SensorResults> results, double factor = 1) {
    const study::SensorResults& own = results_for(series, chosen, results);
    const std::size_t width = signal_width(series.quantity);
    Values signals = width == 1 ? own.find(series.quantity)->values : Values{};
    for (std::size_t point = 0; width > 1 && point < own.spectra.size(); ++point) {
        const Vec3d xyz = width == 3 ? study::quantities_of(own.spectra[point]).xyz : Vec3d{};
        for (int i = 0; i < static_cast<int>(width); ++i)
            signals.push_back(width == 3 ? xyz[i] : own.spectra[point].at(signal_from_nm + i));
    }
    for (double& signal : signals) signal *= factor;
    return signals;
}

template <class Test>
std::vector<Series*> those_of(std::span<Series> series, Test test) {
    std::vector<Series*> chosen;
    for (Series& own : series) {
        if (test(own)) chosen.push_back(&own);
    }
    return chosen;
}

void keep_only_group(model::Scene& scene, const std::string& group) {
    std::erase_if(scene.lights, [&](const model::Light& light) { return light.group != group; });
    const auto switch_off = [&](model::Emission& emission) {
        if (emission.group != group) emission.amount = 0;
    };
    for (model::Luminaire& luminaire : scene.luminaires) switch_off(luminaire.emission);
    for (model::Material& material : scene.materials) {
        if (auto* emissive = get_if<model::Emissive>(&material.kind))
            switch_off(emissive->emission);
    }
}

}  // namespace

bool Series::is_colour() const { return signal_width(quantity) > 1; }

bool Series::is_linear() const {
    return !needs_glare(*this) &&
           !is_one_of(quantity, {"daylight_factor", "lux_error", "luminance_error"});
}

Series::Prediction Series::predict(const Values& change, const Values& scales) const {
    const std::size_t width = signal_width(quantity), size = change.size();
    const std::size_t count = signals.size() / width;
    Prediction result{Values(count), Values(count * size), std::vector<char>(count)};
    const auto moved = [&](Values signal, std::size_t point, std::size_t index, double by) {
        for (std::size_t i = 0; i < width; ++i) signal[i] += by * slopes[index][point * width + i];
        return signal;
    };
    const auto predict_at = [&](std::size_t point) {
        Values signal(&signals[point * width], &signals[point * width] + width);
        for (std::size_t i = 0; i < size; ++i)
            signal = moved(std::move(signal), point, i, change[i]);
        const bool is_number = !std::isnan(signal[0]);
        const auto [value, is_defined] = width > 1
                                             ? colour_of_signal(quantity, signal)
                                             : std::pair(is_number ? signal[0] : 0, is_number);
        result.values[point] = value;
        result.is_defined[point] = is_defined ? 1 : 0;
        for (std::size_t i = 0; i < size && is_number; ++i) {
            double& gradient = result.gradients[point * size + i];
            if (width == 1) {
                gradient = slopes[i][point] * scales[i];
                continue;
            }
            constexpr double step = 1e-6;
            const auto near = colour_of_signal(quantity, moved(signal, point, i, step * scales[i]));
            gradient = near.second == is_defined ? (near.first - value) / step : 0;
        }
    };
    tbb::parallel_for(std::size_t{0}, count, predict_at);
    return result;
}

model::Scene at_time_zero(model::Scene scene) {
    model::go_to_time(scene, 0);
    return scene;
}

/// With only the sensors that the series need.
model::Scene SensorModel::scene_for(const Chosen& chosen, const Values& values) const {
    model::Scene scene = at_time_zero(problem_.scene_at(values));
    std::vector<model::Sensor> all = std::exchange(scene.study.sensors, {});
    for (std::size_t index = 0; index < all.size(); ++index) {
        Chosen own = chosen;
        std::erase_if(own, [&](const Series* series) { return series->sensor != index; });
        if (own.empty()) continue;
        model::Sensor& sensor = scene.study.sensors.emplace_back(std::move(all[index]));
        sensor.is_viewpoint &=
            std::ranges::any_of(own, [](const Series* series) { return needs_glare(*series); });
        std::erase_if(sensor.targets, [&](const model::SensorTarget& target) {
            return !std::ranges::contains(own, target.quantity, &Series::quantity);
        });
    }
    return scene;
}

study::Options SensorModel::options_for(const Chosen& chosen, double noise) const {
    // The last measurement has the seed itself, and so is an independent check.
    return {.noise = noise,
            .seed = ~control_.seed,
            .wants_spectra = std::ranges::any_of(chosen, &Series::is_colour)};
}

study::Results SensorModel::measure(std::span<Series> series, const Values& values,
                                    double noise) const {
    const Chosen all = those_of(series, [](const Series&) { return true; });
    study::Results results = study::measure(scene_for(all, values), options_for(all, noise));
    for (Series& own : series) own.signals = signals_in(own, all, results.sensors);
    return results;
}

void SensorModel::differentiate(std::span<Series> series, const Values& values) const {
    const bool only_strengths = problem_.has_only_strengths();
    Chosen grouped;
    for (Series& own : series) {
        if (only_strengths && own.is_linear() && !own.slopes.empty()) continue;
        own.slopes.assign(problem_.size(), Values(own.is_dormant ? own.signals.size() : 0));
        if (!share_column(own).empty()) grouped.push_back(&own);
    }
    add_by_groups(grouped, values);
    add_by_replay(those_of(series, std::mem_fn(&Series::is_linear)), values);
    for (std::size_t i = 0; i < problem_.size(); ++i) {
        const auto lacks_it = [&](const Series& own) { return own.slopes[i].empty(); };
        if (problem_[i].role == Role::strength) {
            add_alone(those_of(series,
                               [&](const Series& own) { return lacks_it(own) && own.is_linear(); }),
                      values, i);
        }
        add_by_difference(those_of(series, lacks_it), values, i);
        for (Series& own : series)
            std::ranges::replace_if(
                own.slopes[i], [](double slope) { return std::isnan(slope); }, 0);
    }
}

/// One measurement gives the slopes by all strengths.
void SensorModel::add_by_groups(const Chosen& chosen, const Values& values) const {
    const std::vector<std::size_t> strengths = problem_.with_role(Role::strength);
    if (chosen.empty() || strengths.empty()) return;
    check_in(control_);
    const Values lit = problem_.lit(values);
    study::Options options = options_for(chosen, noise_);
    options.wants_groups = true;
    const study::Results results = study::measure(scene_for(chosen, lit), options);
    for (Series* series : chosen) {
        for (const std::size_t i : strengths) {
            Values& slopes = series->slopes[i] =
                signals_in(*series, chosen, results.sensors, 1 / lit[i]);
            const study::Column* shares = results_for(*series, chosen, results.sensors)
                                              .find(share_column(*series) + Problem::group_of(i));
            for (std::size_t point = 0; point < slopes.size(); ++point)
                slopes[point] *= shares != nullptr ? shares->values[point] : 0;
        }
    }
}

/// Groups keep no spectra, so for those a light is measured with all others off.
void SensorModel::add_alone(const Chosen& chosen, const Values& values, std::size_t index) const {
    if (chosen.empty()) return;
    const Values lit = problem_.lit(values);
    const auto measure_alone = [&](const Chosen& some, double noise) {
        check_in(control_);
        model::Scene scene = scene_for(some, lit);
        keep_only_group(scene, Problem::group_of(index));
        const study::Results results = study::measure(scene, options_for(some, noise));
        for (Series* series : some)
            series->slopes[index] = signals_in(*series, some, results.sensors, 1 / lit[index]);
        return results.method.noise_reached;
    };
    // Stray light is slow to measure, and matters little. So a light is measured roughly, and then
    // as finely as its share at each sensor calls for, given that errors add as squares.
    const double reached = measure_alone(chosen, std::max(noise_, 0.05));
    const auto share_a_sensor = [](const Series* a, const Series* b) {
        return a->sensor == b->sensor;
    };
    const auto sum = [](const Values& all) { return std::reduce(all.begin(), all.end()); };
    for (const auto some : std::views::chunk_by(chosen, share_a_sensor)) {
        const Series& first = *some.front();
        const double share = sum(first.slopes[index]) * lit[index] / sum(first.signals);
        const double noise = noise_ / std::sqrt(std::min(share, 1.0));
        if (noise < reached) measure_alone(Chosen(std::from_range, some), noise);
    }
}

void SensorModel::add_by_replay(const Chosen& chosen, const Values& values) const {
    std::vector<std::size_t> replayed = problem_.with_role(Role::reflectance);
    if (chosen.empty() || replayed.empty()) return;
    check_in(control_);
    const auto reader = [&](const PreparedScene& prepared, auto channels, auto meters) {
        const Scene& scene = prepared.scene();
        std::erase_if(replayed, [&](std::size_t i) {
            return needs_light_paths(scene) || !can_replay(scene, problem_[i]);
        });
        if (replayed.empty()) return std::vector<std::vector<MeterReading>>{};
        const auto changes = reflectance_changes(
            problem_, values, replayed, scene,
            [&](const Values& at) { return PreparedScene(scene_for(chosen, at), Purpose::study); });
        const auto samples =
            static_cast<std::uint32_t>(std::clamp(0.008 / square(noise_), 64.0, 1e5));
        return replay_meters(prepared, channels, meters, changes, std::bit_floor(samples),
                             short_seed(control_.seed));
    };
    const auto all =
        study::measure_with(scene_for(chosen, values), options_for(chosen, noise_), reader);
    for (std::size_t k = 0; k < replayed.size(); ++k) {
        for (Series* series : chosen)
            series->slopes[replayed[k]] = signals_in(*series, chosen, all[k]);
    }
}

void SensorModel::add_by_difference(const Chosen& chosen, const Values& values,
                                    std::size_t index) const {
    if (chosen.empty()) return;
    double scale = problem_[index].scale_at(values[index]);
    // A share of a dim lamp's own light would be lost in the noise of a bright one.
    for (const std::size_t other : problem_.with_role(Role::strength)) {
        if (problem_[other].path.back() == problem_[index].path.back())
            scale = std::max(scale, values[other]);
    }
    const Bracket bracket(problem_, values, index, 0.04 * scale);
    const auto results_at = [&](const Values& at) {
        check_in(control_);
        return study::measure(scene_for(chosen, at), options_for(chosen, 2 * noise_)).sensors;
    };
    const auto below = results_at(bracket.below), above = results_at(bracket.above);
    for (Series* series : chosen) {
        Values& slopes = series->slopes[index] =
            signals_in(*series, chosen, above, 1 / bracket.width);
        std::ranges::transform(slopes, signals_in(*series, chosen, below, 1 / bracket.width),
                               slopes.begin(), std::minus{});
    }
}

std::vector<Values> sensor_derivatives(const Problem& problem, const Values& values,
                                       std::size_t sensor, const std::string& quantity,
                                       double noise, std::uint64_t seed) {
    const Control control{seed};
    const SensorModel model(problem, noise, control);
    std::array series{Series{sensor, quantity}};
    model.measure(series, values, noise);
    model.differentiate(series, values);
    Values scales;
    for (std::size_t i = 0; i < values.size(); ++i)
        scales.push_back(problem[i].scale_at(values[i]));
    const Values gradients = series[0].predict(Values(values.size()), scales).gradients;
    std::vector<Values> slopes(values.size());
    for (std::size_t i = 0; i < gradients.size(); ++i)
        slopes[i % values.size()].push_back(gradients[i] / scales[i % values.size()]);
    return slopes;
}

}  // namespace balmer::fit
