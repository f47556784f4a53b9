// EULUMDAT has one field on each line, and gives candela for each 1000 lm of its lamps.

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "formats.hpp"
#include "sheet.hpp"
#include "tables.hpp"

namespace balmer::import::photometry {
namespace {

/// In the order of their codes.
enum class Symmetry : std::uint8_t { none, rotational, about_c0, about_c90, about_both };

/// The length lies in the plane of C90 and C270. Without a width it is a diameter.
model::LuminousArea read_luminous_area(Sheet& sheet) {
    const auto read = [&](std::string_view name) {
        const double metres = sheet.number_line({name, 0, largest_size * 1000}) / 1000;
        return metres < smallest_size ? 0 : metres;
    };
    const double length = read("the luminous length");
    const double width = read("the luminous width");
    std::array<double, 4> heights{};
    for (double& height : heights) height = read("a luminous height");
    if (width == 0) {
        return {model::LuminousArea::Shape::cylinder,
                {length, length, std::reduce(heights.begin(), heights.end()) / 4}};
    }
    model::LuminousArea box{model::LuminousArea::Shape::box,
                            {width, length, std::ranges::max(heights)}};
    if (box.size.z > 0)
        std::ranges::transform(heights, box.side_shares.begin(),
                               [&](double height) { return height / box.size.z; });
    return box;
}

void read_lamp_sets(Sheet& sheet, model::Photometry& photometry) {
    const int count = sheet.integer_line({"the number of lamp sets", 1, 1000});
    for (int i = 0; i < count; ++i) {
        // The flux is that of the whole set, so the number of lamps does not matter.
        sheet.skip_lines(2, "the number and type of its lamps");
        const double lumens = sheet.number_line({"the lamps' flux", i == 0 ? 1e-6 : 0, 1e12});
        sheet.skip_lines(2, "the colour of its lamps");
        photometry.lamp_sets.push_back({lumens, sheet.number_line({"the wattage", 0, 1e9})});
    }
    photometry.input_watts = photometry.lamp_sets.front().input_watts;
}

/// Every plane is listed, but only these have intensities.
std::vector<float> stored_planes(std::vector<float> planes, Symmetry symmetry) {
    const auto drop = [&](auto is_mirrored) { std::erase_if(planes, is_mirrored); };
    switch (symmetry) {
        case Symmetry::none:
            break;
        case Symmetry::rotational:
            return {0};
        case Symmetry::about_c0:
            drop([](float c) { return c > 180; });
            break;
        case Symmetry::about_c90:
            drop([](float c) { return (c > 90 && c < 270) || c == 360; });
            std::rotate(planes.begin(), std::ranges::lower_bound(planes, 270.0F), planes.end());
            break;
        case Symmetry::about_both:
            drop([](float c) { return c > 90; });
            break;
    }
    return planes;
}

}  // namespace

void read_eulumdat(model::Photometry& photometry) {
    Sheet sheet(photometry.file, '.');
    photometry.format = "EULUMDAT";
    photometry.maker = label_of(sheet.line("its first line"));
    sheet.skip_lines(1, "the type of luminaire");
    const auto symmetry = static_cast<Symmetry>(sheet.integer_line({"the symmetry", 0, 4}));
    const int plane_count = sheet.integer_line({"the number of C-planes", 1, most_angles});
    sheet.skip_lines(1, "the step between C-planes");
    const int gamma_count = sheet.integer_line({"the number of gamma angles", 2, most_angles});
    sheet.skip_lines(2, "the report number");
    photometry.name = label_of(sheet.line("the luminaire's name"));
    photometry.catalogue_number = label_of(sheet.line("the luminaire's number"));
    sheet.skip_lines(5, "the luminaire's size");
    photometry.area = read_luminous_area(sheet);
    // The light output ratio is in the table already.
    sheet.skip_lines(2, "the light output ratio");
    const double conversion = sheet.number_line({"the conversion factor", 0, 1e6});
    if (const double tilt = sheet.number_line({"the tilt", -360, 360}); tilt != 0) {
        photometry.warnings.push_back(sheet.warning(fmt::format(
            "the luminaire was measured at a tilt of {:g}°, which its table keeps", tilt)));
    }
    read_lamp_sets(sheet, photometry);
    sheet.skip_lines(10, "the direct ratios");
    sheet.finish_line();

    StoredTable table;
    table.horizontal = stored_planes(sheet.angles(plane_count, {"a C angle", 0, 360}), symmetry);
    if (table.horizontal.empty()) sheet.fail("none of the C-planes suits the file's symmetry");
    table.vertical = sheet.angles(gamma_count, {"a gamma angle", 0, 180});
    table.values = sheet.intensities(
        table.horizontal.size() * gamma_count,
        (conversion > 0 ? conversion : 1) * photometry.lamp_sets.front().lumens / 1000);
    sheet.expect_no_more_numbers();
    const bool both = symmetry == Symmetry::about_both;
    unfold(table, {both || symmetry == Symmetry::about_c0, both || symmetry == Symmetry::about_c90},
           photometry);
}

}  // namespace balmer::import::photometry
