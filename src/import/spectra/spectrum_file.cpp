// Chooses one of a file's spectra and settles its units, or says which key would.

#include "balmer/import/spectrum_file.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "balmer/import/text.hpp"
#include "balmer/support/files.hpp"
#include "balmer/support/words.hpp"

#include "cells.hpp"
#include "headings.hpp"
#include "series.hpp"

namespace balmer::import {
namespace spectra {
namespace {

Contents parse_by_extension(const std::filesystem::path& path) {
    const SourceLocation file = whole_file(path);
    const std::string text = read_text(path), extension = extension_of(path);
    if (extension == ".yml" || extension == ".yaml") return read_refractiveindex(text, file);
    if (extension == ".spdx" || extension == ".xml") return read_tm27(text, file);
    return read_text_table(text, file);
}

Contents read_contents(const std::filesystem::path& path) {
    Contents contents = parse_by_extension(path);
    std::erase_if(contents.series, [](const Series& series) {
        return series.readings.size() + (series.bad_line != 0) < 2;
    });
    return contents;
}

std::string label_of(const Series& series) {
    if (series.names.empty()) return std::to_string(series.position);
    return quoted_word(series.names.back());
}

class Interpreter {
public:
    Interpreter(const std::filesystem::path& file, const Contents& contents,
                const SpectrumRequest& request)
        : file_(whole_file(file)), request_(request), contents_(contents) {}

    SpectrumFile result() const { return result_of(chosen_series()); }

    std::vector<SpectrumFile> all_results() const {
        std::vector<SpectrumFile> files;
        files.reserve(contents_.series.size());
        for (const Series& series : contents_.series) files.push_back(result_of(series));
        return files;
    }

private:
    SpectrumFile result_of(const Series& series) const {
        if (series.bad_line != 0) throw InputError(at_line(file_, series.bad_line), series.problem);
        SpectrumFile file{
            .format = contents_.format,
            .column = series.heading.empty() ? std::to_string(series.position) : series.heading,
            .use = request_.use.value_or(stated_use(series.heading, contents_.notes))};
        std::vector<Reading> readings = in_rising_order(series.readings);
        file.nm_per_wavelength_unit = wavelength_unit(series, readings);
        file.unit = value_unit(series, file.use);
        file.spectrum.points = converted(readings, file);
        file.clamped_points = clamp_values(file);
        return file;
    }

    /// `key = value`, as the user would write it.
    std::string setting(std::string_view key, std::string_view value) const {
        if (request_.where.file) return fmt::format("{} = {}", key, value);
        return fmt::format("--set {}={}", key, value);
    }

    /// At the place where a key can be added.
    [[noreturn]] void ask(const std::string& question) const {
        if (!request_.where.file) throw InputError(file_, "the file " + question);
        throw InputError(request_.where,
                         fmt::format("\"{}\" {}", file_.file->filename().string(), question));
    }

    [[noreturn]] void ask_for_column(const std::string& reason) const {
        constexpr std::size_t most_listed = 30;
        std::vector<std::string> labels;
        for (const Series& series : contents_.series) {
            labels.push_back(labels.size() < most_listed ? label_of(series) : "...");
            if (labels.size() > most_listed) break;
        }
        ask(fmt::format("{}; choose one of {} with {}", reason, fmt::join(labels, ", "),
                        setting("column", labels.front())));
    }

    template <class Test>
    std::vector<const Series*> series_where(const Test& test) const {
        std::vector<const Series*> found;
        for (const Series& series : contents_.series) {
            if (test(series)) found.push_back(&series);
        }
        return found;
    }

    std::vector<const Series*> series_named(std::string_view name) const {
        const std::string wanted = lower_case(name);
        return series_where([&](const Series& series) {
            return std::ranges::contains(series.names, wanted, lower_case);
        });
    }

    const Series& requested_series(const std::string& column) const {
        std::vector<const Series*> found = series_named(column);
        if (found.empty()) {
            found = series_where([&](auto& s) { return std::to_string(s.position) == column; });
        }
        if (found.empty()) ask_for_column("has no spectrum " + quoted_word(column));
        if (found.size() == 1) return *found.front();
        ask(fmt::format("has {} spectra named {}; choose one by its place, as in {}", found.size(),
                        quoted_word(column),
                        setting("column", std::to_string(found[0]->position))));
    }

