#include "dome_table.hpp"

#include "balmer/model/sky_formula.hpp"

namespace balmer::model {
namespace {

DomeTable normalised_dome(std::vector<float> nodes, Vec3d sun) {
    const float irradiance = horizontal_irradiance<float>(nodes, sun);
    for (float& node : nodes) node = irradiance > 0 ? node / irradiance : 0;
    return {std::move(nodes), irradiance};
}

}  // namespace

DomeTable tabulate_dome(const std::function<double(double, double)>& radiance, Vec3d sun) {
    std::vector<float> nodes;
    for (int y = 0; y < dome_size.y; ++y) {
        for (int x = 0; x < dome_size.x; ++x)
            nodes.push_back(std::max(radiance(dome_row_height(y), dome_column_angle(x)), 0.0));
    }
    return normalised_dome(std::move(nodes), sun);
}

std::vector<float> separable_dome(const std::function<double(double)>& gradation,
                                  const std::function<double(double)>& indicatrix, Vec3d sun) {
    std::vector<double> columns(dome_size.x);
    for (int x = 0; x < dome_size.x; ++x) columns[x] = indicatrix(dome_column_angle(x));
    std::vector<float> nodes;
    for (int y = 0; y < dome_size.y; ++y) {
        const double row = std::max(gradation(dome_row_height(y)), 0.0);
        for (const double column : columns) nodes.push_back(row * std::max(column, 0.0));
    }
    return normalised_dome(std::move(nodes), sun).brightness;
}

}  // namespace balmer::model
