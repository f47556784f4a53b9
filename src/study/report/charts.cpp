#include "charts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "balmer/spectrum/cie.hpp"

namespace balmer::study::report {
namespace {

/// The visible range, widened to take in all but the faint ends of the light.
Vec2i charted_range(const LightSpectrum& light, double peak) {
    constexpr int round_nm = 20;
    Vec2i range{380, 780};
    for (int i = 0; i < std::ssize(light.values); ++i) {
        if (light.values[i] < 0.02 * peak) continue;
        const int nm = light.from_nm + i;
        range = {std::min(range.x, nm / round_nm * round_nm),
                 std::max(range.y, (nm + round_nm - 1) / round_nm * round_nm)};
    }
    return range;
}

/// Each wavelength's hue, fading to grey where the eye does.
Html rainbow(Vec2i range_nm, const std::string& id) {
    Html stops;
    for (int nm = 380; nm <= 740; nm += 15) {
        const Vec3d rgb = max(rec709_from_xyz.vector(cie_xyz(std::clamp(nm, 410, 640))), Vec3d{});
        const double fade = std::clamp(std::max((420.0 - nm) / 40, (nm - 670.0) / 70), 0.0, 1.0);
        const Vec3d hue = rgb / max_component(rgb) * 0.8 + Vec3d{0.06, 0.06, 0.06};
        stops += html(R"(<stop offset="{:.3f}" stop-color="{}"/>)",
                      static_cast<double>(nm - range_nm.x) / (range_nm.y - range_nm.x),
                      css_colour(mix(hue, Vec3d{0.55, 0.55, 0.58}, fade)));
    }
    return html(R"(<linearGradient id="{}">{}</linearGradient>)", id, stops);
}

/// A round step that cuts a range into about four.
double coarse_step(double highest) {
    const std::vector<double> ticks = image::ColourScale{0, highest}.ticks();
    return ticks[1] * (ticks.size() > 6 ? 2 : 1);
}

std::vector<Vec2d> polar_curve(const model::Photometry& photometry, double c_degrees,
                               double pixels_per_unit) {
    std::vector<Vec2d> points;
    for (int half_degrees = -360; half_degrees <= 360; ++half_degrees) {
        const double gamma = half_degrees / 2.0;
        const double radius =
            pixels_per_unit *
            model::intensity_at(photometry, c_degrees + (gamma < 0 ? 180 : 0), std::abs(gamma));
        const Vec2d point = Vec2d{std::sin(radians(gamma)), std::cos(radians(gamma))} * radius;
        if (points.empty() || points.back() != point) points.push_back(point);
    }
    return points;
}

}  // namespace

Html path_through(std::span<const Vec2d> points) {
    Html path;
    for (const Vec2d& point : points) {
        path += html(path.empty() ? "M{:.1f} {:.1f}" : " {:.1f} {:.1f}", point.x, point.y);
    }
    return path;
}

Html spectrum_chart(const LightSpectrum& light, std::string_view unit, const Html& caption) {
    constexpr double left = 46, right = 366, top = 24, bottom = 176;
    const double peak = light.values.empty() ? 0 : std::ranges::max(light.values);
    if (!(peak > 0 && std::isfinite(peak))) return {};
    const double scale = unit.empty() ? 1 / peak : 1, step = coarse_step(peak * scale);
    const double highest = std::ceil(peak * scale / step - 1e-9) * step;
    const Vec2i range = charted_range(light, peak);
    const auto x_of = [&](double nm) {
        return mix(left, right, (nm - range.x) / (range.y - range.x));
    };
    const auto y_of = [&](double value) { return mix(bottom, top, value / highest); };

    Html parts = html(R"(<text class="start faint" x="0" y="7">{}</text>)",
                      unit.empty() ? "Relative power" : unit);
    for (int i = 0; i * step <= highest * 1.001; ++i) {
        parts += html(R"(<path class="rule" d="M{0} {2:.1f}H{1}"/>)"
                      R"(<text class="end faint" x="{3}" y="{2:.1f}">{4}</text>)",
                      left, right, y_of(i * step), left - 5, round_number(i * step));
    }
    const int step_nm = range.y - range.x > 900 ? 500 : 100;
    for (int nm = (range.x + step_nm - 1) / step_nm * step_nm; nm <= range.y; nm += step_nm) {
        parts +=
            html(R"(<path d="M{0:.1f} {1}v4"/><text class="faint" x="{0:.1f}" y="{2}">{3}</text>)",
                 x_of(nm), bottom, bottom + 12, nm);
    }
    std::vector<Vec2d> curve{{left, bottom}};
    for (int nm = range.x; nm <= range.y; ++nm)
        curve.push_back({x_of(nm), y_of(light.at(nm) * scale)});
    curve.push_back({right, bottom});
    // Charts of one range have the same gradient, so it does not matter whose is used.
    const std::string id = fmt::format("rainbow-{}-{}", range.x, range.y);
    parts += html(R"svg({}<path class="curve" style="fill:url(#{});stroke-width:.8" d="{}z"/>)svg"
                  R"(<text class="faint" x="{}" y="{}">Wavelength (nm)</text>)",
                  rainbow(range, id), id, path_through(curve), (left + right) / 2, bottom + 28);
    return figure(drawing({380, 212}, "Spectrum", parts), caption);
}

const char* intensity_unit(const model::Photometry& photometry) {
    if (photometry.unit == model::Unit::watts) return "W/sr";
    return photometry.unit == model::Unit::ppf ? "µmol/(s sr)" : "cd";
}

Html polar_chart(const model::Photometry& photometry) {
    const double peak = model::peak_of(photometry).intensity;
    if (!(peak > 0)) return {};
    const bool shines_up = model::flux_of(photometry, 95, 180) > 0.005 * model::flux_of(photometry);
    const double radius = shines_up ? 130 : 158, above = shines_up ? radius + 22 : 10;
    const double step = coarse_step(peak), rings = std::ceil(peak / step);
    Html rules, labels;
    for (int ring = 1; ring <= rings; ++ring) {
        const double r = radius * ring / rings;
        rules += html(shines_up ? "M-{0:.1f} 0A1 1 0 0 0 {0:.1f} 0A1 1 0 0 0 -{0:.1f} 0"
                                : "M-{0:.1f} 0A1 1 0 0 0 {0:.1f} 0",
                      r);
        labels += html(R"(<text class="halo" y="{:.1f}">{}</text>)", r, round_number(ring * step));
    }
    for (int gamma = shines_up ? -150 : -90; gamma <= (shines_up ? 180 : 90); gamma += 30) {
        const Vec2d ray{std::sin(radians(1.0 * gamma)), std::cos(radians(1.0 * gamma))};
        rules += html("M0 0 {:.1f} {:.1f}", ray.x * radius, ray.y * radius);
        labels += html(R"(<text class="faint" x="{:.1f}" y="{:.1f}">{}°</text>)",
                       ray.x * (radius + 16), ray.y * (radius + 14), std::abs(gamma));
    }
    const auto plane = [&](double c_degrees, const char* style, double legend_x) {
        const double legend_y = radius + 34;
        return html(R"(<path style="{};stroke-width:1.6" d="{}M{} {}h22"/>)"
                    R"(<text class="start" x="{}" y="{}">C{}–C{}</text>)",
                    style,
                    path_through(polar_curve(photometry, c_degrees, radius / (rings * step))),
                    legend_x, legend_y, legend_x + 28, legend_y, c_degrees, c_degrees + 180);
    };
    const Html parts =
        html(R"svg(<g transform="translate(190 {})"><path class="rule" d="{}"/>{}{}{}</g>)svg",
             above, rules, plane(0, "stroke:#d1451f", -110),
             plane(90, "stroke:#1f5fbf;stroke-dasharray:5 3", 10), labels);
    return figure(drawing({380, above + radius + 44}, "Polar curve", parts),
                  html("Intensity in {}, as in the photometric file.", intensity_unit(photometry)));
}

}  // namespace balmer::study::report
