#include "balmer/render/state_file.hpp"

#include <cstring>
#include <fstream>

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <zlib.h>

#include "balmer/support/files.hpp"

namespace balmer {
namespace {

constexpr std::string_view state_signature = "Balmer state ";

struct Checksum {
    std::uint32_t value = 0;

    void add(std::span<const std::byte> bytes) {
        value = crc32_z(value, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
    }
};

/// Reads a file's first two lines, and then bytes.
class StateReader {
public:
    explicit StateReader(const std::filesystem::path& file)
        : file_(file), stream_(file, std::ios::binary) {
        if (!stream_) fail(fmt::format("cannot read: {}", std::strerror(errno)));
        std::array<char, 32> line{};
        stream_.getline(line.data(), line.size());
        const std::string_view first = line.data();
        if (!stream_ || !first.starts_with(state_signature))
            fail("this is not a checkpoint or a part that Balmer wrote");
        if (first.substr(state_signature.size()) != std::to_string(StateFile::format_version))
            fail("a later version of Balmer wrote this, in a format that this one cannot read");
        std::getline(stream_, header_);
        checksum_.add(std::as_bytes(std::span(header_)));
    }

    StateFile header() const {
        try {
            const auto json = nlohmann::json::parse(header_);
            StateFile state{.paths = json.at("paths"), .notes = json.at("notes")};
            for (const auto& entry : json.at("identity"))
                state.identity.add(entry.at(0), entry.at(1));
            return state;
        } catch (const nlohmann::json::exception&) {
            fail_as_damaged();
        }
    }

    void load(const Transfer& transfer) {
        Archive archive(Archive::Way::loading, [&](std::span<std::byte> bytes) {
            if (!stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
                fail_as_damaged();
            checksum_.add(bytes);
        });
        try {
            transfer(archive);
        } catch (const Archive::Mismatch&) {
            fail_as_damaged();
        }
        const std::uint32_t found = checksum_.value;
        std::uint32_t stated = 0;
        archive(stated);
        if (stated != found) fail_as_damaged();
    }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(whole_file(file_), cause);
    }
    [[noreturn]] void fail_as_damaged() const { fail("the file is damaged or cut short"); }

    std::filesystem::path file_;
    std::ifstream stream_;
    std::string header_;
    Checksum checksum_;
};

}  // namespace

StateFile StateFile::read(const std::filesystem::path& file) { return StateReader(file).header(); }

void StateFile::load(const std::filesystem::path& file, const Transfer& transfer) {
    StateReader(file).load(transfer);
}

void StateFile::write(const std::filesystem::path& file, const Transfer& transfer) const {
    nlohmann::json json{{"paths", paths}, {"notes", notes}, {"identity", nlohmann::json::array()}};
    for (const auto& [label, value] : identity.entries)
        json["identity"].push_back(nlohmann::json::array({label, value}));
    const std::string header = json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
    write_atomically(file, [&](std::ofstream& stream) {
        stream << state_signature << format_version << '\n' << header << '\n';
        Checksum checksum;
        checksum.add(std::as_bytes(std::span(header)));
        Archive archive(Archive::Way::saving, [&](std::span<std::byte> bytes) {
            checksum.add(bytes);
            stream.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
        });
        transfer(archive);
        std::uint32_t whole = checksum.value;
        archive(whole);
    });
}

}  // namespace balmer
