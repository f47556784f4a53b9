// The libFuzzer target for whichever row of formats.hpp BALMER_FUZZ_FORMAT names.

#include <cstdint>
#include <cstdlib>

#include "robustness/mutation.hpp"
#include "robustness/trial.hpp"

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose the names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    if (seed % 2 == 0) return LLVMFuzzerMutate(data, size, room);
    return balmer::test::mutated({data, data + size}, seed)
        .copy(reinterpret_cast<char*>(data), room);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const balmer::test::Trial trial(
        balmer::test::format_named(std::getenv("BALMER_FUZZ_FORMAT")));
    try {
        if (!balmer::test::is_sound(trial.read({reinterpret_cast<const char*>(data), size})))
            std::abort();
    } catch (const balmer::InputError&) {
        return 0;
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)
