#include "study_parts.hpp"

#include <fmt/core.h>

#include "output_names.hpp"
#include "part_option.hpp"
#include "safekeeping.hpp"
#include "study_outputs.hpp"

namespace balmer::cli {
namespace {

constexpr const char* part_note = "part of a study";

std::string word_note(std::size_t index) { return fmt::format("word {}", index); }

std::filesystem::path folder_of(const std::filesystem::path& file) {
    return weakly_canonical(absolute(file)).parent_path();
}

/// The call that made the part, less its outputs.
Arguments recorded_call(const StateFile& part, const std::filesystem::path& file) {
    std::vector<std::string> words;
    while (part.notes.contains(word_note(words.size()))) {
        const std::string& word = part.notes.at(word_note(words.size()));
        words.push_back(
            word.starts_with("--") ? word : (folder_of(file) / word).lexically_normal().string());
    }
    boost::program_options::options_description options;
    add_study_options(options);
    return parse_arguments(words, options, {}, {}).value_or(Arguments{});
}

/// In the order of their numbers.
std::vector<std::filesystem::path> ordered_parts(Words files, const StateFile& first) {
    std::vector<std::filesystem::path> ordered;
    for (const std::string& file : files) {
        StateFile state = StateFile::read(file);
        const auto refuse = [&](const std::string& cause) {
            throw InputError(whole_file(file), cause);
        };
        const std::optional<Part> part = parse_part(state.notes[part_note]);
        if (!part) refuse("this is a checkpoint, not a part; finish it with --resume");
        if (const auto change = first.identity.difference_from(state.identity))
            refuse(fmt::format("this is of another study than {}: {} differs", files.front(),
                               *change));
        if (ordered.empty()) ordered.resize(part->count);
        if (ordered.size() != part->count)
            refuse(
                fmt::format("its --part splits the study otherwise than {} does", files.front()));
        if (!ordered[part->index].empty()) refuse("this repeats " + ordered[part->index].string());
        ordered[part->index] = file;
    }
    for (Part part{0, static_cast<std::uint32_t>(ordered.size())}; part.index < part.count;
         ++part.index) {
        if (ordered[part.index].empty())
            throw InputError(whole_file(files.front()),
                             fmt::format("part {} is missing", to_string(part)));
    }
    return ordered;
}

}  // namespace

StateFile study_part_header(const Arguments& arguments, const study::Options& options,
                            Identity identity, const std::filesystem::path& file) {
    std::vector<std::string> words;
    words.reserve(arguments.files.size());
    for (const std::filesystem::path input : arguments.files)
        words.push_back("." /
                        (folder_of(input) / input.filename()).lexically_relative(folder_of(file)));
    for (const char* option : {"set", "define"}) {
        for (const std::string& value : arguments.texts(option))
            words.push_back(fmt::format("--{}={}", option, value));
    }
    for (const char* option : {"camera", "fps", "noise", "seed"}) {
        if (arguments.has(option))
            words.push_back(fmt::format("--{}={}", option, *arguments.text(option)));
    }
    for (const char* option : {"spectrum", "groups"}) {
        if (arguments.has(option)) words.push_back(fmt::format("--{}", option));
    }
    StateFile header{std::move(identity), 0, {{part_note, to_string(options.part)}}};
    header.identity.add("--noise", fmt::format("{}", options.noise));
    for (std::size_t i = 0; i < words.size(); ++i) header.notes[word_note(i)] = words[i];
    return header;
}

void merge_study(const Arguments& arguments) {
    const StateFile first = StateFile::read(arguments.file);
    const std::vector<std::filesystem::path> parts = ordered_parts(arguments.files, first);
    Arguments call = recorded_call(first, arguments.file);
    if (arguments.has("scene")) {
        call.files = arguments.texts("scene");
        call.file = call.files.front();
    }
    const model::Scene scene = load_study(call);
    Identity identity = identity_of_scene(call, scene);
    Identity stored = first.identity;
    stored.entries.resize(identity.entries.size());
    if (const auto change = identity.difference_from(stored))
        throw InputError(whole_file(arguments.file),
                         *change + " has changed since this was measured");

    const StudyOutputs outputs(arguments, scene);
    for (const std::filesystem::path& output : outputs.files())
        refuse_to_replace_arguments(output, arguments);
    outputs.deliver(study::join_parts(scene, study_options_in(call), parts.size(),
                                      [&](std::uint32_t index, const Transfer& readings) {
                                          StateFile::load(parts[index], readings);
                                      }));
}

}  // namespace balmer::cli
