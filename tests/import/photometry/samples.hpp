#pragma once

#include <algorithm>
#include <numbers>
#include <string>

#include <doctest/doctest.h>
#include <fmt/core.h>

namespace balmer::test {

/// The parts of an IES file. As it stands, it gives 100 cd in all directions.
struct IesSample {
    std::string head = "IESNA:LM-63-2002\n[LUMINAIRE] Ball";
    std::string tilt = "NONE";
    std::string lamps = "1 -1 1";
    std::string counts_and_type = "2 1 1";
    std::string unit_and_sizes = "2 0 0 0";
    std::string factors_and_watts = "1 1 20";
    std::string table = "0 180\n0\n100 100";

    std::string text() const {
        return fmt::format("{}\nTILT={}\n{} {} {}\n{}\n{}\n", head, tilt, lamps, counts_and_type,
                           unit_and_sizes, factors_and_watts, table);
    }
};

inline constexpr double ball_lumens = 400 * std::numbers::pi;

/// Likewise an EULUMDAT file, with a bar for each line break.
struct LdtSample {
    int symmetry = 1;
    std::string luminous_sizes = "100|0|0|0|0|0";
    std::string lamp_sets = "1|4|LED|2000|4000|80|20";
    int plane_count = 1;
    std::string planes = "0";
    std::string values = "50|50";

    std::string text() const {
        std::string lines = fmt::format(
            "Maker|1|{}|{}|0|2|180||Ball||||1|1|1|{}|50|62.8|1|0|{}|0|0|0|0|0|0|0|0|0|0|{}|0|180|{}"
            "|",
            symmetry, plane_count, luminous_sizes, lamp_sets, planes, values);
        std::ranges::replace(lines, '|', '\n');
        return lines;
    }
};

inline doctest::Approx about(double expected, double share = 1e-5) {
    return doctest::Approx(expected).epsilon(share).scale(1e-3);
}

}  // namespace balmer::test
