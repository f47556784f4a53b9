#include "outline.hpp"

#include <algorithm>

namespace balmer::study::report {
namespace {

/// Liang and Barsky's clipping.
std::optional<CutLine> clipped(const CutLine& line, const Area& window) {
    const Vec2d step = line.to - line.from;
    double enter = 0, leave = 1;
    for (const auto axis : {&Vec2d::x, &Vec2d::y}) {
        const double low = window.lower.*axis - line.from.*axis;
        const double high = window.upper.*axis - line.from.*axis;
        if (step.*axis == 0) {
            if (low > 0 || high < 0) return std::nullopt;
            continue;
        }
        enter = std::max(enter, std::min(low / step.*axis, high / step.*axis));
        leave = std::min(leave, std::max(low / step.*axis, high / step.*axis));
    }
    if (!(enter < leave)) return std::nullopt;
    return CutLine{line.from + step * enter, line.from + step * leave, line.is_glass};
}

class Cutter {
public:
    Cutter(const model::Scene& scene, const Projection& plane, const Area& window)
        : scene_(scene), plane_(plane), window_(window) {}

    /// False once it has been through so many triangles that it must stop.
    bool cut(const std::vector<model::Object>& objects, const Transformd& world_from_group) {
        constexpr std::size_t most_triangles = 20'000'000;
        for (const model::Object& object : objects) {
            if (++triangles_ > most_triangles) return false;
            const auto* mesh = get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
            const auto& kind = scene_.materials[object.material.index].kind;
            if (mesh == nullptr || holds_alternative<model::Invisible>(kind)) continue;
            cut(**mesh, world_from_group * object.placement.at(0),
                holds_alternative<model::Pane>(kind) || holds_alternative<model::Glass>(kind));
        }
        return true;
    }

    std::vector<CutLine> lines;

private:
    void cut(const model::Mesh& mesh, const Transformd& world_from_mesh, bool is_glass) {
        triangles_ += mesh.triangles.size();
        for (const auto& triangle : mesh.triangles) {
            std::array<Vec3d, 3> corners;
            for (int i = 0; i < 3; ++i) {
                corners[i] =
                    world_from_mesh.point(mesh.anchor + cast<double>(mesh.positions[triangle[i]]));
            }
            std::array<Vec2d, 2> ends;
            int crossings = 0;
            for (int i = 0; i < 3; ++i) {
                const Vec3d a = corners[i], b = corners[(i + 1) % 3];
                const double from = plane_.height_of(a), to = plane_.height_of(b);
                if ((from > 0) != (to > 0))
                    ends[crossings++] = plane_.of(mix(a, b, from / (from - to)));
            }
            if (crossings == 0) continue;
            if (const auto line = clipped({ends[0], ends[1], is_glass}, window_))
                lines.push_back(*line);
        }
    }

    const model::Scene& scene_;
    Projection plane_;
    Area window_;
    std::size_t triangles_ = 0;
};

}  // namespace

std::vector<CutLine> cut_through(const model::Scene& scene, const Projection& projection,
                                 double height, const Area& window) {
    constexpr std::size_t most_lines = 3000;
    Projection plane = projection;
    plane.origin += plane.towards_viewer * height;
    Cutter cutter(scene, plane, window);
    cutter.cut(scene.objects, {});
    for (const model::Instance& instance : scene.instances) {
        if (!cutter.cut(scene.groups[instance.group.index].objects,
                        instance.world_from_group.at(0)))
            break;
    }
    std::ranges::stable_sort(cutter.lines, std::greater{}, [](const CutLine& line) {
        return square(line.to.x - line.from.x) + square(line.to.y - line.from.y);
    });
    cutter.lines.resize(std::min(cutter.lines.size(), most_lines));
    return std::move(cutter.lines);
}

}  // namespace balmer::study::report
