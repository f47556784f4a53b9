#pragma once

#include <memory>
#include <span>

#include "balmer/support/error.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): it is zlib's.
struct gzFile_s;

namespace balmer::import {

/// A file that is unpacked as it is read, if it is gzipped. Throws `InputError`.
class GzipFile {
public:
    explicit GzipFile(const std::filesystem::path& file);

    /// No fewer than it holds in all.
    std::uint64_t most_bytes() const { return most_bytes_; }

    /// Fills as much of `target` as it can, and returns the count.
    std::size_t read(std::span<char> target);

private:
    SourceLocation file_;
    std::unique_ptr<gzFile_s, int (*)(gzFile_s*)> handle_;
    std::uint64_t most_bytes_ = 0;
};

}  // namespace balmer::import
