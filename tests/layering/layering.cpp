// Reads the sources' #include lines, and holds them to the layers of the design.

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>
#include <vector>

#include <doctest/doctest.h>

namespace {

namespace fs = std::filesystem;
using namespace std::string_literals;

/// A module may include those of its own row and of the rows above it.
constexpr std::array<std::string_view, 12> layers{"math",
                                                  "spectrum sampling",
                                                  "geometry texture material",
                                                  "light medium sensor",
                                                  "scene",
                                                  "transport",
                                                  "support image",
                                                  "model import",
                                                  "prepare accel",
                                                  "film render quick",
                                                  "study fit preview",
                                                  "cli"};
constexpr std::size_t core_layers = 6;

constexpr std::string_view host_headers =
    "chrono condition_variable cstdio cstdlib exception filesystem format fstream future iomanip "
    "ios iosfwd iostream istream mutex ostream print sstream stdexcept streambuf thread";

bool is_among(const std::string& word, std::string_view words) {
    return (" " + std::string(words) + " ").contains(" " + word + " ");
}

std::size_t layer_of(const std::string& module) {
    return std::ranges::find_if(layers, [&](auto row) { return is_among(module, row); }) -
           layers.begin();
}

std::string module_of(const std::string& path) {
    const std::size_t start = path.find('/', path.starts_with("include/") ? 8 : 0) + 1;
    return path.substr(start, path.find('/', start) - start);
}

/// Why `file`, named from the top of the project, may not include `header`, which keeps its
/// opening quote or bracket. Empty if it may.
std::string objection(const std::string& file, const std::string& header) {
    const std::string module = module_of(file);
    const std::string name = header.substr(1);
    if (layer_of(module) == layers.size()) return "its module is in no layer";
    if (name.contains("..")) return "it reaches into another folder";
    if (name.starts_with("balmer/")) {
        return layer_of(module_of(name)) > layer_of(module) ? "that is a later layer" : "";
    }
    if (name.starts_with("embree"))
        return file.starts_with("src/accel/") ? "" : "Embree is accel's";
    if (name.starts_with("xsimd")) {
        const bool may = file == "include/balmer/spectrum/spectrum.hpp" ||
                         file.starts_with("src/render/") || file == "src/quick/z_buffer.cpp";
        return may ? "" : "SIMD is for the spectrum and the stage drivers";
    }
    if (layer_of(module) >= core_layers || header.front() == '"') return "";
    if (name.find_first_of("./") != std::string::npos) return "core uses only standard C++";
    return is_among(name, host_headers) ? "core does no I/O, and runs without a host" : "";
}

std::vector<std::string> includes_in(const fs::path& file) {
    std::vector<std::string> headers;
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        std::erase(line, ' ');
        if (!line.starts_with("#include")) continue;
        const std::string rest = line.substr("#include"s.size());
        headers.push_back(rest.substr(0, rest.find_first_of("\">", 1)));
    }
    return headers;
}

}  // namespace

TEST_CASE("every file includes only what its layer allows") {
    const fs::path top = BALMER_SOURCE_DIR;
    for (const char* folder : {"include", "src"}) {
        int checked = 0;
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(top / folder)) {
            if (!entry.is_regular_file()) continue;
            const std::string file = entry.path().lexically_relative(top).generic_string();
            for (const std::string& header : includes_in(entry.path())) {
                const std::string reason = objection(file, header);
                CHECK_MESSAGE(reason.empty(), file, " includes ", header.substr(1), ": ", reason);
                ++checked;
            }
        }
        CHECK(checked > 100);
    }
}

TEST_CASE("each rule objects to a breach") {
    for (const char* header : {"\"balmer/scene/scene.hpp", "<balmer/support/error.hpp", "<iostream",
                               "<boost/variant2/variant.hpp", "<unistd.h", "<embree3/rtcore.h",
                               "<xsimd/xsimd.hpp", "\"../scene/scene.hpp", "\"balmer/new/a.hpp"}) {
        CHECK_MESSAGE(!objection("include/balmer/light/a.hpp", header).empty(),
                      std::string(header));
    }
    CHECK(!objection("src/prepare/a.cpp", "<embree4/rtcore.h").empty());
    CHECK(!objection("src/import/toml/a.cpp", "\"balmer/render/render.hpp").empty());
    CHECK(!objection("src/new/a.cpp", "<cmath").empty());
}
