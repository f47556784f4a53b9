#include "balmer/import/photometry.hpp"

#include "balmer/support/files.hpp"

#include "formats.hpp"

namespace balmer::import {

bool is_photometric(const std::filesystem::path& file) {
    return extension_of(file) == ".ies" || extension_of(file) == ".ldt";
}

model::Photometry read_photometry(const std::filesystem::path& file) {
    if (!is_photometric(file))
        throw InputError(whole_file(file), "a photometric file's name must end in .ies or .ldt");
    model::Photometry result{.file = file};
    (extension_of(file) == ".ies" ? photometry::read_ies : photometry::read_eulumdat)(result);
    if (!(flux_of(result) > 1e-20))
        throw InputError(whole_file(file), "the luminaire gives no light");

    model::LuminousArea& area = result.area;
    int dimensions = 0;
    for (int axis = 0; axis < 3; ++axis) {
        if (area.size[axis] < photometry::smallest_size) area.size[axis] = 0;
        dimensions += area.size[axis] > 0 ? 1 : 0;
    }
    if (dimensions == 1) {
        result.warnings.push_back(file.string() +
                                  ": the luminous area is a line, so it is taken as a point");
    }
    if (dimensions < 2) area = {};
    return result;
}

}  // namespace balmer::import
