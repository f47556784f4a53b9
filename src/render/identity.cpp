#include "balmer/render/identity.hpp"

#include <array>
#include <fstream>

#include <fmt/core.h>
#include <murmurhash.h>
#include <tbb/parallel_for.h>

#include "balmer/support/error.hpp"

namespace balmer {
namespace {

std::string digest_of(std::string_view bytes) {
    std::array<std::uint64_t, 2> digest{};
    lmmh_x64_128(bytes.data(), bytes.size(), 0, digest.data());
    return fmt::format("{:016x}{:016x}", digest[0], digest[1]);
}

std::string digest_of_file(const std::filesystem::path& file) {
    std::ifstream stream(file, std::ios::binary);
    std::array<char, 1 << 16> block;
    std::string digests;
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0)
        digests += digest_of({block.data(), static_cast<std::size_t>(stream.gcount())});
    if (!stream.eof()) throw InputError(whole_file(file), "cannot read");
    return digest_of(digests);
}

}  // namespace

Identity Identity::of_files(std::span<const std::filesystem::path> files) {
    Identity identity{std::vector<Entry>(files.size())};
    tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t i) {
        identity.entries[i] = {files[i].filename(), digest_of_file(files[i])};
    });
    return identity;
}

std::string Identity::fingerprint() const {
    std::string digests;
    for (const Entry& entry : entries) digests += digest_of(entry.value);
    return digest_of(digests);
}

std::optional<std::string> Identity::difference_from(const Identity& other) const {
    const auto [own, others] =
        std::ranges::mismatch(entries, other.entries, {}, &Entry::value, &Entry::value);
    if (own != entries.end()) return own->label;
    return others != other.entries.end() ? std::optional(others->label) : std::nullopt;
}

}  // namespace balmer
