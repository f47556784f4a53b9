#include "balmer/support/files.hpp"

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <fstream>
#include <map>
#include <optional>
#include <random>
#include <vector>

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include "balmer/support/words.hpp"

namespace balmer {
namespace {

namespace fs = std::filesystem;

/// Why the file cannot be read, or nothing if it can.
std::string read_problem(const fs::path& file) {
    if (access(file.c_str(), R_OK) != 0) return std::strerror(errno);
    if (fs::is_directory(file)) return "it is a folder";
    if (!fs::is_regular_file(file)) return "it is not a regular file";
    return {};
}

/// A folder's entries, by their names in lower case.
using FolderListing = std::multimap<std::string, fs::path>;

/// A scene may misname thousands of files in one folder, so it is listed again only if it changes.
const FolderListing& listing_of(const fs::path& folder) {
    struct Kept {
        std::optional<fs::file_time_type> changed;
        FolderListing entries;
    };
    thread_local std::map<fs::path, Kept> known;
    std::error_code ignored;
    Kept& kept = known[fs::absolute(folder, ignored)];
    const fs::file_time_type changed = fs::last_write_time(folder, ignored);
    if (kept.changed == changed) return kept.entries;
    kept = {};
    // The stamp is coarse, so a change that follows another closely may not move it.
    if (changed < fs::file_time_type::clock::now() - std::chrono::milliseconds(50))
        kept.changed = changed;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        const fs::path name = entry.path().filename();
        kept.entries.emplace(lower_case(name.native()), name);
    }
    return kept.entries;
}

/// `name` from `folder`, as a file system that ignores case would find it. Empty if there is no
/// such file, or several.
fs::path ignoring_case(const fs::path& name, fs::path folder) {
    for (const fs::path& part : name) {
        std::error_code ignored;
        if (fs::exists(folder / part, ignored)) {
            folder /= part;
            continue;
        }
        const auto [first, last] = listing_of(folder / ".").equal_range(lower_case(part.native()));
        if (std::distance(first, last) != 1) return {};
        folder /= first->second;
    }
    return folder;
}

constexpr std::string_view temporary_mark = ".balmer-";

std::string temporary_prefix_of(const fs::path& destination) {
    return fmt::format("{}{:016x}-", temporary_mark,
                       std::hash<std::string>{}(destination.filename()));
}

/// The temporary files that were in a folder when it was first asked about. It may hold thousands
/// of frames, so listing it for each would take longer than checking them.
const std::vector<std::string>& leftovers_in(const fs::path& folder) {
    thread_local std::map<fs::path, std::vector<std::string>> known;
    const auto [place, is_new] = known.try_emplace(folder);
    if (!is_new) return place->second;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
        std::string name = entry.path().filename();
        if (name.starts_with(temporary_mark)) place->second.push_back(std::move(name));
    }
    return place->second;
}

/// A file that takes the place of its destination on `commit`, and is removed otherwise.
class PendingFile {
public:
    explicit PendingFile(const fs::path& file) : name_(file) {
        // Following links keeps a link to an output pointing at the new picture.
        std::error_code error;
        destination_ = fs::weakly_canonical(file, error);
        if (error) throw OutputError(name_, error.message());
        if (fs::exists(destination_)) {
            if (!fs::is_regular_file(destination_)) throw OutputError(name_, "it is not a file");
            if (access(destination_.c_str(), W_OK) != 0) fail();
        }
        temporary_ = destination_.parent_path() / fmt::format("{}{}-{:08x}.tmp",
                                                              temporary_prefix_of(destination_),
                                                              getpid(), std::random_device{}());
        descriptor_ = open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor_ < 0 && errno == ENOENT) throw OutputError(name_, "its folder is missing");
        if (descriptor_ < 0) fail();
    }
    PendingFile(const PendingFile&) = delete;
    PendingFile& operator=(const PendingFile&) = delete;
    ~PendingFile() {
        close(descriptor_);
        unlink(temporary_.c_str());
    }

    const fs::path& path() const { return temporary_; }

    void commit() const {
        std::error_code absent;
        const fs::file_status old = fs::status(destination_, absent);
        if (!absent) fs::permissions(temporary_, old.permissions(), absent);
        if (fsync(descriptor_) != 0 || rename(temporary_.c_str(), destination_.c_str()) != 0) {
            fail();
        }
    }

    [[noreturn]] void fail() const { throw OutputError(name_, std::strerror(errno)); }

private:
    fs::path name_, destination_, temporary_;
    int descriptor_ = -1;
};

}  // namespace

std::string read_file(const fs::path& file) {
    if (const std::string problem = read_problem(file); !problem.empty()) {
        throw InputError(whole_file(file), "cannot read: " + problem);
    }
    std::string bytes(fs::file_size(file), '\0');
    if (!std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
        throw InputError(whole_file(file), fmt::format("cannot read: {}", std::strerror(errno)));
    }
    return bytes;
}

std::string read_text(const fs::path& file) { return text_from(read_file(file), file); }

std::string text_from(std::string text, const fs::path& file) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError(whole_file(file), "the file is UTF-16; save it as UTF-8");
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    return text;
}

fs::path input_path(std::string_view name, const fs::path& folder) {
    std::string portable(name);
    std::ranges::replace(portable, '\\', '/');
    // Exporters on Windows write where a file lay there. It has travelled with the end of its path.
    const bool has_drive = portable.find(":/") == 1;
    for (std::size_t start = has_drive ? 3 : 0; start < portable.size();) {
        fs::path file = ignoring_case(portable.substr(start), folder);
        if (!file.empty()) return file;
        if (!has_drive) break;
        start = portable.find_first_not_of('/', portable.find('/', start));
    }
    return folder / portable;
}

fs::path find_input(std::string_view name, const fs::path& folder, const SourceLocation& where) {
    fs::path file = input_path(name, folder);
    if (const std::string problem = read_problem(file); !problem.empty()) {
        throw InputError(where, fmt::format("cannot read \"{}\": {}", file.string(), problem));
    }
    return file;
}

std::string extension_of(const fs::path& file) { return lower_case(file.extension().string()); }

bool is_same_file(const fs::path& a, const fs::path& b) {
    return fs::weakly_canonical(fs::absolute(a)) == fs::weakly_canonical(fs::absolute(b));
}

void check_writable(const fs::path& file) { const PendingFile trial(file); }

void write_atomically(const fs::path& file, const std::function<void(std::ofstream&)>& write) {
    const PendingFile pending(file);
    std::ofstream stream(pending.path(), std::ios::binary);
    try {
        write(stream);
    } catch (const std::exception& error) {
        throw OutputError(file, error.what());
    }
    stream.close();
    if (!stream) pending.fail();
    pending.commit();
}

void remove_leftovers_of(const fs::path& file) {
    std::error_code ignored;
    const fs::path destination = fs::weakly_canonical(fs::absolute(file), ignored);
    const std::string prefix = temporary_prefix_of(destination);
    for (const std::string& name : leftovers_in(destination.parent_path())) {
        if (name.starts_with(prefix)) fs::remove(destination.parent_path() / name, ignored);
    }
}

}  // namespace balmer
