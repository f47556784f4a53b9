#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "balmer/import/gzip_file.hpp"
#include "balmer/import/line.hpp"

namespace balmer::import::mesh {

/// A file, gzipped or not, read through a small buffer.
class ByteStream {
public:
    explicit ByteStream(const std::filesystem::path& file);

    const SourceLocation& file() const { return file_; }

    /// No fewer than the stream holds in all.
    std::uint64_t most_bytes() const { return source_.most_bytes(); }

    /// The next few bytes, valid until the next call; null if the file ends first.
    const char* take(std::size_t count) {
        if (static_cast<std::size_t>(end_ - next_) < count && !refill(count)) return nullptr;
        next_ += count;
        return next_ - count;
    }

    /// The next line that is not blank or a comment, valid until the next call.
    std::optional<Line> take_line();

    /// Skips white space, and tells if that was all there was.
    bool only_blanks_remain();

private:
    /// Whether `count` bytes could be made ready.
    bool refill(std::size_t count);

    SourceLocation file_;
    GzipFile source_;
    std::vector<char> buffer_;
    const char* next_;
    const char* end_;
    std::uint32_t line_number_ = 0;
};

}  // namespace balmer::import::mesh
