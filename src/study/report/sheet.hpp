#pragma once

#include "balmer/image/false_colour.hpp"
#include "balmer/model/scene.hpp"

#include "field.hpp"
#include "html.hpp"
#include "outline.hpp"

namespace balmer::study::report {

/// A ruler's label, and what turns a drawing's coordinate into its reading.
struct Ruler {
    std::string label;
    double sign = 1;
};
Ruler ruler_along(Vec3d axis);

/// A drawing to scale of the place round a sensor, to lay its readings on.
class Sheet {
public:
    /// It shows what lies within `reach` times the subject's longer side.
    Sheet(const model::Scene& scene, const Projection& projection, const Area& subject,
          double reach);

    /// In the drawing's units, with y down.
    Vec2d at(Vec2d place) const;
    double units_per_metre() const { return scale_; }

    /// The subject's width and height.
    Html dimensions() const;

    /// Walls and luminaires go over `below`, and under `above`.
    Html finish(const Html& below, const Html& above, const image::ColourScale& scale,
                std::string_view unit, const Html& description) const;

    /// A sentence on what it shows of the scene.
    std::string key() const;

private:
    void add_luminaires(const model::Scene& scene, const Projection& projection,
                        const Area& window);
    Html surroundings() const;
    Html rulers() const;
    Html legend(const image::ColourScale& scale, std::string_view unit) const;

    Ruler across_, upward_;
    Area subject_, view_;
    bool is_from_above_;
    double cut_height_ = 0, scale_ = 1;
    /// Where the top left of the view is drawn.
    Vec2d corner_;
    std::vector<CutLine> walls_;
    std::vector<std::vector<Vec2d>> luminaires_;
};

}  // namespace balmer::study::report
