// Whatever has happened to a file, it loads or is refused by name.

#include "mutation.hpp"
#include "seeds.hpp"

namespace balmer::test {
namespace {

bool loads(const Trial& trial, const std::string& bytes) {
    INFO("the file holds:\n", bytes);
    try {
        CHECK(is_sound(trial.read(bytes)));
        return true;
    } catch (const InputError& error) {
        INFO(std::string(error.what()));
        // An included file answers for what it holds, wherever the damage has put it.
        CHECK((contains(error.what(), trial.format().file) || contains(error.what(), "/part.")));
    } catch (const std::exception& error) {
        FAIL_CHECK(std::string(error.what()));
    }
    return false;
}

}  // namespace

TEST_CASE("every truncation of a file loads, or is refused by name") {
    for_each_seed([](const Trial& trial, const std::string& bytes) {
        CHECK(is_sound(trial.read(bytes)));
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            const bool loaded = loads(trial, bytes.substr(0, size));
            // Text can end anywhere and still make sense. Binary data has a known length.
            if (!trial.format().is_text && size + 32 < bytes.size()) CHECK(!loaded);
        }
    });
}

TEST_CASE("seeded mutations of a file load, or are refused by name") {
    for_each_seed([](const Trial& trial, const std::string& bytes) {
        for (std::uint32_t seed = 0; seed < 150; ++seed) {
            const std::string once = mutated(bytes, seed);
            loads(trial, seed % 2 == 0 ? once : mutated(once, ~seed));
        }
    });
}

}  // namespace balmer::test
