#include "goals.hpp"

#include <numeric>

namespace balmer::fit {
namespace {

using model::Statistic;
using Prediction = Series::Prediction;

/// What an excess is a share of. Some limits lie near zero.
double unit_of(const model::SensorTarget& target) {
    const double least = target.quantity == "duv" ? 0.02 : target.quantity == "r9" ? 100 : 0;
    const double unit = std::max(std::abs(target.limit), least);
    return unit > 0 ? unit : 1;
}

/// Two standard errors, roughly.
double margin_for(const model::SensorTarget& target, const Series& series, std::size_t points,
                  double noise) {
    const bool is_average =
        target.statistic == Statistic::mean || target.statistic == Statistic::median;
    return (series.is_colour() ? noise / 2 : 2 * noise) /
           (is_average ? std::sqrt(static_cast<double>(points)) : 1);
}

/// A value, and then its gradient.
Values figure_at(const Prediction& prediction, std::size_t point) {
    const std::size_t size = prediction.gradients.size() / prediction.values.size();
    Values figure(1 + size, prediction.values[point]);
    std::copy_n(prediction.gradients.data() + point * size, size, figure.data() + 1);
    return figure;
}

/// The mean or the median, where the quantity has a meaning. Empty if it has none.
Values average_of(const Prediction& prediction, bool is_median) {
    std::vector<std::size_t> points;
    for (std::size_t point = 0; point < prediction.values.size(); ++point) {
        if (prediction.is_defined[point] != 0) points.push_back(point);
    }
    if (is_median && !points.empty()) {
        std::ranges::sort(points, {}, [&](std::size_t point) { return prediction.values[point]; });
        points = {points[(points.size() - 1) / 2], points[points.size() / 2]};
    }
    Values average;
    for (const std::size_t point : points) {
        const Values figure = figure_at(prediction, point);
        average.resize(figure.size());
        for (std::size_t i = 0; i < figure.size(); ++i)
            average[i] += figure[i] / static_cast<double>(points.size());
    }
    return average;
}

/// Adds (figure - limit) times `factor`.
void add_row(Constraints& rows, const Values& figure, double limit, double factor) {
    rows.values.push_back((figure[0] - limit) * factor);
    for (std::size_t i = 1; i < figure.size(); ++i) rows.gradients.push_back(figure[i] * factor);
}

/// Light that is too coloured to have a temperature is led back towards white. A point that is dark
/// counts for nothing, as in a study.
void add_undefined(Constraints& rows, const Values& figure) {
    add_row(rows, figure, figure[0] > 0 ? -0.2 : 0.2, 5);
}

/// The figure over the mean.
Values ratio_of(Values figure, const Values& mean) {
    if (!(mean[0] > 0)) return Values(figure.size());
    figure[0] /= mean[0];
    for (std::size_t i = 1; i < figure.size(); ++i)
        figure[i] = (figure[i] - figure[0] * mean[i]) / mean[0];
    return figure;
}

Constraints excesses_of(const model::SensorTarget& target, const Prediction& prediction) {
    const Statistic statistic = target.statistic;
    const double factor = (statistic == Statistic::maximum ? 1 : -1) / unit_of(target);
    const Values average = average_of(prediction, statistic == Statistic::median);
    Constraints rows;
    if (statistic == Statistic::mean || statistic == Statistic::median) {
        average.empty() ? add_undefined(rows, figure_at(prediction, 0))
                        : add_row(rows, average, target.limit, factor);
        return rows;
    }
    for (std::size_t point = 0; point < prediction.values.size(); ++point) {
        const Values figure = figure_at(prediction, point);
        if (prediction.is_defined[point] == 0) {
            add_undefined(rows, figure);
        } else {
            add_row(rows, statistic == Statistic::uniformity ? ratio_of(figure, average) : figure,
                    target.limit, factor);
        }
    }
    return rows;
}

}  // namespace

Goals::Goals(const model::Scene& scene, double noise) {
    for (std::size_t index = 0; index < scene.study.sensors.size(); ++index) {
        const model::Sensor& sensor = scene.study.sensors[index];
        for (const model::SensorTarget& target : sensor.targets) {
            if (series.empty() || series.back().sensor != index ||
                series.back().quantity != target.quantity)
                series.push_back({index, target.quantity});
            series.back().is_dormant = !series.back().is_linear();
            list.push_back({target, series.size() - 1,
                            margin_for(target, series.back(), sensor.points.size(), noise)});
        }
    }
    if (!list.empty()) return;
    throw InputError(
        whole_file(scene.input_files.front()),
        "there is nothing to fit to: give a sensor \"targets\", or name a picture with "
        "--target");
}

std::vector<Constraints> Goals::excesses(const Values& change, const Values& scales) const {
    std::vector<Prediction> predictions;
    predictions.reserve(series.size());
    for (const Series& own : series) predictions.push_back(own.predict(change, scales));
    std::vector<Constraints> all;
    all.reserve(list.size());
    for (const Goal& goal : list) all.push_back(excesses_of(goal.target, predictions[goal.series]));
    return all;
}

double Goals::shortfall(const Values& change) const {
    double sum = 0;
    for (const Constraints& rows : excesses(change, Values(change.size())))
        sum += std::max(std::ranges::max(rows.values), 0.0);
    return sum;
}

void Goals::wake_series_near_limits() {
    for (auto goal = list.begin(); const Constraints& rows : excesses({}, {})) {
        if (std::ranges::max(rows.values) > -0.1) series[goal->series].is_dormant = false;
        ++goal;
    }
}

void Goals::take_more_care(const study::Results& results) {
    auto goal = list.begin();
    for (const study::SensorResults& sensor : results.sensors) {
        for (const study::Verdict& verdict : sensor.verdicts) {
            const double miss =
                std::abs(verdict.value - goal->target.limit) / unit_of(goal->target);
            if (!verdict.passes && miss < 0.1) goal->margin = 1.25 * goal->margin + miss;
            ++goal;
        }
    }
}

}  // namespace balmer::fit
