#include "library.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "balmer/import/line.hpp"
#include "balmer/support/words.hpp"

namespace balmer::import::radiance {

Asset find_beside(std::string_view name, const SourceLocation& where, model::Scene& scene) {
    const std::filesystem::path folder = where.file->parent_path();
    std::error_code ignored;
    const bool is_here = !std::filesystem::exists(input_path(name, folder), ignored) &&
                         std::filesystem::exists(input_path(name, {}), ignored);
    return find_asset(name, is_here ? std::filesystem::path() : folder, where, scene);
}

const Script& Library::open(const std::filesystem::path& file, const SourceLocation& named_at) {
    std::error_code problem;
    const std::filesystem::path canonical = std::filesystem::canonical(file, problem);
    const auto [entry, is_new] = files_.try_emplace(problem ? file : canonical);
    if (!is_new && entry->second == nullptr)
        throw InputError(named_at, fmt::format("\"{}\" includes itself", file.string()));
    if (!is_new) return *entry->second;
    if (++open_files_ > deepest_inclusion)
        throw InputError(named_at, fmt::format("files nest more than {} deep", deepest_inclusion));

    Script& script = scripts_.emplace_back(Script{whole_file(file), read_lines(file)});
    if (script.text.starts_with("#?RADIANCE")) {
        throw InputError(script.start,
                         "this is compiled; give the scene files that it was made from");
    }
    parse(script);
    if (script.size == 0) scene_.warnings.push_back(file.string() + ": this file is empty");
    --open_files_;
    entry->second = &script;
    return script;
}

void Library::parse(Script& script) {
    script.parse([&](const std::string& line, const SourceLocation& where) {
        std::vector<Arguments> pipeline = split_pipeline(line, where);
        const Script* input = nullptr;
        for (Arguments& command : pipeline) {
            Script& output = &command == &pipeline.back() ? script : scripts_.emplace_back();
            run(command, input, output);
            input = &output;
        }
    });
}

void Library::run(Arguments& command, const Script* input, Script& output) {
    const std::string word = command.word();
    const std::string program = lower_case(input_path(word, {}).stem().string());
    if (program == "xform" && std::ranges::contains(command.all(), "-f")) {
        run_xform_lines(command, input, output);
    } else if (program == "xform" || (program == "cat" && !command.peek().starts_with('-'))) {
        run_xform(command, input, output);
    } else if (is_among(program, {"genbox", "genrbox", "gensky", "gendaylit"})) {
        const auto write = program == "gensky"      ? gensky
                           : program == "gendaylit" ? gendaylit
                                                    : genbox;
        Script& written = scripts_.emplace_back(Script{command.where(), write(command)});
        parse(written);
        output.include({.sources = {&written}, .where = command.where()});
    } else {
        command.refuse("the command " + quoted_word(word));
    }
}

void Library::run_xform(Arguments& command, const Script* input, Script& output) {
    Inclusion inclusion{.xform = read_xform(command), .where = command.where()};
    if (command.at_end()) {
        if (input == nullptr) command.fail("this needs a file to read");
        inclusion.sources.push_back(input);
    }
    while (!command.at_end()) {
        const Asset file = find_beside(command.word(), command.where(), scene_);
        if (!file.is_missing) inclusion.sources.push_back(&open(file.path, command.where()));
    }
    output.include(std::move(inclusion));
}

/// -f FILE runs the command once for each line of the file, with its words in that place.
void Library::run_xform_lines(const Arguments& command, const Script* input, Script& output) {
    const std::vector<std::string>& words = command.all();
    const auto option = std::ranges::find(words, "-f");
    if (option + 1 == words.end()) command.fail("-f needs a file");
    const Asset file = find_beside(option[1], command.where(), scene_);
    if (file.is_missing) return;
    StatementFile(file.path).for_each_line([&](Line& line) {
        if (line.at_end()) return;
        std::vector<std::string> own = split_pipeline(line.name(), line.where()).front().all();
        if (!own.empty() && is_among(own[0], {"xform", "!xform"})) own.erase(own.begin());
        own.insert(own.begin(), words.begin() + 1, option);
        own.insert(own.end(), option + 2, words.end());
        Arguments spliced(std::move(own), command.where());
        run_xform(spliced, input, output);
    });
}

}  // namespace balmer::import::radiance
