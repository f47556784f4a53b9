// A libFuzzer target for the reader of the files whose names end in BALMER_FUZZ_EXTENSION.

#include "balmer/import/photometry.hpp"

#include <cmath>
#include <cstdint>

#include "scratch.hpp"

namespace {

bool is_amount(double value) { return std::isfinite(value) && value >= 0; }

/// What is accepted must be safe to trace.
bool is_sound(const balmer::model::Photometry& photometry) {
    for (const double c : {0.0, 100.0, 360.0}) {
        for (const double gamma : {0.0, 33.0, 90.0, 180.0}) {
            if (!is_amount(intensity_at(photometry, c, gamma)) ||
                !is_amount(tilt_factor(photometry, gamma)))
                return false;
        }
    }
    return is_amount(flux_of(photometry)) && peak_of(photometry).intensity > 0 &&
           is_finite(photometry.area.size);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const balmer::test::Scratch scratch;
    const auto file = scratch.write("lamp." BALMER_FUZZ_EXTENSION, std::string(data, data + size));
    try {
        if (!is_sound(balmer::import::read_photometry(file))) std::abort();
    } catch (const balmer::InputError&) {
        return 0;
    }
    return 0;
}
