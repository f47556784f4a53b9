// Follows each page of the manual as its reader would, in a copy of files/, with bin/ on the path.
// A block that starts with `# NAME.EXT` is saved under that name, and one that starts with
// `# NAME.EXT, continued` is added to it.

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "pages.hpp"
#include "scratch.hpp"

using namespace balmer;
using namespace balmer::test;

namespace {

using Text = std::string;
using Starts = std::initializer_list<std::string_view>;

const Starts runnable{"balmer ", "tools/run ", "oiiotool ", "for ", "job="};

const Starts not_runnable{// They install, build or test Balmer itself.
                          "git clone ", "sudo ", "tools/build", "tools/meson ", "tools/make-deb",
                          "tools/test", "CXXFLAGS=",
                          // They need it installed.
                          "c++ ", "./glass_ball",
                          // The benchmarks take minutes.
                          "tools/bench",
                          // It needs data that is not in the project.
                          "tools/make-tables "};

bool starts_with_any(const Text& command, Starts starts) {
    return std::ranges::any_of(starts, [&](auto start) { return command.starts_with(start); });
}

std::vector<Text> commands_in(const Text& script) {
    std::vector<Text> commands;
    for (const Text& line : split(script, '\n')) {
        if (!commands.empty() && commands.back().ends_with('\\')) {
            commands.back() += '\n' + line;
        } else if (!line.empty() && !line.starts_with('#')) {
            commands.push_back(line);
        }
    }
    return commands;
}

class Reader : private Scratch {
public:
    Reader() {
        const auto all = std::filesystem::copy_options::recursive;
        copy(own_ / "files", folder(), all);
        copy(source_folder / "scenes", *this / "scenes", all);
        create_directory(*this / "tools");
        create_symlink(own_ / "bin/balmer", *this / "tools/run");
    }

    /// Returns what went wrong, if anything.
    Text follow(const CodeBlock& block) {
        if (block.language == "sh") return run_commands(block.text);
        const Text name = save(block);
        if (block.language == "toml") return run("balmer info " + name);
        const bool has_commands = std::ranges::any_of(
            commands_in(block.text),
            [](const Text& line) { return starts_with_any(line, {"balmer ", "tools/run "}); });
        return has_commands ? "commands belong in a block marked sh" : "";
    }

private:
    Text save(const CodeBlock& block) const {
        const Text heading = block.text.substr(0, block.text.find('\n'));
        const Text name = heading.starts_with("# ") ? heading.substr(2, heading.find(',') - 2) : "";
        const bool is_named = name.contains('.') && !name.contains(' ');
        const Text before =
            is_named && heading.ends_with(", continued") ? read_file(*this / name) : "";
        return write(is_named ? name : "block.toml", before + block.text).filename();
    }

    Text run_commands(const Text& text) const {
        Text script;
        for (const Text& command : commands_in(text)) {
            if (starts_with_any(command, runnable)) {
                script += command + '\n';
            } else if (!starts_with_any(command, not_runnable)) {
                return "this is of no known kind: " + command;
            }
        }
        return run(script);
    }

    Text run(const Text& script) const {
        write("script", script);
        const Text command = fmt::format(
            R"(cd '{}' && REAL_BALMER='{}' PATH='{}':"$PATH" bash -ex -o pipefail script >log 2>&1)",
            folder().string(), BALMER_PROGRAM, (own_ / "bin").string());
        return std::system(command.c_str()) == 0 ? "" : read_file(*this / "log");
    }

    std::filesystem::path own_ = source_folder / "tests/manual";
};

}  // namespace

TEST_CASE("every scene in the manual loads, and every command works") {
    int scenes = 0;
    int scripts = 0;
    for (const std::filesystem::path& page : manual_pages()) {
        Reader reader;
        for (const CodeBlock& block : code_blocks_of(page)) {
            const Text trouble = reader.follow(block);
            CHECK_MESSAGE(trouble.empty(), page.string(), ":\n", block.text, trouble);
            scenes += block.language == "toml" ? 1 : 0;
            scripts += block.language == "sh" ? 1 : 0;
        }
    }
    CHECK(scenes >= 35);
    CHECK(scripts >= 30);
}

TEST_CASE("a wrong example is caught") {
    Reader reader;
    for (const CodeBlock& block : std::initializer_list<CodeBlock>{
             {"toml", "[film]\nsize = [4, 3]\n"},
             {"sh", "balmer render absent.toml\nbalmer info room.toml\n"},
             {"sh", "balmer render room.toml --samples 4\n"},
             {"sh", "balmer render room.toml --spp many\n"},
             {"sh", "balmer render absent.toml --preview\n"},
             {"sh", "balmer render room.toml --preview --time 5\n"},
             {"sh", "balmer farm absent.toml --print all | sh\n"},
             {"sh", "make pictures\n"},
             {"", "balmer info room.toml\n"}})
        CHECK_MESSAGE(!reader.follow(block).empty(), block.text);
}
