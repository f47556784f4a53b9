#include "dome_table.hpp"

namespace balmer::model {

std::vector<float> separable_dome(const std::function<double(double)>& gradation,
                                  const std::function<double(double)>& indicatrix, Vec3d sun) {
    std::vector<double> columns(dome_size.x);
    for (int x = 0; x < dome_size.x; ++x) columns[x] = indicatrix(dome_column_angle(x));
    std::vector<float> nodes;
    for (int y = 0; y < dome_size.y; ++y) {
        const double row = std::max(gradation(dome_row_height(y)), 0.0);
        for (const double column : columns) nodes.push_back(row * std::max(column, 0.0));
    }
    const float irradiance = horizontal_irradiance<float>(nodes, sun);
    for (float& node : nodes) node /= irradiance;
    return nodes;
}

}  // namespace balmer::model
