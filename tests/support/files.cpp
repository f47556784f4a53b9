#include "balmer/support/files.hpp"

#include <csignal>
#include <vector>

#include <doctest/doctest.h>
#include <sys/resource.h>

#include "scratch.hpp"

using namespace balmer;
using namespace balmer::test;
namespace fs = std::filesystem;

namespace {

long count_files(const Scratch& scratch) {
    return std::distance(fs::directory_iterator(scratch.folder()), {});
}

void write_new(std::ofstream& stream) { stream << "new"; }

}  // namespace

TEST_CASE("inputs are found and read however they were saved") {
    const Scratch scratch;
    const fs::path file = scratch.write("my maps/é.TXT", "\xEF\xBB\xBFtext");
    CHECK(find_input("my maps\\é.TXT", scratch.folder(), {}) == file);
    CHECK(read_text(file) == "text");
    CHECK(extension_of(file) == ".txt");
    CHECK(contains(message_of<InputError>([&] { read_text(scratch.write("a", "\xFF\xFEx")); }),
                   "UTF-16"));
    CHECK(contains(message_of<InputError>([&] { read_file(scratch / "my maps"); }), "folder"));
    CHECK(contains(message_of<InputError>([&] { find_input("gone", scratch.folder(), {}); }),
                   "gone"));
}

TEST_CASE("a write that fails keeps the old file and leaves no other") {
    const Scratch scratch;
    const fs::path file = scratch.write("out", "old");
    SUBCASE("because the writer throws") {
        const auto give_up = [](std::ofstream& stream) {
            stream << "half" << std::flush;
            throw std::runtime_error("gave up");
        };
        CHECK(message_of<OutputError>([&] { write_atomically(file, give_up); }) ==
              file.string() + ": cannot write: gave up");
    }
    SUBCASE("because there is no room") {
        rlimit usual{};
        REQUIRE(getrlimit(RLIMIT_FSIZE, &usual) == 0);
        const rlimit tight{2, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        setrlimit(RLIMIT_FSIZE, &tight);
        const std::string message =
            message_of<OutputError>([&] { write_atomically(file, write_new); });
        setrlimit(RLIMIT_FSIZE, &usual);
        std::signal(SIGXFSZ, handler);
        CHECK(contains(message, "File too large"));
    }
    CHECK(read_file(file) == "old");
    CHECK(count_files(scratch) == 1);
}

TEST_CASE("a write keeps the file's permissions and links to it") {
    const Scratch scratch;
    const fs::path file = scratch.write("out", "old");
    const fs::perms permissions = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(file, permissions);
    fs::create_symlink(file, scratch / "link");
    write_atomically(scratch / "link", write_new);
    CHECK(read_file(file) == "new");
    CHECK(fs::status(file).permissions() == permissions);
    CHECK(fs::is_symlink(scratch / "link"));
}

TEST_CASE("an unwritable output is found without touching anything") {
    const Scratch scratch;
    const fs::path file = scratch.write("out", "old");
    CHECK_THROWS_AS(check_writable(scratch / "no/such/folder.exr"), OutputError);
    CHECK_THROWS_AS(check_writable(scratch.folder()), OutputError);
    CHECK_THROWS_AS(check_writable(file / "below.exr"), OutputError);
    CHECK_THROWS_AS(check_writable(scratch / std::string(300, 'n')), OutputError);
    check_writable(file);
    check_writable(scratch / "fresh");
    CHECK(read_file(file) == "old");
    CHECK(count_files(scratch) == 1);
}

TEST_CASE("names are the same file through links and dots, before it exists") {
    const Scratch scratch;
    fs::create_directory(scratch / "shots");
    fs::create_directory_symlink("shots", scratch / "link");
    CHECK(is_same_file(scratch / "shots/a.exr", scratch / "link/./a.exr"));
    CHECK(is_same_file("absent.exr", fs::current_path() / "absent.exr"));
    CHECK(!is_same_file(scratch / "shots/a.exr", scratch / "a.exr"));
}

TEST_CASE("a name in the wrong case follows changes to its folder") {
    const Scratch scratch;
    const auto first = scratch.write("Wood.png", "");
    last_write_time(scratch.folder(), last_write_time(first) - std::chrono::hours(1));
    CHECK(input_path("WOOD.png", scratch.folder()) == first);
    CHECK(input_path("TILE.png", scratch.folder()) == scratch.folder() / "TILE.png");
    const auto added = scratch.write("tile.png", "");
    CHECK(input_path("TILE.png", scratch.folder()) == added);
    scratch.write("wood.png", "");
    CHECK(input_path("WOOD.png", scratch.folder()) == scratch.folder() / "WOOD.png");
}

TEST_CASE("what a killed program left is removed for each file in turn") {
    const Scratch scratch;
    const std::filesystem::path first = scratch.folder() / "1", second = scratch.folder() / "2";
    std::vector<std::filesystem::path> temporaries;
    write_atomically(first, [&](std::ofstream&) {
        write_atomically(second, [&](std::ofstream&) {
            for (const auto& entry : std::filesystem::directory_iterator(scratch.folder()))
                temporaries.push_back(entry.path());
        });
    });
    for (const std::filesystem::path& temporary : temporaries)
        scratch.write(temporary.filename().string(), "");
    REQUIRE(count_files(scratch) == 4);
    remove_leftovers_of(first);
    CHECK(count_files(scratch) == 3);
    remove_leftovers_of(second);
    CHECK(count_files(scratch) == 2);
    CHECK((exists(first) && exists(second)));
}
