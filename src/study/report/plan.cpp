#include "plan.hpp"

#include <algorithm>
#include <cmath>

#include "balmer/image/contours.hpp"

#include "charts.hpp"
#include "raster.hpp"
#include "readings.hpp"

namespace balmer::study::report {
namespace {

/// Text on a plan, kept apart.
class Labels {
public:
    bool has_room(Vec2d place) const {
        return std::ranges::none_of(taken_, [&](Vec2d other) {
            return std::abs(other.x - place.x) < 44 && std::abs(other.y - place.y) < 16;
        });
    }
    void add(Vec2d place, const std::string& text) {
        taken_.push_back(place);
        markup +=
            html(R"(<text class="halo" x="{:.1f}" y="{:.1f}">{}</text>)", place.x, place.y, text);
    }

    Html markup;

private:
    std::vector<Vec2d> taken_;
};

double length_of(const image::Contour& line) {
    double sum = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
        sum += std::hypot(line[i].x - line[i - 1].x, line[i].y - line[i - 1].y);
    }
    return sum;
}

/// On the sheet, longest first. Specks are left out, and so is the tangle that noise can make.
std::vector<image::Contour> isolines_at(double level, const Field& field, const Sheet& sheet,
                                        const Area& area) {
    constexpr double shortest = 30;
    constexpr std::size_t most_points = 1500;
    std::vector<image::Contour> lines = image::trace_contours(field.values, field.count, level);
    const Vec2d step = area.size() * Vec2d{1.0 / field.count.x, 1.0 / field.count.y};
    for (image::Contour& line : lines) {
        for (Vec2d& point : line) point = sheet.at(area.lower + (point + Vec2d{0.5, 0.5}) * step);
    }
    std::ranges::stable_sort(lines, std::greater{}, length_of);
    std::size_t kept = 0;
    for (std::size_t points = 0;
         kept < lines.size() && points < most_points && length_of(lines[kept]) > shortest; ++kept) {
        points += lines[kept].size();
    }
    lines.resize(kept);
    return lines;
}

Html isolines(const Field& field, const image::ColourScale& scale, const Sheet& sheet,
              const Area& area, Labels& labels) {
    Html paths;
    double share = 0;
    for (const double level : scale.ticks()) {
        Html path;
        for (const image::Contour& line : isolines_at(level, field, sheet, area)) {
            path += path_through(line);
            // Steps of the golden ratio spread the labels of lines that run side by side.
            for (int attempt = 0; attempt < 8 && length_of(line) > 70; ++attempt) {
                share = std::fmod(share + 0.618, 1);
                const Vec2d place =
                    line[static_cast<std::size_t>(mix(0.1, 0.9, share) * line.size())];
                if (!labels.has_room(place)) continue;
                labels.add(place, round_number(level));
                break;
            }
        }
        paths += html(R"(<path style="stroke:{};stroke-width:.9;opacity:.8" d="{}"/>)",
                      scale.position(level) < 0.55 ? "#fff" : "#1c2430", path);
    }
    return paths;
}

/// Marks the lowest and the highest point.
Html extremes(const Sheet& sheet, const Lattice& lattice, const Column& column, Labels& labels) {
    const double middle = sheet.at(mix(lattice.area.lower, lattice.area.upper, 0.5)).x;
    Html marks;
    for (const auto statistic : {model::Statistic::minimum, model::Statistic::maximum}) {
        const double value = column.statistic(statistic);
        const auto found = std::ranges::find(column.values, value);
        if (found == column.values.end()) continue;
        const std::size_t cell = lattice.cells[found - column.values.begin()];
        const Vec2d place =
            sheet.at(lattice.centre(cell % lattice.count.x, cell / lattice.count.x));
        const Vec2d beside = place + Vec2d{place.x < middle ? 30.0 : -30.0, 0};
        if (!labels.has_room(beside)) continue;
        marks +=
            html(R"(<circle class="halo" cx="{:.1f}" cy="{:.1f}" r="2.5"/>)", place.x, place.y);
        labels.add(beside, (statistic == model::Statistic::minimum ? "min " : "max ") +
                               reading(column, value));
    }
    return marks;
}

Html plan_caption(const Column& column, const image::ColourScale& scale, const std::string& more) {
    return html("<b>{}</b>{}.{}", column.label,
                scale.is_logarithmic ? ", on a logarithmic scale" : "", more);
}

/// At most `most` of so many, evenly spaced about the middle.
std::vector<int> every_few(int count, int most) {
    const int stride = (count + most - 1) / most;
    std::vector<int> chosen;
    for (int i = (count - 1) % stride / 2; i < count; i += stride) chosen.push_back(i);
    return chosen;
}

}  // namespace

