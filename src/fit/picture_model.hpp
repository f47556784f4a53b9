#pragma once

#include "balmer/prepare/decoded_pictures.hpp"

#include "cell_tracer.hpp"

namespace balmer::fit {

/// How pictures are to be taken.
struct PictureFormat {
    /// In place of the scene's own.
    std::optional<Vec2i> resolution;
    /// Whether pixels are in cd/m², whatever the film's exposure.
    bool is_luminance = false;
};

/// A scene's picture as a function of the parameters.
class PictureModel {
public:
    PictureModel(const Problem& problem, PictureFormat format, const Control& control);

    /// At the parameters' start.
    const FrameSettings& frame() const { return frame_; }

    Plane picture(const Values& values, const CellSampling& sampling);

    /// One for each parameter. With `only_strengths`, those of the others are empty.
    std::vector<Plane> derivatives(const Values& values, const CellSampling& sampling,
                                   bool only_strengths = false);

private:
    PreparedScene prepare(const Values& values);
    void add_exact(std::vector<Plane>& planes, const Values& values, const PreparedScene& lit,
                   const CellSampling& sampling, bool only_strengths);
    Plane difference(const Values& values, std::size_t index, const CellSampling& sampling,
                     bool uses_light_paths);

    const Problem& problem_;
    PictureFormat format_;
    const Control& control_;
    DecodedPictures pictures_;
    FrameSettings frame_;
};

}  // namespace balmer::fit
