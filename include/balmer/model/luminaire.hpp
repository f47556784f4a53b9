#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "balmer/model/emission.hpp"
#include "balmer/model/motion.hpp"
#include "balmer/texture/intensity_table.hpp"

namespace balmer::model {

// intensity_table.hpp describes a luminaire's space and its angles.

/// What glows, centred on the origin. A box or a cylinder with one size of zero is flat.
struct LuminousArea {
    enum class Shape : std::uint8_t { point, box, cylinder, ellipsoid };
    Shape shape = Shape::point;
    /// In metres.
    Vec3d size;
    /// A cylinder's: 0, 1 or 2 for x, y or z.
    int axis = 2;
    /// How much of the height of a box glows, from the bottom up, towards C0, C90, C180 and C270.
    std::array<double, 4> side_shares{1, 1, 1, 1};

    friend bool operator==(const LuminousArea&, const LuminousArea&) = default;
};

/// One of the ways in which a luminaire can be fitted.
struct LampSet {
    /// Of the bare lamps.
    double lumens = 0;
    double input_watts = 0;
};

/// An IES or EULUMDAT file, with its symmetry unfolded and all its factors applied.
struct Photometry {
    std::filesystem::path file;
    /// Such as "IES LM-63-2002, type B".
    std::string format;
    /// In UTF-8, and empty if not stated.
    std::string name, maker, catalogue_number;

    std::vector<float> c_degrees, gamma_degrees;
    /// In `unit` per steradian, so usually in candela.
    std::vector<float> intensities;
    /// Lumens, radiant watts or ppf.
    Unit unit = Unit::lumens;

    LuminousArea area;
    /// Electrical. Zero if not stated.
    double input_watts = 0;
    /// The intensities are those of the first. Absolute IES files have none.
    std::vector<LampSet> lamp_sets;
    /// How the output changes as the luminaire is tilted. Empty if it does not.
    std::vector<float> tilt_degrees, tilt_factors;
    /// Where that came from, if not from `file`.
    std::optional<std::filesystem::path> tilt_file;
    /// Each a whole line, starting with its location.
    std::vector<std::string> warnings;

    IntensityTable table() const { return {c_degrees, gamma_degrees, intensities}; }
};

/// Its name, or else its catalogue number, or else the name of its file.
std::string title_of(const Photometry& photometry);

/// For C from 0 to 360. A polar curve is a plane's, beside that of the plane 180° from it.
double intensity_at(const Photometry& photometry, double c_degrees, double gamma_degrees);

/// The exact integral of the intensity between two values of gamma, in the photometry's unit.
double flux_of(const Photometry& photometry, double from_degrees = 0, double to_degrees = 180);

struct PeakIntensity {
    double intensity = 0;
    double c_degrees = 0, gamma_degrees = 0;
};
PeakIntensity peak_of(const Photometry& photometry);

/// What multiplies the output of a luminaire that is aimed this far from straight down.
double tilt_factor(const Photometry& photometry, double tilt_degrees);

/// Luminaires that differ only in where they are: one row of a schedule.
struct Luminaire {
    std::string name;
    std::shared_ptr<const Photometry> photometry;
    LuminousArea area;
    /// The flux that each gives, as it is dimmed and tilted. The photometry only shapes it.
    Emission emission;
    /// The scene gave none, so its colour figures say nothing about the product.
    bool spectrum_is_assumed = false;
    /// Electrical, for each at full output. Zero if unknown.
    double input_watts = 0;
    double dimming = 1;
    /// Of the luminous area, which is black without one.
    std::optional<Spectrum> reflectance;
    /// One for each luminaire. They only turn and move it.
    std::vector<Transformd> world_from_luminaire;
    SourceLocation where;
    /// For motion vectors: what a cue takes the pose from, if the row is one luminaire that moves.
    std::shared_ptr<const Course> course;
};

}  // namespace balmer::model