    const Series& chosen_series() const {
        if (contents_.series.empty()) {
            throw InputError(file_,
                             "found no spectrum here: expected two or more rows, each with "
                             "a wavelength and a value");
        }
        if (request_.column) return requested_series(*request_.column);

        const auto n = series_named("n"), k = series_named("k");
        if (n.size() <= 1 && k.size() <= 1 && n.size() + k.size() == contents_.series.size()) {
            const SpectrumUse use =
                request_.use.value_or(n.empty() ? SpectrumUse::extinction : SpectrumUse::index);
            if (use != SpectrumUse::index && use != SpectrumUse::extinction)
                ask_for_column("holds a refractive index, which is not what is wanted here");
            const auto& part = use == SpectrumUse::index ? n : k;
            if (part.empty()) ask(use == SpectrumUse::index ? "has no n" : "has no k");
            return *part.front();
        }
        if (contents_.series.size() == 1) return contents_.series.front();
        const auto calibrated = series_where([](auto& s) { return !names_raw_figures(s.heading); });
        if (calibrated.size() == 1) return *calibrated.front();
        ask_for_column(fmt::format("holds {} spectra", contents_.series.size()));
    }

    /// Less any row that is written twice.
    std::vector<Reading> in_rising_order(const std::vector<Reading>& readings) const {
        const bool falling = readings.back().wavelength < readings.front().wavelength &&
                             readings[1].wavelength < readings[0].wavelength;
        std::vector<Reading> result{readings.front()};
        for (const Reading& reading : readings) {
            const Reading last = result.back();
            if (reading.wavelength == last.wavelength && reading.value == last.value) continue;
            if (falling ? reading.wavelength >= last.wavelength
                        : reading.wavelength <= last.wavelength) {
                throw InputError(at_line(file_, reading.line),
                                 fmt::format("wavelengths must keep {}, but {} follows {}",
                                             falling ? "falling" : "rising", reading.wavelength,
                                             last.wavelength));
            }
            result.push_back(reading);
        }
        if (falling) std::ranges::reverse(result);
        return result;
    }

    double wavelength_unit(const Series& series, const std::vector<Reading>& readings) const {
        if (request_.nm_per_wavelength_unit) return *request_.nm_per_wavelength_unit;
        if (const auto stated = stated_nm_per_unit(series.wavelength_heading)) return *stated;
        if (names_other_axis(series.wavelength_heading)) {
            ask(fmt::format("is against {}, and a spectrum must be against wavelength",
                            quoted_word(series.wavelength_heading)));
        }
        // No lamp or material is measured both below 100 nm and beyond 100 µm.
        constexpr double divide = 100;
        const double first = readings.front().wavelength, last = readings.back().wavelength;
        if (first >= divide) return 1;
        if (first > 0 && first < 1 && last < divide) return 1000;
        ask(fmt::format("has wavelengths from {:g} to {:g} in no stated unit; add {} or {}", first,
                        last, setting("wavelength_unit", "\"nm\""),
                        setting("wavelength_unit", "\"um\"")));
    }

    SpectrumUnit value_unit(const Series& series, SpectrumUse use) const {
        const auto suits = [&](SpectrumUnit unit) {
            return (unit != SpectrumUnit::photons || use == SpectrumUse::light) &&
                   (unit != SpectrumUnit::absorbance || use == SpectrumUse::ratio);
        };
        if (request_.unit) {
            if (!request_.use || suits(*request_.unit)) return *request_.unit;
            ask("cannot be in that unit here: only a light is in photons, and only a "
                "transmittance or a reflectance in absorbance");
        }
        const auto stated = stated_unit(series.heading, contents_.notes);
        if (stated) return suits(*stated) ? *stated : SpectrumUnit::plain;
        if (use != SpectrumUse::light) return SpectrumUnit::plain;
        ask(fmt::format("speaks of photons, but does not state its unit; add {} or {}",
                        setting("unit", "\"photons\""), setting("unit", "\"energy\"")));
    }

