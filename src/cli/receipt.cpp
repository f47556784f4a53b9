#include "receipt.hpp"

#include <cerrno>
#include <cstring>
#include <fstream>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "balmer/support/files.hpp"

namespace balmer::cli {
namespace {

constexpr std::string_view receipt_signature = "Balmer receipt 1\n";

std::string receipt_text(std::span<const std::filesystem::path> outputs) {
    std::string text(receipt_signature);
    for (const std::filesystem::path& output : outputs) {
        std::error_code missing;
        text += fmt::format("{} {}\n", file_size(output, missing),
                            last_write_time(output, missing).time_since_epoch().count());
    }
    return text;
}

/// A file's new name is safe only when its folder is. Some file systems have no need to sync one.
void sync_folder_of(const std::filesystem::path& file) {
    const int folder = open(canonical(file).parent_path().c_str(), O_RDONLY | O_CLOEXEC);
    const int error = folder >= 0 && fsync(folder) == 0 ? 0 : errno;
    close(folder);
    if (error != 0 && error != EINVAL) throw OutputError(file, std::strerror(error));
}

}  // namespace

bool Receipt::holds() const { return exists(file) && read_file(file) == receipt_text(outputs); }

void Receipt::check() const {
    check_writable(file);
    const auto is_this = [&](const std::filesystem::path& output) {
        return is_same_file(output, file);
    };
    if (std::ranges::any_of(outputs, is_this) ||
        (exists(file) && !read_file(file).starts_with(receipt_signature)))
        throw OutputError(file, "this is not a receipt; choose another name");
}

void Receipt::issue(Words parts) const {
    for (const std::filesystem::path& output : outputs) sync_folder_of(output);
    write_atomically(file, [&](std::ofstream& out) { out << receipt_text(outputs); });
    sync_folder_of(file);
    std::error_code ignored;
    for (const std::string& part : parts) std::filesystem::remove(part, ignored);
}

}  // namespace balmer::cli