Html lattice_plan(const Sheet& sheet, const Lattice& lattice, const Column& column) {
    constexpr int most_isoline_cells = 100;
    const image::ColourScale scale = scale_for(column);
    const Field field = lattice.field_of(column.values);
    const Vec2d corner = sheet.at({lattice.area.lower.x, lattice.area.upper.y});
    const Vec2d size = lattice.area.size() * sheet.units_per_metre();
    const Vec2i pixels{static_cast<int>(size.x) + 1, static_cast<int>(size.y) + 1};
    Labels labels;
    const Html marks = extremes(sheet, lattice, column, labels);
    Html below = html(R"(<image x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" )"
                      R"(preserveAspectRatio="none" href="{}"/>)",
                      corner.x, corner.y, size.x, size.y, false_colour_url(field, scale, pixels));
    below += isolines(field.reduced(most_isoline_cells), scale, sheet, lattice.area, labels);
    const Html above = html("{}{}{}", marks, labels.markup, sheet.dimensions());
    return figure(sheet.finish(below, above, scale, column.unit, html("Plan of {}", column.label)),
                  plan_caption(column, scale, sheet.key()));
}

Html points_plan(const Sheet& sheet, const Projection& projection, const model::Sensor& sensor,
                 const Column& column) {
    constexpr int most_dots = 2000;
    const image::ColourScale scale = scale_for(column);
    const std::vector<int> shown = every_few(sensor.points.size(), most_dots);
    const bool is_numbered = shown.size() <= most_listed_points;
    const double radius = is_numbered ? 11 : std::clamp(200 / std::sqrt(shown.size()), 3.0, 7.0);
    Html dots, numbers;
    for (const int i : shown) {
        const auto& [position, direction] = sensor.points[i];
        const Vec2d place = sheet.at(projection.of(position));
        const Vec2d way{dot(direction, projection.right), -dot(direction, projection.top)};
        if (is_numbered && sensor.meter != MeterKind::spherical) {
            dots += html(R"(<path class="curve" d="{}"/>)",
                         path_through(std::array{place, place + way * 30}));
        }
        // Meters that share a place, and face different ways, are drawn apart.
        const Vec2d centre = place + way * (is_numbered ? 9 : 0);
        dots +=
            html(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" class="{}"/>)", centre.x,
                 centre.y, radius,
                 std::isnan(column.values[i]) ? "none" : css_colour(scale.colour(column.values[i])),
                 is_numbered ? "ring" : "");
        if (!is_numbered) continue;
        numbers += html(R"(<text class="halo" x="{:.1f}" y="{:.1f}">{}</text>)", centre.x, centre.y,
                        i + 1);
    }
    const std::string thinned = shown.size() < sensor.points.size()
                                    ? fmt::format(" One point in {} is shown.", shown[1] - shown[0])
                                    : "";
    return figure(
        sheet.finish({}, dots += numbers, scale, column.unit, html("Plan of {}", column.label)),
        plan_caption(column, scale, thinned + sheet.key()));
}

Html value_table(const Lattice& lattice, const Column& column) {
    const image::ColourScale scale = scale_for(column);
    const Field field = lattice.field_of(column.values);
    const std::vector<int> columns = every_few(field.count.x, 16);
    std::vector<int> rows = every_few(field.count.y, 20);
    std::ranges::reverse(rows);
    const Ruler across = ruler_along(lattice.projection.right),
                upward = ruler_along(lattice.projection.top);
    const double cell =
        std::min(lattice.area.size().x / field.count.x, lattice.area.size().y / field.count.y);
    const int decimals = std::clamp(static_cast<int>(std::ceil(-std::log10(cell))), 2, 9);
    Html body;
    for (const int row : rows) {
        body += html("<tr><th>{:.{}f}</th>", lattice.centre(0, row).y * upward.sign, decimals);
        for (const int x : columns) {
            const float value = field.at(x, row);
            // The last two digits make the colour a pale tint.
            body += std::isnan(value)
                        ? html("<td></td>")
                        : html(R"(<td style="background:{}48">{}</td>)",
                               css_colour(scale.colour(value)), reading(column, value));
        }
        body += html("</tr>\n");
    }
    body += html("<tr><th>m</th>");
    for (const int x : columns)
        body += html("<th>{:.{}f}</th>", lattice.centre(x, 0).x * across.sign, decimals);
    const bool is_whole = columns.size() * rows.size() == field.values.size();
    return figure(html("<div class=table><table class=values>{}</tr></table></div>", body),
                  html("<b>{}</b> at {}, laid out as on the plan.", heading_of(column),
                       is_whole ? "each point" : "an even selection of the points"));
}

}  // namespace balmer::study::report
