#include "sheet.hpp"

#include <cmath>
#include <numbers>

#include "charts.hpp"
#include "raster.hpp"

namespace balmer::study::report {
namespace {

constexpr double sheet_width = 760;
constexpr Vec2d largest_view{590, 440};
constexpr double least_legend_height = 200;

/// The rim of a luminous area, in the luminaire's own space.
std::vector<Vec3d> rim_of(const model::LuminousArea& area, double least_size) {
    using Shape = model::LuminousArea::Shape;
    const bool is_square =
        area.shape == Shape::box || (area.shape == Shape::cylinder && area.axis != 2);
    const int corners = is_square ? 4 : 12;
    const double reach = is_square ? std::numbers::sqrt2 / 2 : 0.5;
    std::vector<Vec3d> rim;
    for (int i = 0; i < corners; ++i) {
        const double angle = radians(360.0 * (i + 0.5) / corners);
        rim.push_back(Vec3d{std::max(area.size.x, least_size) * std::cos(angle),
                            std::max(area.size.y, least_size) * std::sin(angle), 0} *
                      reach);
    }
    return rim;
}

}  // namespace

Ruler ruler_along(Vec3d axis) {
    for (int i = 0; i < 3; ++i) {
        if (std::abs(axis[i]) > 1 - 1e-9)
            return {fmt::format("{} (m)", "xyz"[i]), std::round(axis[i])};
    }
    return {"m"};
}

Sheet::Sheet(const model::Scene& scene, const Projection& projection, const Area& subject,
             double reach)
    : across_(ruler_along(projection.right)),
      upward_(ruler_along(projection.top)),
      subject_(subject),
      view_(subject),
      is_from_above_(dot(projection.towards_viewer, scene.study.up) > 0.999),
      // Above a working plane, that is through the windows and over the desks.
      cut_height_(std::min(0.5, 0.2 * subject.longer_side())) {
    const Area window = subject.grown(reach * subject.longer_side());
    walls_ = cut_through(scene, projection, cut_height_, window);
    for (const CutLine& wall : walls_) {
        view_.add(wall.from);
        view_.add(wall.to);
    }
    add_luminaires(scene, projection, window);
    view_ = view_.grown(0.02 * view_.longer_side());
    scale_ = std::min(largest_view.x / view_.size().x, largest_view.y / view_.size().y);
    corner_ = {54 + (largest_view.x - view_.size().x * scale_) / 2, 30};
}

void Sheet::add_luminaires(const model::Scene& scene, const Projection& projection,
                           const Area& window) {
    constexpr std::size_t most_drawn = 1000;
    for (const model::Luminaire& luminaire : scene.luminaires) {
        const std::vector<Vec3d> rim = rim_of(luminaire.area, 0.008 * window.longer_side());
        for (const Transformd& pose : luminaire.world_from_luminaire) {
            // One that is seen edge on would be only a line.
            if (projection.height_of(pose.origin) < 0 ||
                !window.holds(projection.of(pose.origin)) ||
                std::abs(dot(pose.z, projection.towards_viewer)) < 0.1)
                continue;
            if (luminaires_.size() == most_drawn) return luminaires_.clear();
            std::vector<Vec2d>& drawn = luminaires_.emplace_back();
            for (const Vec3d& corner : rim)
                view_.add(drawn.emplace_back(projection.of(pose.point(corner))));
        }
    }
}

Vec2d Sheet::at(Vec2d place) const {
    return corner_ + Vec2d{place.x - view_.lower.x, view_.upper.y - place.y} * scale_;
}

Html Sheet::dimensions() const {
    const Vec2d low = at(subject_.lower), high = at(subject_.upper);
    const Vec2d line = at(view_.upper) + Vec2d{10, -10};
    const auto metres = [](double size) { return with_unit(number(size), "m"); };
    return html(
               R"(<path d="M{0:.1f} {5:.1f}v-4v8v-4H{2:.1f}v-4v8M{4:.1f} {1:.1f}h-4h8h-4V{3:.1f}h-4h8"/>)",
               low.x, low.y, high.x, high.y, line.x, line.y) +=
           html(R"(<text x="{:.1f}" y="{:.1f}">{}</text>)"
                R"svg(<text transform="translate({:.1f} {:.1f})rotate(90)">{}</text>)svg",
                (low.x + high.x) / 2, line.y - 9, metres(subject_.size().x), line.x + 9,
                (low.y + high.y) / 2, metres(subject_.size().y));
}

Html Sheet::surroundings() const {
    Html walls, glass, lamps;
    for (const CutLine& wall : walls_) {
        (wall.is_glass ? glass : walls) += path_through(std::array{at(wall.from), at(wall.to)});
    }
    for (std::vector<Vec2d> rim : luminaires_) {
        for (Vec2d& corner : rim) corner = at(corner);
        lamps += html("{}z", path_through(rim));
    }
    return html(R"(<path class="wall" d="{0}"/><path class="glass" d="{1}"/>)"
                R"(<path class="edge" d="{2}"/><path class="lamp" d="{2}"/>)",
                walls, glass, lamps);
}

Html Sheet::rulers() const {
    const Vec2d start = at(view_.lower) + Vec2d{-6, 6}, end = at(view_.upper);
    // Both get the steps that suit the longer.
    const double step = image::ColourScale{0, view_.longer_side()}.ticks()[1];
    const auto ticks = [&](double from, double to) {
        std::vector<double> places;
        for (int i = 0; i <= 10 && (std::ceil(from / step) + i) * step <= to; ++i) {
            places.push_back((std::ceil(from / step) + i) * step);
        }
        return places;
    };
    Html marks = html("M{:.1f} {:.1f}H{:.1f}M{:.1f} {:.1f}V{:.1f}", start.x + 6, start.y, end.x,
                      start.x, start.y - 6, end.y);
    Html labels = html(R"(<text class="faint" x="{:.1f}" y="{:.1f}">{}</text>)"
                       R"(<text class="end faint" x="{:.1f}" y="{:.1f}">{}</text>)",
                       (start.x + end.x) / 2, start.y + 28, across_.label, start.x, end.y - 14,
                       upward_.label);
    for (const double x : ticks(view_.lower.x, view_.upper.x)) {
        marks += html("M{:.1f} {:.1f}v4", at({x, 0}).x, start.y);
        labels += html(R"(<text class="faint" x="{:.1f}" y="{:.1f}">{}</text>)", at({x, 0}).x,
                       start.y + 13, round_number(x * across_.sign));
    }
    for (const double y : ticks(view_.lower.y, view_.upper.y)) {
        marks += html("M{:.1f} {:.1f}h-4", start.x, at({0, y}).y);
        labels += html(R"(<text class="end faint" x="{:.1f}" y="{:.1f}">{}</text>)", start.x - 7,
                       at({0, y}).y, round_number(y * upward_.sign));
    }
    return html(R"(<path d="{}"/>{})", marks, labels);
}

Html Sheet::legend(const image::ColourScale& scale, std::string_view unit) const {
    const double x = at(view_.upper).x + 44;
    const double height = std::max(view_.size().y * scale_, least_legend_height);
    Html parts = html(
        R"(<image x="{:.1f}" y="{}" width="14" height="{:.1f}" preserveAspectRatio="none" href="{}"/>)"
        R"(<text x="{:.1f}" y="{}">{}</text>)",
        x, corner_.y, height, colour_bar_url(), x + 20, corner_.y - 16, unit);
    for (const double tick : scale.ticks()) {
        parts += html(
            R"(<path d="M{0:.1f} {1:.1f}h4"/><text class="start" x="{2:.1f}" y="{1:.1f}">{3}</text>)",
            x + 14, corner_.y + height * (1 - scale.position(tick)), x + 22, round_number(tick));
    }
    return parts;
}

Html Sheet::finish(const Html& below, const Html& above, const image::ColourScale& scale,
                   std::string_view unit, const Html& description) const {
    const double height =
        corner_.y + std::max(view_.size().y * scale_ + 44, least_legend_height + 10);
    return drawing({sheet_width, height}, description,
                   html("{}{}{}{}{}", below, surroundings(), above, rulers(), legend(scale, unit)));
}

std::string Sheet::key() const {
    std::string text = luminaires_.empty() ? "" : " Luminaires are outlined in white.";
    if (walls_.empty()) return text;
    const bool has_glass = std::ranges::any_of(walls_, &CutLine::is_glass);
    return text + fmt::format(" Black lines{} are a cut through the model {} m {} the points.",
                              has_glass ? ", and blue for glass," : "", number(cut_height_, 2),
                              is_from_above_ ? "above" : "in front of");
}

}  // namespace balmer::study::report
