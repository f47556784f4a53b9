#include <fmt/core.h>

#include "reading.hpp"

namespace balmer::test {
namespace {

std::string refusal_of(const std::string& text, const Scratch& scratch = {}) {
    return message_of<InputError>([&] { read_rad(text, scratch); });
}

TEST_CASE("no command is run") {
    const Scratch scratch;
    const std::string mark = (scratch / "mark").string();
    for (const char* line : {"!touch {}", "!gensky 6 21 12 > {}", "!gensky 6 21 12; touch {}",
                             "!xform `touch {}`", "!gensky 6 21 12 | tee {}"}) {
        const std::string message =
            refusal_of(grey + fmt::format(fmt::runtime(line), mark), scratch);
        CHECK_MESSAGE(contains(message, "scene.rad:2"), message);
        CHECK_MESSAGE(contains(message, "xform scene.rad > expanded.rad"), message);
    }
    CHECK(!std::filesystem::exists(mark));
}

TEST_CASE("what is wrong or has no match is an error at its line") {
    const std::string use = "\nit sphere s 0 0 4 0 0 0 1";
    const std::vector<std::pair<std::string, std::string>> rows{
        {"grey polygon p 0 0 9 0 0 0 1", "ends too soon"},
        {"grey polygon p 0 0 99999999999999 0", "ends too soon"},
        {"grey polygon p 0 0 3 0 nan 0", "a finite number"},
        {"grey sphere s 0 0 3 0 0 0", "needs 4 reals"},
        {"gray sphere s 0 0 4 0 0 0 1", "none of the files defines"},
        {"grey instance tree 1 tree.oct 0 0", "is compiled"},
        {"void BSDF it 6 0 a.xml 0 0 1 . 0 0" + use, "has no match"},
        {"void brightfunc f 2 dirt dirt.cal 0 1 .3 f plastic it 0 0 5 1 1 1 0 0" + use, "no match"},
        {"void plastic it 0 0 5 2 1 1 0 0" + use, "colour from 0 to 1"},
        {"void trans it 0 0 7 1 1 1 0 .2 1 1" + use, "blurs"},
        {"void spotlight it 0 0 7 1 1 1 40 0 0 -1" + use, "focus"},
        {"inherit alias it it" + use, "its own modifier"},
        {"void mixfunc it 4 it it .5 . 0 0" + use, "contains itself"},
        {"void glow g 0 0 4 1 1 1 0 g source a 0 0 4 0 0 1 180 g source b 0 0 4 0 0 1 360",
         "the same directions"},
        {"!genbox grey b 1 1 1 | xform -s 0", "the scale"},
        {"!gensky 6 21 noon", "expected a time"},
        {"!gendaylit 6 21 12 -W 700 100 -O 1", "is not interpreted"},
        {"!xform scene.rad", "includes itself"},
        {"!genbox grey b 1 1 1 | xform -a 100000 -t 1 0 0 -a 100000 -t 0 1 0", "50 million"}};
    for (const auto& [text, cause] : rows) {
        const std::string message = refusal_of(grey + text);
        const bool is_apt = contains(message, "scene.rad:2") && contains(message, cause);
        const std::string account = fmt::format("{} gave {}", text, message);
        CHECK_MESSAGE(is_apt, account);
    }
}

TEST_CASE("a modifier that is not used is not judged") {
    CHECK(read_rad(std::string("void BSDF blind 6 0 a.xml 0 0 1 . 0 0\n") + grey + triangle)
              .objects.size() == 1);
}

TEST_CASE("a modifier that comes later in two forms is ambiguous") {
    const std::string late = std::string(triangle) + grey + grey;
    CHECK(refusal_of(late).empty());
    CHECK(contains(refusal_of(late + "void glass grey 0 0 3 1 1 1"), "defines it first"));
}

TEST_CASE("nesting is refused before it is expanded") {
    const Scratch scratch;
    scratch.write("0.rad", "");
    for (int i = 1; i <= 70; ++i) {
        scratch.write(fmt::format("{}.rad", i), fmt::format("!xform {0}.rad {0}.rad", i - 1));
    }
    CHECK(contains(refusal_of("!xform 60.rad", scratch), "50 million"));
    CHECK(contains(refusal_of("!xform 70.rad", scratch), "64 deep"));
}

TEST_CASE("a missing file is listed, and is blamed for a missing modifier") {
    CHECK(read_rad("!xform chair.rad").missing_files.at(0).path.filename() == "chair.rad");
    CHECK(contains(refusal_of(std::string("!xform paints.mat\n") + triangle), "cannot read"));
}

}  // namespace
}  // namespace balmer::test
