#include "picture_model.hpp"

#include "balmer/prepare/scene_traits.hpp"
#include "balmer/render/render.hpp"

namespace balmer::fit {
namespace {

/// By the whole renderer, which is slower for large cells but has light paths.
Plane rendered_cells(const PreparedScene& prepared, const CellSampling& sampling) {
    const auto pixels = static_cast<std::uint32_t>(square(sampling.cells.side));
    const RenderOptions options{.samples_per_pixel = std::max(sampling.paths_per_cell / pixels, 1U),
                                .seed = sampling.seed};
    return sampling.cells.means_of(render(prepared, options).picture);
}

/// As a share of the parameter's scale.
double difference_step(Role role, const Cells& cells) {
    switch (role) {
        case Role::strength:
            return 0.5;
        case Role::reflectance:
            return 0.04;
        case Role::geometry:
            // An edge should move by less than a cell, but past many samples.
            return std::clamp(0.5 / std::max(cells.size().x, cells.size().y), 5e-4, 0.02);
        case Role::other:
            break;
    }
    return 0.02;
}

}  // namespace

PictureModel::PictureModel(const Problem& problem, PictureFormat format, const Control& control)
    : problem_(problem), format_(format), control_(control) {
    frame_ = prepare(problem.start()).frame();
}

PreparedScene PictureModel::prepare(const Values& values) {
    model::Scene scene = problem_.scene_at(values);
    scene.film.resolution = format_.resolution.value_or(scene.film.resolution);
    if (format_.is_luminance) scene.film.exposure.reset();
    // An embedded picture is known by its place in a model that is gone.
    std::erase_if(pictures_.images,
                  [](const auto& entry) { return entry.first.second != nullptr; });
    return PreparedScene(scene, Purpose::picture, &pictures_);
}

Plane PictureModel::picture(const Values& values, const CellSampling& sampling) {
    check_in(control_);
    const PreparedScene prepared = prepare(values);
    return prepared.scene().aiming.has_caustics() ? rendered_cells(prepared, sampling)
                                                  : trace_cells(prepared, sampling).picture;
}

std::vector<Plane> PictureModel::derivatives(const Values& values, const CellSampling& sampling,
                                             bool only_strengths) {
    check_in(control_);
    std::vector<Plane> planes(problem_.size());
    bool uses_light_paths = false;
    {
        const PreparedScene lit = prepare(problem_.lit(values));
        uses_light_paths = needs_light_paths(lit.scene());
        if (!uses_light_paths) add_exact(planes, values, lit, sampling, only_strengths);
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
        if (control_.on_progress)
            control_.on_progress(static_cast<double>(i + 1) /
                                 static_cast<double>(planes.size() + 1));
        if (planes[i].empty() && (!only_strengths || problem_[i].role == Role::strength))
            planes[i] = difference(values, i, sampling, uses_light_paths);
    }
    return planes;
}

/// One set of paths gives those by all strengths and all reflectances.
void PictureModel::add_exact(std::vector<Plane>& planes, const Values& values,
                             const PreparedScene& lit, const CellSampling& sampling,
                             bool only_strengths) {
    const Values traced = problem_.lit(values);
    const std::vector<std::size_t> strengths = problem_.with_role(Role::strength);
    std::vector<std::size_t> replayed = problem_.with_role(Role::reflectance);
    std::erase_if(replayed, [&](std::size_t i) {
        return only_strengths || !can_replay(lit.scene(), problem_[i]);
    });
    if (strengths.empty() && replayed.empty()) return;

    const std::span<const LightGroup> groups = lit.light_groups();
    // Past the end for an emissive material that no object uses.
    const auto group_of = [&](std::size_t i) -> std::size_t {
        return std::ranges::find(groups, Problem::group_of(i), &LightGroup::name) - groups.begin();
    };
    std::vector<double> gains(strengths.empty() ? 0 : groups.size() + 1, 1);
    for (const std::size_t i : strengths) gains[group_of(i)] = values[i] / traced[i];
    const std::vector<ReflectanceChange> changes = reflectance_changes(
        problem_, traced, replayed, lit.scene(), [&](const Values& at) { return prepare(at); });

    TracedCells cells = trace_cells(lit, sampling, changes, gains);
    for (std::size_t k = 0; k < replayed.size(); ++k)
        planes[replayed[k]] = std::move(cells.slopes[k]);
    for (const std::size_t i : strengths) {
        planes[i] = cells.groups[group_of(i)];
        for (Vec3f& light : planes[i]) light = cast<float>(cast<double>(light) / traced[i]);
    }
}

Plane PictureModel::difference(const Values& values, std::size_t index,
                               const CellSampling& sampling, bool uses_light_paths) {
    const Parameter& parameter = problem_[index];
    const Bracket bracket(
        problem_, values, index,
        difference_step(parameter.role, sampling.cells) * parameter.scale_at(values[index]));
    const auto picture_at = [&](const Values& at) {
        check_in(control_);
        const PreparedScene prepared = prepare(at);
        return uses_light_paths ? rendered_cells(prepared, sampling)
                                : trace_cells(prepared, sampling).picture;
    };
    Plane slope = picture_at(bracket.above);
    const Plane below = picture_at(bracket.below);
    for (std::size_t i = 0; i < slope.size(); ++i)
        slope[i] = cast<float>(cast<double>(slope[i] - below[i]) / bracket.width);
    return slope;
}

}  // namespace balmer::fit
