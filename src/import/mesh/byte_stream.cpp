#include "byte_stream.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/core.h>

namespace balmer::import::mesh {
namespace {

/// Also the longest line: room for a face with the most corners allowed.
constexpr std::size_t buffer_bytes = std::size_t{1} << 20;

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& file) : file_(whole_file(file)), source_(file) {
    // Scenes name thousands of small meshes, which should not each pay for a whole buffer.
    buffer_.resize(std::min<std::uint64_t>(buffer_bytes, most_bytes() + 1));
    next_ = end_ = buffer_.data();
}

bool ByteStream::refill(std::size_t count) {
    const std::size_t kept = end_ - next_;
    std::memmove(buffer_.data(), next_, kept);
    const std::size_t added = source_.read(std::span(buffer_).subspan(kept));
    next_ = buffer_.data();
    end_ = next_ + kept + added;
    return kept + added >= count;
}

std::optional<Line> ByteStream::take_line() {
    while (next_ != end_ || refill(1)) {
        ++line_number_;
        const auto unread = [&] { return std::string_view(next_, end_); };
        std::size_t length = unread().find('\n');
        if (length == std::string_view::npos) {
            refill(1);
            length = std::min(unread().find('\n'), unread().size());
        }
        if (length == buffer_bytes) {
            throw InputError({file_.file, line_number_},
                             fmt::format("the line is longer than {} bytes", buffer_bytes));
        }
        Line line(file_, line_number_, unread().substr(0, length));
        next_ += std::min(length + 1, unread().size());
        if (!line.at_end()) return line;
    }
    return std::nullopt;
}

bool ByteStream::only_blanks_remain() {
    while (const char* byte = take(1)) {
        if (static_cast<unsigned char>(*byte) > ' ') return false;
    }
    return true;
}

}  // namespace balmer::import::mesh
