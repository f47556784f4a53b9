#include "pass_options.hpp"

#include <algorithm>
#include <sstream>

#include <fmt/core.h>

#include "balmer/support/error.hpp"
#include "balmer/support/words.hpp"

#include "picture_options.hpp"

namespace balmer::cli {
namespace {

struct NamedPass {
    std::string_view name;
    bool Passes::* flag;
    std::size_t channel_count;
};

constexpr std::array<NamedPass, 11> named_passes{{{"Z", &Passes::depth, 1},
                                                  {"P", &Passes::position, 3},
                                                  {"N", &Passes::normal, 3},
                                                  {"uv", &Passes::uv, 2},
                                                  {"albedo", &Passes::albedo, 3},
                                                  {"motion", &Passes::motion, 4},
                                                  {"variance", &Passes::variance, 1},
                                                  {"samples", &Passes::samples, 1},
                                                  {"lobes", &Passes::lobes, 30},
                                                  {"lights", &Passes::lights, 0},
                                                  {"cryptomatte", &Passes::cryptomatte, 36}}};

void turn_on(const std::string& word, Passes& passes) {
    const std::string plain = lower_case(word);
    std::vector<std::string> names{"all"};
    bool is_known = false;
    for (const NamedPass& pass : named_passes) {
        names.emplace_back(pass.name);
        if (plain == "all" || plain == lower_case(pass.name)) is_known = passes.*pass.flag = true;
    }
    if (!is_known) throw UsageError("--passes: " + unknown_word("pass", word, names));
}

}  // namespace

void add_pass_options(boost::program_options::options_description& options) {
    options.add_options()("passes", many("LIST"),
                          "layers for an EXR, with commas between: Z, P, N, uv, albedo, motion, "
                          "variance, samples, lobes, lights, cryptomatte, or all");
}

Passes passes_in(const Arguments& arguments, std::span<const std::filesystem::path> outputs) {
    if (arguments.has("passes") && std::ranges::none_of(outputs, is_exr))
        throw UsageError("--passes needs an output that ends in .exr");
    Passes passes;
    for (std::string list : arguments.texts("passes")) {
        std::ranges::replace(list, ',', ' ');
        std::istringstream words(list);
        std::string word;
        if (!(words >> word)) throw UsageError("--passes takes a list such as Z,N,lobes, or all");
        turn_on(word, passes);
        while (words >> word) turn_on(word, passes);
    }
    return passes;
}

std::string to_string(const Passes& passes) {
    std::string text;
    for (const NamedPass& pass : named_passes) {
        if (passes.*pass.flag) text += fmt::format("{} ", pass.name);
    }
    if (!passes.bands) return text;
    const auto [first_nm, width_nm, count] = passes.bands->layout;
    return fmt::format("{}{} bands of {} from {}{}", text, count, width_nm, first_nm,
                       passes.bands->per_light_group ? " by light" : "");
}

std::size_t pictures_worth_of(const Passes& passes, std::size_t light_group_count) {
    std::size_t count = passes.lights ? 3 * light_group_count : 0;
    for (const NamedPass& pass : named_passes) count += passes.*pass.flag ? pass.channel_count : 0;
    constexpr std::size_t channels_in_the_same_time = 8;
    return (count + channels_in_the_same_time - 1) / channels_in_the_same_time;
}

}  // namespace balmer::cli
