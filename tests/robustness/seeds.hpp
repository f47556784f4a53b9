#pragma once

#include <doctest/doctest.h>

#include "balmer/support/files.hpp"

#include "trial.hpp"

namespace balmer::test {

/// Calls `check(trial, bytes)` for each seed, with a subcase for each format.
template <class Check>
void for_each_seed(Check check) {
    for (const Format& format : formats) {
        SUBCASE(std::string(format.name).c_str()) {
            const Trial trial(format);
            for (const std::filesystem::path& seed : seeds_of(format)) {
                INFO("from the seed ", seed.filename().string());
                check(trial, read_file(seed));
            }
        }
    }
}

}  // namespace balmer::test
