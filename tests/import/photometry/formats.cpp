#include "balmer/import/photometry.hpp"

#include "samples.hpp"
#include "scratch.hpp"

namespace balmer::test {
namespace {

using Shape = model::LuminousArea::Shape;

model::Photometry read_as(const char* name, const std::string& text) {
    return import::read_photometry(Scratch().write(name, text));
}
model::Photometry read(const IesSample& sample) { return read_as("lamp.ies", sample.text()); }
model::Photometry read(const LdtSample& sample) { return read_as("lamp.ldt", sample.text()); }

template <class Sample>
void check_refused(const Sample& sample, const std::string& part) {
    const std::string message = message_of<InputError>([&] { read(sample); });
    CHECK_MESSAGE(contains(message, part), message);
}

void check_area(const model::LuminousArea& area, Shape shape, Vec3d size, int axis = 2) {
    CHECK(area.shape == shape);
    CHECK(length(area.size - size) < 1e-9);
    CHECK(area.axis == axis);
}

/// Round the horizon, from C0 in steps of 45°.
void check_ring(const model::Photometry& photometry, const std::array<double, 8>& expected) {
    for (int i = 0; i < 8; ++i) {
        CAPTURE(i);
        CHECK(intensity_at(photometry, 45 * i, 90) == about(expected[i]));
    }
}

}  // namespace

TEST_CASE("candela are taken as they stand, and are linear between the angles") {
    const model::Photometry lamp =
        read(IesSample{.counts_and_type = "3 1 1", .table = "0 30 90\n0\n1000 500 200"});
    CHECK(intensity_at(lamp, 0, 0) == about(1000));
    CHECK(intensity_at(lamp, 200, 30) == about(500));
    CHECK(intensity_at(lamp, 360, 60) == about(350));
    CHECK(intensity_at(lamp, 0, 91) == 0);
}

TEST_CASE("the flux is the integral of the table") {
    // 100 (1 - gamma / pi) over the sphere, and over its lower half.
    const model::Photometry lamp = read(IesSample{.table = "0 180\n0\n100 0"});
    CHECK(flux_of(lamp) == about(ball_lumens / 2));
    CHECK(flux_of(lamp, 0, 90) == about(ball_lumens / 2 - 200));
}

TEST_CASE("the multiplier and ballast factor apply, absolute or not, and the lamps never do") {
    for (const char* lamps : {"1 -1 0.5", "8 5000 0.5"})
        CHECK(flux_of(read(IesSample{.lamps = lamps, .factors_and_watts = "0.8 1 20"})) ==
              about(0.4 * ball_lumens));
}

TEST_CASE("the twelfth field is a factor only before 1995") {
    const auto gain = [](const char* head) {
        return flux_of(read(IesSample{.head = head, .factors_and_watts = "1 1.1 20"})) /
               ball_lumens;
    };
    for (const char* head : {"Any label from 1995", "IESNA91"}) CHECK(gain(head) == about(1.1));
    for (const char* head : {" IESNA:LM-63-1995", "IESNA95", "IESNA:LM-63-2002", "IES:LM-63-2019"})
        CHECK(gain(head) == about(1));
}

TEST_CASE("radiant and photon units are kept, and others refused") {
    const model::Photometry radiant = read(IesSample{.head = "[_INTENSITYUNITS] mW/sr"});
    CHECK(radiant.unit == model::Unit::watts);
    CHECK(flux_of(radiant) == about(ball_lumens / 1000));
    CHECK(read(IesSample{.head = "[_INTENSITYUNITS] umol/s/sr"}).unit == model::Unit::ppf);
    check_refused(IesSample{.head = "[_INTENSITYUNITS] cd/klm"},
                  "lamp.ies:1:1: unknown intensity unit");
}

TEST_CASE("each symmetry of an IES file unfolds") {
    const auto planes = [](const std::string& angles) {
        return read(
            IesSample{.counts_and_type = "2 3 1", .table = "0 180\n" + angles + "\n1 1 3 3 7 7"});
    };
    check_ring(planes("0 45 90"), {1, 3, 7, 3, 1, 3, 7, 3});
    check_ring(planes("0 90 180"), {1, 2, 3, 5, 7, 5, 3, 2});
    check_ring(planes("90 180 270"), {3, 2, 1, 2, 3, 5, 7, 5});
    check_ring(planes("0 90 270"), {1, 2, 3, 4, 5, 6, 7, 4});
    CHECK(peak_of(planes("90 180 270")).c_degrees == 270);
}

TEST_CASE("each symmetry of an EULUMDAT file unfolds") {
    const auto planes = [](int symmetry, const char* values) {
        return read(LdtSample{.symmetry = symmetry,
                              .lamp_sets = "1|1|LED|1000|||",
                              .plane_count = 8,
                              .planes = "0|45|90|135|180|225|270|315",
                              .values = values});
    };
    check_ring(planes(0, "1|1|2|2|3|3|4|4|5|5|6|6|7|7|8|8"), {1, 2, 3, 4, 5, 6, 7, 8});
    check_ring(planes(1, "2|2"), {2, 2, 2, 2, 2, 2, 2, 2});
    check_ring(planes(2, "1|1|2|2|3|3|4|4|5|5"), {1, 2, 3, 4, 5, 4, 3, 2});
    // Stored from C270, with I(C) = I(180 - C).
    check_ring(planes(3, "1|1|2|2|3|3|4|4|5|5"), {3, 4, 5, 4, 3, 2, 1, 2});
    check_ring(planes(4, "1|1|2|2|3|3"), {1, 2, 3, 2, 1, 2, 3, 2});
}

TEST_CASE("types B and A differ in which angle is the latitude") {
    // The intensity is 100 + H + V / 2.
    const auto of_type = [](const char* counts) {
        return read(IesSample{.counts_and_type = counts, .table = "-60 60\n-60 60\n10 70 130 190"});
    };
    const model::Photometry b = of_type("2 2 2");
    const model::Photometry a = of_type("2 2 3");
    // Along (1/2, -1/2, -1/√2), a latitude is 30° and a longitude 35.264°.
    CHECK(intensity_at(b, 315, 45) == about(100 + 30 + 35.2644 / 2));
    CHECK(intensity_at(a, 315, 45) == about(100 + 35.2644 + 30.0 / 2));
    CHECK(flux_of(b) == about(100 * radians(120) * std::sqrt(3), 1e-3));
    const model::Photometry half =
        read(IesSample{.counts_and_type = "2 2 2", .table = "-60 60\n0 60\n70 70 10 10"});
    CHECK(intensity_at(half, 90, 30) == about(40));
    CHECK(intensity_at(half, 270, 30) == about(40));
}

TEST_CASE("negative sizes give round shapes, as each edition has them") {
    const auto area = [](const char* head, const std::string& sizes) {
        return read(IesSample{.head = head, .unit_and_sizes = sizes}).area;
    };
    for (const char* head : {"", "IESNA:LM-63-1995", "IESNA:LM-63-2002"}) {
        check_area(area(head, "2 -0.5 0 0"), Shape::cylinder, {0.5, 0.5, 0});
        check_area(area(head, "1 1 2 0"), Shape::box, {0.6096, 0.3048, 0});
        check_area(area(head, "2 0 0 0"), Shape::point, {});
    }
    check_area(area("IESNA95", "2 -1 0 -1"), Shape::ellipsoid, {1, 1, 1});
    check_area(area("IESNA95", "2 0 3 -1"), Shape::cylinder, {3, 1, 1}, 0);
    check_area(area("IESNA95", "2 -1 3 -2"), Shape::ellipsoid, {3, 1, 2});
    check_area(area("IES:LM-63-2019", "2 -1 -2 3"), Shape::cylinder, {2, 1, 3});
    check_area(area("IES:LM-63-2019", "2 -1 -1 -1"), Shape::ellipsoid, {1, 1, 1});
    check_area(area("IES:LM-63-2019", "2 3 -1 -1"), Shape::cylinder, {1, 3, 1}, 1);
    check_area(area("IES:LM-63-2019", "2 -1 0 -1"), Shape::cylinder, {0, 1, 1}, 0);
    CHECK(read(IesSample{.unit_and_sizes = "2 0 1 0"}).warnings.size() == 1);
}

TEST_CASE(
    "an EULUMDAT file's flux is that of its first set, and its sides have their own heights") {
    const model::Photometry lamp =
        read(LdtSample{.luminous_sizes = "1200|100|50|0|25|0",
                       .lamp_sets = "2|4|LED|2000|nw|1A|17,5|4|LED|3000|nw|1A|25",
                       .values = "50,0|50"});
    CHECK(flux_of(lamp) == about(ball_lumens));
    CHECK(lamp.input_watts == 17.5);
    check_area(lamp.area, Shape::box, {0.1, 1.2, 0.05});
    CHECK(lamp.area.side_shares == std::array<double, 4>{1, 0, 0.5, 0});
    check_area(read(LdtSample{}).area, Shape::cylinder, {0.1, 0.1, 0});
}

TEST_CASE("tilt factors come from the file, or from one beside it") {
    const std::string factors = "1\n3\n0 45 90\n1 0.9 0.7\n";
    const Scratch folder;
    folder.write("arc.tlt", factors);
    for (const std::string& tilt : {"INCLUDE\n" + factors, std::string("C:\\data\\arc.tlt")}) {
        const model::Photometry lamp =
            import::read_photometry(folder.write("lamp.IES", IesSample{.tilt = tilt}.text()));
        CHECK(flux_of(lamp) == about(ball_lumens));
        CHECK(tilt_factor(lamp, 67.5) == about(0.8));
        CHECK(tilt_factor(lamp, 135) == about(0.9));
    }
}

TEST_CASE("commas, a byte order mark, DOS endings and stray bytes change nothing") {
    const model::Photometry lamp = read_as("lamp.ies",
                                           "\xEF\xBB\xBFIESNA91\r\n[LUMINAIRE] Ball, "
                                           "120\xB0\r\nTILT = NONE\r\n1,-1,1,2,1,1,2,0,0,0\r\n"
                                           "1,1,20\r\n.0,180.\r\n0\r\n1e2,\r\n100\r\nEND\r\n\x1A");
    CHECK(flux_of(lamp) == about(ball_lumens));
    CHECK(lamp.name == "Ball, 120");
}

TEST_CASE("a faulty photometric file is refused at its line") {
    check_refused(IesSample{.table = "0 180\n0\n100"},
                  "lamp.ies:8:1: the file ends after 1 of its 2 intensities");
    check_refused(IesSample{.table = "0 180\n0\n100 100 100"}, ":8:9: there are more numbers");
    check_refused(IesSample{.table = "0 180\n0\n100 -50"}, ":8:5: an intensity cannot be negative");
    check_refused(IesSample{.table = "0 180\n0\n100 nan"}, ":8:5: expected a finite number");
    check_refused(IesSample{.table = "0 180\n0\n0 0"}, "gives no light");
    check_refused(IesSample{.table = "90 0\n0\n1 1"}, ":6:4: the angles must rise");
    check_refused(IesSample{.counts_and_type = "2 2 1", .table = "0 90\n0 60\n1 1 1 1"},
                  "run from 0 to 60");
    check_refused(IesSample{.counts_and_type = "2000000000 1 1"},
                  "the number of vertical angles must be");
    check_refused(IesSample{.tilt = "absent.tlt"}, "lamp.ies:3:1: cannot read");
    check_refused(LdtSample{.symmetry = 5}, "lamp.ldt:3:1: the symmetry must be from 0 to 4");
    check_refused(LdtSample{.lamp_sets = "1|4|LED|2 000|||20"},
                  ":29:3: expected the end of the line");
}

}  // namespace balmer::test
