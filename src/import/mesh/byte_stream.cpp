#include "byte_stream.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include <fmt/core.h>
#include <zlib.h>

namespace balmer::import::mesh {
namespace {

/// Also the longest line: room for a face with the most corners allowed.
constexpr std::size_t buffer_bytes = std::size_t{1} << 20;

}  // namespace

ByteStream::ByteStream(const std::filesystem::path& file)
    : file_(whole_file(file)), handle_(nullptr, gzclose) {
    std::error_code error;
    most_bytes_ = std::filesystem::file_size(file, error);
    if (error) throw InputError(file_, "cannot read: " + error.message());
    handle_.reset(gzopen(file.c_str(), "rbe"));
    if (!handle_) throw InputError(file_, fmt::format("cannot read: {}", std::strerror(errno)));
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (gzdirect(handle_.get()) == 0) most_bytes_ *= best_deflate_ratio;

    // Scenes name thousands of small meshes, which should not each pay for a whole buffer.
    buffer_.resize(std::min<std::uint64_t>(buffer_bytes, most_bytes_ + 1));
    next_ = end_ = buffer_.data();
}

bool ByteStream::refill(std::size_t count) {
    const std::size_t kept = end_ - next_;
    std::memmove(buffer_.data(), next_, kept);
    const int added = gzread(handle_.get(), buffer_.data() + kept, buffer_.size() - kept);
    int status = Z_OK;
    gzerror(handle_.get(), &status);
    if (status == Z_ERRNO) {
        throw InputError(file_, fmt::format("cannot read: {}", std::strerror(errno)));
    }
    if (status != Z_OK) throw InputError(file_, "the gzip data is damaged or cut short");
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
