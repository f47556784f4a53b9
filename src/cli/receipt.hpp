#pragma once

#include <filesystem>
#include <vector>

#include "arguments.hpp"

namespace balmer::cli {

/// The proof that a merge is over, which outlasts its parts: a file with each output's size and
/// time of writing.
struct Receipt {
    std::filesystem::path file;
    std::vector<std::filesystem::path> outputs;

    /// Whether the outputs are still as the merge left them.
    bool holds() const;

    /// Throws `OutputError` if it could not be written, or only over some other file.
    void check() const;

    /// Removes the parts, once the outputs and the receipt would survive a crash.
    void issue(Words parts) const;
};

}  // namespace balmer::cli
