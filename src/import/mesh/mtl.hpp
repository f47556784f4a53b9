#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "balmer/model/texture.hpp"

namespace balmer::import::mesh {

struct MtlMap {
    /// As written, relative to the file in `where`.
    std::string file;
    UvMapping mapping;
    Wrap wrap = Wrap::repeat;
    SourceLocation where;
    /// Of a bump or normal map.
    double strength = 1;
    std::optional<model::Channel> channel;
};

/// A colour, and a picture that multiplies it.
struct MtlColour {
    std::optional<Vec3d> rgb;
    std::optional<MtlMap> map;
};

/// Something in a material that will not be shown as it was written.
struct MtlCaveat {
    SourceLocation where;
    std::string text;
};

/// A material in MTL's own terms.
struct MtlMaterial {
    std::string name;
    SourceLocation where;
    int illumination = 2;
    MtlColour diffuse, emission;
    Vec3d specular;
    Vec3d transmission{1, 1, 1};
    double shininess = 0;
    double ior = 1;
    /// `d` and `Tr`, which is one minus it.
    std::optional<double> opacity, transparency;
    std::optional<MtlMap> opacity_map, bump_map, normal_map;
    double metallic = 0;
    std::optional<double> roughness;
    std::vector<MtlCaveat> caveats;
};

std::vector<MtlMaterial> read_mtl(const std::filesystem::path& file);

}  // namespace balmer::import::mesh
