// Writes the C++ source of the table that balmer/spectrum/rgb.hpp reads. The build runs this.

#include <cmath>
#include <cstdio>
#include <fstream>
#include <vector>

#include "balmer/spectrum/rgb.hpp"
#include "balmer/spectrum/rgb_fit.hpp"

namespace {

using namespace balmer;
using namespace balmer::rgb_table;

/// White itself would need infinite coefficients.
constexpr float brightest = 0.99999F;

/// The inverse of `position_of`.
float value_at_node(int node) {
    const double difference = 2.0 * node / (nodes - 1) - 1;
    return static_cast<float>(square(difference + std::sqrt(2 - square(difference))) / 4);
}

/// Fits one hue and saturation at every brightness. Each fit starts from its neighbour's, working
/// outwards from the middle, where Newton's method finds its way from grey.
void fit_column(std::vector<float>& table, int largest, int next, int last) {
    constexpr int most_evaluations = 200;
    const int lowest_level = static_cast<int>(position_of(darkest));
    Vec3f ratios;
    ratios[largest] = 1;
    ratios[(largest + 1) % 3] = value_at_node(next);
    ratios[(largest + 2) % 3] = value_at_node(last);

    for (const int direction : {-1, 1}) {
        Sigmoid fit{.scale = 1};
        for (int level = nodes / 2; level >= lowest_level && level < nodes; level += direction) {
            const float brightness = std::min(value_at_node(level), brightest);
            fit = fit_sigmoid(cast<double>(ratios * brightness), fit, most_evaluations);
            const float factor =
                smoothing_factor(brightness, value_at_node(next), value_at_node(last));
            float* entry = &table[offset_of(largest, level, next, last)];
            entry[0] = fit.quadratic * factor;
            entry[1] = fit.linear * factor;
            entry[2] = fit.constant * factor;
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::fputs("usage: rgb-table OUT.cpp\n", stderr);
        return 2;
    }
    std::vector<float> table(size);
    for (int largest = 0; largest < 3; ++largest) {
        for (int next = 0; next < nodes; ++next) {
            for (int last = 0; last < nodes; ++last) fit_column(table, largest, next, last);
        }
    }

    std::ofstream out(argv[1]);
    out << "#include \"balmer/spectrum/rgb.hpp\"\n"
        << "const float balmer::rgb_table::coefficients[] = {\n"
        << std::hexfloat;
    for (const float coefficient : table) out << coefficient << "F,\n";
    out << "};\n";
    out.close();
    if (!out) std::perror(argv[1]);
    return out ? 0 : 1;
}
