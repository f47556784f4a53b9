#include "balmer/import/gzip_file.hpp"

#include <cerrno>
#include <cstring>

#include <fmt/core.h>
#include <zlib.h>

namespace balmer::import {

GzipFile::GzipFile(const std::filesystem::path& file)
    : file_(whole_file(file)), handle_(nullptr, gzclose) {
    std::error_code error;
    most_bytes_ = std::filesystem::file_size(file, error);
    if (error) throw InputError(file_, "cannot read: " + error.message());
    handle_.reset(gzopen(file.c_str(), "rbe"));
    if (!handle_) throw InputError(file_, fmt::format("cannot read: {}", std::strerror(errno)));
    constexpr std::uint64_t best_deflate_ratio = 1032;
    if (gzdirect(handle_.get()) == 0) most_bytes_ *= best_deflate_ratio;
}

std::size_t GzipFile::read(std::span<char> target) {
    const int count = gzread(handle_.get(), target.data(), target.size());
    int status = Z_OK;
    gzerror(handle_.get(), &status);
    if (status == Z_ERRNO)
        throw InputError(file_, fmt::format("cannot read: {}", std::strerror(errno)));
    if (status != Z_OK) throw InputError(file_, "the gzip data is damaged or cut short");
    return count;
}

}  // namespace balmer::import
