#pragma once

#include <sstream>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "balmer/support/files.hpp"

#include "scratch.hpp"

namespace balmer::test {

inline std::string oiiotool(const Scratch& scratch, const std::string& arguments) {
    const std::string command =
        "cd '" + scratch.folder().string() + "' && oiiotool " + arguments + " >log 2>&1";
    const int status = std::system(command.c_str());
    std::string log = read_file(scratch / "log");
    REQUIRE_MESSAGE(status == 0, log);
    return log;
}

/// Every sample that `--dumpdata` printed, as stored.
inline std::vector<float> dumped_samples(const std::string& dump) {
    std::vector<float> samples;
    std::istringstream lines(dump);
    for (std::string line; std::getline(lines, line);) {
        if (!contains(line, "Pixel (")) continue;
        std::istringstream numbers(line.substr(line.find(':') + 1));
        for (float value = 0; numbers >> value;) samples.push_back(value);
    }
    return samples;
}

}  // namespace balmer::test
