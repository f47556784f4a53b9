// A libFuzzer target for the reader of spectra whose names end in BALMER_FUZZ_EXTENSION.

#include <cmath>
#include <cstdint>

#include "balmer/import/spectrum_file.hpp"

#include "scratch.hpp"

namespace {

/// What is accepted must be safe to integrate.
bool is_sound(const balmer::model::TableSpectrum& table) {
    double last_nm = 0;
    for (const auto& [nm, value] : table.points) {
        if (!(nm > last_nm && value >= 0 && std::isfinite(nm + value))) return false;
        last_nm = nm;
    }
    return table.points.size() >= 2;
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const balmer::test::Scratch scratch;
    const auto file = scratch.write("a." BALMER_FUZZ_EXTENSION, std::string(data, data + size));
    balmer::import::SpectrumRequest request;
    if (size % 3 == 0) request.column = "2";
    try {
        if (!is_sound(balmer::import::read_spectrum_file(file, request).spectrum)) std::abort();
    } catch (const balmer::InputError&) {
        return 0;
    }
    return 0;
}