    static double plain_value(double value, double nm, SpectrumUnit unit) {
        switch (unit) {
            case SpectrumUnit::percent:
                return value / 100;
            case SpectrumUnit::photons:
                return value * model::joule_nm_per_micromole / nm;
            case SpectrumUnit::absorbance:
                return std::pow(10, -value);
            case SpectrumUnit::plain:
                break;
        }
        return value;
    }

    /// Those within the range of all spectra, and the nearest on either side.
    std::vector<model::SpectrumPoint> converted(const std::vector<Reading>& readings,
                                                const SpectrumFile& file) const {
        constexpr double largest = 1e30;
        const auto nm_of = [&](std::size_t i) {
            return readings[std::min(i, readings.size() - 1)].wavelength *
                   file.nm_per_wavelength_unit;
        };
        std::vector<model::SpectrumPoint> points;
        for (std::size_t i = 0; i < readings.size(); ++i) {
            if (nm_of(i + 1) <= model::shortest_wavelength_nm ||
                nm_of(i > 0 ? i - 1 : 0) >= model::longest_wavelength_nm ||
                (!points.empty() && nm_of(i) == points.back().wavelength_nm))
                continue;
            const double value = plain_value(readings[i].value, nm_of(i), file.unit);
            if (!(nm_of(i) > 0 && nm_of(i) < largest && std::abs(value) < largest))
                throw InputError(at_line(file_, readings[i].line), "this figure is out of range");
            points.push_back({nm_of(i), value});
        }
        if (points.size() >= 2) return points;
        ask(fmt::format(
            "runs from {:g} to {:g} nm, and has no span within 200 to 2500; if it is in "
            "another unit, add {}, \"um\" or \"angstrom\"",
            nm_of(0), nm_of(readings.size()), setting("wavelength_unit", "\"nm\"")));
    }

    /// Noise takes a measurement a little below 0 or above 1. More than that is a mistake.
    int clamp_values(SpectrumFile& file) const {
        constexpr double share_of_noise = 0.01;
        const double highest = file.use == SpectrumUse::ratio ? 1 : HUGE_VAL;
        const auto [least, most] =
            std::ranges::minmax(file.spectrum.points, {}, &model::SpectrumPoint::value);
        double kept = 0, cut = 0;
        int count = 0;
        for (model::SpectrumPoint& point : file.spectrum.points) {
            const double value = std::clamp(point.value, 0.0, highest);
            count += value != point.value;
            cut += std::abs(point.value - value);
            kept += point.value = value;
        }
        if (request_.clamp || cut <= share_of_noise * kept) return count;
        if (most.value > highest && file.unit == SpectrumUnit::plain) {
            ask(
                fmt::format("reaches {:g}, and the most is 1; if it is in percent, add {}, or cut "
                            "it off with {}",
                            most.value, setting("unit", "\"percent\""), setting("clamp", "true")));
        }
        ask(
            fmt::format("runs from {:g} to {:g}, further out of range than noise; to cut that off, "
                        "add {}",
                        least.value, most.value, setting("clamp", "true")));
    }

    SourceLocation file_;
    const SpectrumRequest& request_;
    const Contents& contents_;
};

}  // namespace
}  // namespace spectra

SpectrumFile read_spectrum_file(const std::filesystem::path& file, const SpectrumRequest& request) {
    return SpectrumReader().read(file, request);
}

SpectrumFile SpectrumReader::read(const std::filesystem::path& file,
                                  const SpectrumRequest& request) {
    std::shared_ptr<const spectra::Contents>& contents = parsed_[file];
    if (!contents) contents = std::make_shared<spectra::Contents>(spectra::read_contents(file));
    return spectra::Interpreter(file, *contents, request).result();
}

std::vector<SpectrumFile> read_all_spectra(const std::filesystem::path& file,
                                           const SpectrumRequest& request) {
    return spectra::Interpreter(file, spectra::read_contents(file), request).all_results();
}

}  // namespace balmer::import
