#include "farm_plan.hpp"

#include <fmt/format.h>

namespace balmer::cli {
namespace {

std::string shell_word(const std::string& word) {
    const auto is_plain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view("-_./,=:").contains(letter);
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) return word;
    std::string quoted = "'";
    for (const char letter : word) {
        if (letter == '\'') {
            quoted += R"('\'')";
        } else if (letter == '\n') {
            // The line must not break. A shell starts with a space, a tab and a line feed in IFS.
            quoted += R"('"${IFS#??}"')";
        } else {
            quoted += letter;
        }
    }
    return quoted + "'";
}

}  // namespace

FarmPlan::FarmPlan(const FarmWork& work, const std::filesystem::path& home)
    : work_(work), folder_(home / work.key), prefix_(work.frames.front() ? "####." : "") {}

std::filesystem::path FarmPlan::part_file(const Product& product, std::uint32_t index) const {
    return folder_ / fmt::format("{}{}-{}{}", prefix_, product.kind, index + 1, product.extension);
}

Receipt FarmPlan::receipt_of(const Product& product, std::optional<int> frame) const {
    Receipt receipt{name_for(folder_ / (prefix_ + product.kind + ".receipt"), frame)};
    for (const auto& [option, file] : product.outputs)
        receipt.outputs.push_back(name_for(file, frame));
    return receipt;
}

bool FarmPlan::is_finished(std::optional<int> frame) const {
    return std::ranges::all_of(
        work_.products, [&](const Product& product) { return receipt_of(product, frame).holds(); });
}

bool FarmPlan::has_outputs(std::optional<int> frame) const {
    return std::ranges::all_of(work_.products, [&](const Product& product) {
        return std::ranges::all_of(receipt_of(product, frame).outputs,
                                   [](const std::filesystem::path& file) { return exists(file); });
    });
}

Step FarmPlan::part_step(std::uint32_t index, std::span<const std::optional<int>> frames) const {
    Step step{work_.command, fmt::format("--part={}/{}", index + 1, work_.part_count), "--resume",
              "--scene-hash=" + work_.scene_hash};
    if (work_.command == "render") step.emplace_back("--skip-existing");
    std::vector<int> numbers;
    for (const std::optional<int> frame : frames) {
        if (frame) numbers.push_back(*frame);
    }
    if (!numbers.empty()) step.push_back(fmt::format("--frames={}", fmt::join(numbers, ",")));
    for (const Product& product : work_.products)
        step.push_back(fmt::format("--{}={}", product.option, part_file(product, index).string()));
    step.append_range(work_.words);
    return step;
}

Step FarmPlan::merge_step(const Product& product, std::optional<int> frame) const {
    Step step{"merge", "--receipt=" + receipt_of(product, frame).file.string()};
    for (const auto& [option, file] : product.outputs)
        step.push_back(fmt::format("--{}={}", option, name_for(file, frame).string()));
    step.emplace_back("--");
    for (std::uint32_t index = 0; index < work_.part_count; ++index)
        step.push_back(name_for(part_file(product, index), frame));
    return step;
}

FrameGroup FarmPlan::steps_for(std::span<const std::optional<int>> frames) const {
    FrameGroup group{{frames.begin(), frames.end()}};
    std::vector<std::vector<std::optional<int>>> lacking(work_.part_count);
    for (const std::optional<int> frame : frames) {
        for (const Product& product : work_.products) {
            group.merges.push_back(merge_step(product, frame));
            if (receipt_of(product, frame).holds()) continue;
            for (std::uint32_t index = 0; index < work_.part_count; ++index) {
                const bool is_listed = !lacking[index].empty() && lacking[index].back() == frame;
                if (!is_listed && !exists(name_for(part_file(product, index), frame)))
                    lacking[index].push_back(frame);
            }
        }
    }
    for (std::uint32_t index = 0; index < work_.part_count; ++index) {
        if (!lacking[index].empty()) group.parts.push_back(part_step(index, lacking[index]));
    }
    return group;
}

std::string shell_line(std::span<const std::string> words) {
    std::string line;
    for (const std::string& word : words) line += (line.empty() ? "" : " ") + shell_word(word);
    return line;
}

}  // namespace balmer::cli
