#pragma once

#include <map>

#include "balmer/render/identity.hpp"
#include "balmer/support/archive.hpp"

namespace balmer {

/// A checkpoint, or a part of a study. docs/long-renders.md gives the format.
struct StateFile {
    static constexpr int format_version = 1;

    Identity identity;
    /// How far the job had come.
    std::uint64_t paths = 0;
    /// Whatever else a command needs before it loads the state.
    std::map<std::string, std::string> notes;

    /// Reads all but the state. Throws `InputError`, as `load` does.
    static StateFile read(const std::filesystem::path& file);
    static void load(const std::filesystem::path& file, const Transfer& transfer);

    /// The file appears whole or not at all. Throws `OutputError`.
    void write(const std::filesystem::path& file, const Transfer& transfer) const;
};

}  // namespace balmer
