// A file as people really save it gives the same result as a clean one.

#include <cctype>

#include <fmt/core.h>

#include "glance.hpp"
#include "seeds.hpp"
#include "text_edits.hpp"

namespace balmer::test {
namespace {

/// Of a scene that holds a mesh, or its materials, with this text.
std::vector<double> look_of(std::string_view format, const std::string& text) {
    return figures_of(Trial(format_named(format)).read(text));
}

}  // namespace

TEST_CASE("CRLF, a byte order mark and the last line break change nothing") {
    for_each_seed([](const Trial& trial, const std::string& text) {
        if (!trial.format().is_text) return;
        const std::vector<double> clean = figures_of(trial.read(text));
        CHECK(std::ranges::any_of(clean, [](double x) { return x > 0; }));
        const std::string windows = replaced(text, "\n", "\r\n");
        for (const std::string& saved :
             {windows, "\xEF\xBB\xBF" + text, "\xEF\xBB\xBF" + windows + "\r\n\r\n",
              text.substr(0, text.find_last_not_of('\n') + 1)}) {
            INFO(saved);
            CHECK((figures_of(trial.read(saved)) == clean));
        }
    });
}

TEST_CASE("upper-case names, and spaces and accents in the path, change nothing") {
    for_each_seed([](const Trial& trial, const std::string& bytes) {
        std::string name(trial.format().file);
        for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
        const Trial elsewhere(trial.format(), "Mes scènes (2) 設計");
        CHECK((figures_of(elsewhere.read(bytes, name)) == figures_of(trial.read(bytes))));
    });
}

TEST_CASE("a picture is found however Windows would let it be named") {
    for_each_seed([](const Trial& trial, const std::string& text) {
        const std::string_view usual = "maps/tile.ppm";
        if (!trial.format().is_text || !contains(text, usual)) return;
        const std::vector<double> clean = figures_of(trial.read(text));
        std::filesystem::copy(trial.folder() / usual, trial.folder() / "maps/carré bleu.PPM",
                              std::filesystem::copy_options::skip_existing);
        const bool escapes = contains(text, "\"maps/") && trial.format().name != "mitsuba";
        for (const char* name : {"maps\\tile.ppm", ".\\maps\\..\\maps\\tile.ppm", "Maps\\TILE.PPM",
                                 "maps/carré bleu.PPM", "C:\\Users\\Zoë\\maps\\tile.ppm"}) {
            const std::string written = escapes ? replaced(name, "\\", "\\\\") : name;
            INFO(written);
            CHECK((figures_of(trial.read(replaced(text, usual, written))) == clean));
        }
    });
}

TEST_CASE("a name is not guessed between files that differ only in case") {
    const Scratch folder;
    folder.write("Wood.png", "");
    const auto exact = folder.write("wood.png", "");
    CHECK(find_input("wood.png", folder.folder(), {}) == exact);
    CHECK(contains(message_of<InputError>([&] { find_input("WOOD.png", folder.folder(), {}); }),
                   "WOOD.png"));
}

TEST_CASE("either byte order, and text, give the same mesh and the same picture") {
    const auto seed = [](const char* format, const char* name) {
        return look_of(format, read_file(seed_folder(format) / name));
    };
    CHECK((seed("ply-binary", "big-endian.ply") == seed("ply", "roof.ply")));
    CHECK((seed("ply-binary", "little-endian.ply") == seed("ply", "roof.ply")));
    CHECK((seed("netpbm", "big-endian.pfm") == seed("netpbm", "little-endian.pfm")));
}

TEST_CASE("an OBJ is the same with negative indices, polygons and exporters' broken normals") {
    const std::string corners = "v 0 0 0\nv 1 0 0\nv 1 1 0.5\nv 0 1 0.5\n";
    const std::vector<double> clean = look_of("obj", corners + "f 1 2 3\nf 1 3 4\n");
    CHECK((look_of("obj", corners + "f 1 2 3\n") != clean));
    CHECK((look_of("obj", corners + "f 1 2 3 4\n") == clean));
    CHECK((look_of("obj", corners + "f -4 -3 -2 -1\nv 9 9 9\n") == clean));
    for (const char* x : {"0", "nan", "-nan(ind)", "-1.#IND00", "1.#QNAN0"}) {
        const std::string normal = fmt::format("vn {0} {0} {0}\n", x);
        INFO(normal);
        CHECK((look_of("obj", corners + normal + "f 1//1 2//1 3//1 4//1\n") == clean));
    }
}

TEST_CASE("a PLY's normals that are not numbers count as none") {
    const auto with = [](const char* normal) {
        return look_of("ply",
                       fmt::format("ply\nformat ascii 1.0\nelement vertex 3\n"
                                   "property float x\nproperty float y\nproperty float z\n"
                                   "property float nx\nproperty float ny\nproperty float nz\n"
                                   "element face 1\nproperty list uchar int vertex_indices\n"
                                   "end_header\n0 0 0 {0}\n1 0 0 {0}\n0 1 1 {0}\n3 0 1 2\n",
                                   normal));
    };
    CHECK((with("nan -nan nan") == with("0 0 0")));
}

TEST_CASE("an MTL's empty map is no map") {
    const std::string paints = "newmtl a\nnewmtl b\nKd 0.1 0.5 0.9\n";
    CHECK((look_of("mtl", paints + "map_Kd \nmap_d\n") == look_of("mtl", paints)));
}

}  // namespace balmer::test
