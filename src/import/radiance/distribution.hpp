#pragma once

#include <vector>

#include "modifiers.hpp"

namespace balmer::import::radiance {

/// The table of a `brightdata` that ies2rad wrote, which multiplies a lamp's radiance.
class Distribution {
public:
    Distribution(const Primitive& pattern, const std::filesystem::path& data_file);

    /// How many of the pattern's strings come before its transform.
    std::size_t plain_strings() const { return 3 + axes_.size(); }

    /// Whether the value must still be divided by the cosine at a flat face.
    bool is_per_cosine() const { return correction_ == "flatcorr"; }

    /// For light that leaves by a unit vector in the pattern's space.
    double value_towards(Vec3d direction) const;

private:
    struct Axis {
        double (*degrees_of)(Vec3d) = nullptr;
        std::vector<float> knots;
    };

    double look_up(Vec3d direction, std::size_t axis, std::size_t row) const;

    std::string_view correction_;
    std::span<const double> reals_;
    std::vector<Axis> axes_;
    std::vector<float> values_;
};

}  // namespace balmer::import::radiance
