#pragma once

#include <deque>
#include <filesystem>
#include <map>

#include "balmer/import/assets.hpp"

#include "script.hpp"

namespace balmer::import::radiance {

/// Looks beside the file that names it, and then, as oconv does, in the working folder.
Asset find_beside(std::string_view name, const SourceLocation& where, model::Scene& scene);

/// Holds the scripts, and interprets the commands by which they include each other.
class Library {
public:
    explicit Library(model::Scene& scene) : scene_(scene) {}

    const Script& open(const std::filesystem::path& file, const SourceLocation& named_at);

private:
    void parse(Script& script);
    /// `input` is what the previous command of a pipeline wrote, if there is one.
    void run(Arguments& command, const Script* input, Script& output);
    void run_xform(Arguments& command, const Script* input, Script& output);
    void run_xform_lines(const Arguments& command, const Script* input, Script& output);

    model::Scene& scene_;
    std::deque<Script> scripts_;
    /// By canonical path. Null while a file is being read.
    std::map<std::filesystem::path, const Script*> files_;
    int open_files_ = 0;
};

}  // namespace balmer::import::radiance
