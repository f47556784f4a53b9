// IES LM-63. What each edition means by its fields is as Radiance's ies2rad documents it.

#include <algorithm>

#include <fmt/core.h>

#include "balmer/support/files.hpp"
#include "balmer/support/words.hpp"

#include "formats.hpp"
#include "sheet.hpp"
#include "tables.hpp"

namespace balmer::import::photometry {
namespace {

using Shape = model::LuminousArea::Shape;

struct IesHeader {
    int edition = 1986;
    /// Turns the table's unit into the photometry's.
    double unit_factor = 1;
    /// What follows "TILT=".
    std::string_view tilt;
};

int edition_of(std::string_view first_line) {
    const std::string line = lower_case(first_line);
    if (!line.starts_with("iesna") && !line.starts_with("ies:")) return 1986;
    for (const int year : {2002, 1986, 1991, 1995, 2019}) {
        if (line.contains(fmt::format("{:02}", year % 100))) return year;
    }
    return 2002;
}

/// Gives the factor that goes with the unit.
double read_intensity_unit(std::string_view text, const Sheet& sheet, model::Unit& unit) {
    struct Row {
        std::string_view name;
        model::Unit unit;
        double factor;
    };
    using enum model::Unit;
    static constexpr Row rows[]{{"cd", lumens, 1},      {"candela", lumens, 1},
                                {"w/sr", watts, 1},     {"mw/sr", watts, 1e-3},
                                {"uw/sr", watts, 1e-6}, {"µw/sr", watts, 1e-6},
                                {"umol/s/sr", ppf, 1},  {"µmol/s/sr", ppf, 1}};
    const Row* row = std::ranges::find(rows, lower_case(text), &Row::name);
    if (row == std::end(rows)) {
        sheet.fail(
            fmt::format("unknown intensity unit {}; expected cd, W/sr, mW/sr, uW/sr or umol/s/sr",
                        quoted_word(text)));
    }
    unit = row->unit;
    return row->factor;
}

IesHeader read_keywords(Sheet& sheet, model::Photometry& photometry) {
    IesHeader header;
    for (bool is_first = true;;) {
        const std::string_view line = sheet.line("its TILT= line, so it is not an IES file");
        if (line.empty()) continue;
        if (is_first) header.edition = edition_of(line);
        is_first = false;
        const std::size_t end = line.find(line.starts_with('[') ? ']' : '=');
        if (end == std::string_view::npos) continue;
        const std::string key = lower_case(trimmed(line.substr(0, end)));
        const std::string_view text = trimmed(line.substr(end + 1));
        if (key == "[luminaire" && photometry.name.empty()) photometry.name = label_of(text);
        if (key == "[manufac") photometry.maker = label_of(text);
        if (key == "[lumcat") photometry.catalogue_number = label_of(text);
        if (key == "[_intensityunits")
            header.unit_factor = read_intensity_unit(text, sheet, photometry.unit);
        if (key == "tilt") {
            header.tilt = text;
            return header;
        }
    }
}

void read_tilt_table(Sheet& sheet, model::Photometry& photometry) {
    sheet.integer({"the lamp's orientation", 1, 3});
    const int count = sheet.integer({"the number of tilt angles", 0, most_angles});
    photometry.tilt_degrees = sheet.angles(count, {"a tilt angle", 0, 180});
    for (int i = 0; i < count; ++i)
        photometry.tilt_factors.push_back(
            static_cast<float>(sheet.number({"a tilt factor", 0, 100})));
}

void read_tilt(std::string_view source, Sheet& sheet, model::Photometry& photometry) {
    const SourceLocation where = sheet.where();
    sheet.finish_line();
    if (lower_case(source) == "none") return;
    if (lower_case(source) == "include") return read_tilt_table(sheet, photometry);
    // A folder in the name is one on its maker's computer.
    const std::string name = label_of(source.substr(source.find_last_of("/\\") + 1));
    photometry.tilt_file = find_input(name, photometry.file.parent_path(), where);
    Sheet table(*photometry.tilt_file, ' ');
    read_tilt_table(table, photometry);
}

/// `given` is the length, width and height, which are negative where the shape is round.
std::optional<model::LuminousArea> area_of(Vec3d given, int edition) {
    Vec3d size = abs(given);
    const bool is_round_in_plan = given.x < 0 || given.y < 0;
    const bool lacks_side = given.x == 0 || given.y == 0;
    const double widest = std::max(size.x, size.y);
    if (given.z >= 0) {
        if (!is_round_in_plan) return {{Shape::box, size}};
        if (lacks_side) return {{Shape::cylinder, {widest, widest, size.z}}};
        const bool is_egg = edition < 1995 && given.x > 0 && given.z > 0;
        return {{is_egg ? Shape::ellipsoid : Shape::cylinder, size}};
    }
    const int axis = given.x > given.y ? 0 : 1;
    if (!is_round_in_plan) {
        if (!lacks_side || widest == 0) return std::nullopt;
        size[1 - axis] = size.z;
        return {{Shape::cylinder, size, axis}};
    }
    if (edition >= 2002 && given[axis] >= 0) return {{Shape::cylinder, size, axis}};
    return {{Shape::ellipsoid, lacks_side ? Vec3d{widest, widest, size.z} : size}};
}

void read_opening(Sheet& sheet, int edition, model::Photometry& photometry) {
    constexpr double foot = 0.3048;
    const double unit = sheet.integer({"the unit of length", 1, 2}) == 1 ? foot : 1;
    const auto read = [&](std::string_view name) {
        const double metres = unit * sheet.number({name, -largest_size, largest_size});
        return std::abs(metres) < smallest_size ? 0 : metres;
    };
    Vec3d given;
    given.y = read("the width");
    given.x = read("the length");
    given.z = read("the height");
    const std::optional<model::LuminousArea> area = area_of(given, edition);
    if (!area)
        photometry.warnings.push_back(
            sheet.warning("these sizes name no shape, so the luminaire is taken as a point"));
    photometry.area = area.value_or(model::LuminousArea{});
}

/// The span of the horizontal angles is all that tells their symmetry.
Mirrors mirrors_of(const std::vector<float>& planes, const Sheet& sheet) {
    const float first = planes.front();
    const float span = planes.back() - first;
    if (span == 0 || (span > 180 && span <= 360)) return {};
    if (first == 0 && span == 90) return {true, true};
    if (span == 180 && std::fmod(first, 90.0F) == 0) {
        const bool ends_on_c0 = std::fmod(first, 180.0F) == 0;
        return {ends_on_c0, !ends_on_c0};
    }
    sheet.fail(
        fmt::format("the horizontal angles run from {:g} to {:g}; expected 0 to 90, 0 to 180, 90 "
                    "to 270 or 0 to 360",
                    first, planes.back()));
}

void read_c_table(Sheet& sheet, Vec2i count, double factor, model::Photometry& photometry) {
    StoredTable table;
    table.vertical = sheet.angles(count.y, {"a vertical angle", 0, 180});
    table.horizontal = sheet.angles(count.x, {"a horizontal angle", -180, 360});
    const Mirrors mirrors = mirrors_of(table.horizontal, sheet);
    table.values = sheet.intensities(table.horizontal.size() * count.y, factor);
    unfold(table, mirrors, photometry);
}

void read_axis_table(Sheet& sheet, AxisSystem system, Vec2i count, double factor,
                     model::Photometry& photometry) {
    StoredTable table;
    table.vertical = sheet.angles(count.y, {"a vertical angle", -180, 180});
    if (table.vertical.front() == 0)
        photometry.warnings.push_back(
            sheet.warning("the vertical angles start at 0, so no light goes below the axis"));
    table.horizontal = sheet.angles(count.x, {"a horizontal angle", -180, 180});
    if (count.x < 2) sheet.fail("types A and B need at least two horizontal angles");
    table.values = sheet.intensities(table.horizontal.size() * count.y, factor);
    resample(table, system, photometry);
}

}  // namespace

void read_ies(model::Photometry& photometry) {
    Sheet sheet(photometry.file, ' ');
    const IesHeader header = read_keywords(sheet, photometry);
    read_tilt(header.tilt, sheet, photometry);

    const double lamps = sheet.number({"the number of lamps", -1, 1e6});
    const double lamp_lumens = sheet.number({"the lumens per lamp", -1, 1e12});
    double factor = header.unit_factor * sheet.number({"the multiplier", 1e-12, 1e12});
    Vec2i count;
    count.y = sheet.integer({"the number of vertical angles", 2, most_angles});
    count.x = sheet.integer({"the number of horizontal angles", 1, most_angles});
    const char type = "CBA"[sheet.integer({"the photometric type", 1, 3}) - 1];
    read_opening(sheet, header.edition, photometry);
    factor *= sheet.number({"the ballast factor", 1e-3, 100});
    // Later editions keep this field for a code.
    const double lamp_factor = sheet.number({"the ballast-lamp factor", 0, 100});
    if (header.edition < 1995) factor *= lamp_factor;
    photometry.input_watts = std::max(sheet.number({"the input watts", -1, 1e9}), 0.0);
    if (lamps > 0 && lamp_lumens > 0)
        photometry.lamp_sets = {{lamps * lamp_lumens, photometry.input_watts}};
    photometry.format = fmt::format("IES LM-63-{}, type {}", header.edition, type);

    if (type == 'C') {
        read_c_table(sheet, count, factor, photometry);
    } else {
        read_axis_table(sheet, type == 'A' ? AxisSystem::a : AxisSystem::b, count, factor,
                        photometry);
    }
    sheet.expect_no_more_numbers();
}

}  // namespace balmer::import::photometry
