// IES TM-27, the XML of .spdx files.

#include <fmt/core.h>
#include <pugixml.hpp>

#include "balmer/import/text.hpp"

#include "cells.hpp"
#include "series.hpp"

namespace balmer::import::spectra {

Contents read_tm27(std::string_view text, const SourceLocation& file) {
    const LineIndex lines(file, text);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!parsed) {
        throw InputError(at_line(file, lines.at(parsed.offset).line),
                         fmt::format("this is not valid XML: {}", parsed.description()));
    }
    const pugi::xml_node distribution = document.document_element().child("SpectralDistribution");
    if (!distribution) {
        throw InputError(file, "this XML is not IES TM-27: it has no SpectralDistribution");
    }
    Series series{{}, "nm", distribution.child_value("SpectralQuantity"), 1};
    for (const pugi::xml_node point : distribution.children("SpectralData")) {
        const std::uint32_t line = lines.at(point.offset_debug()).line;
        const auto wavelength = number_in(without_blanks(point.attribute("wavelength").value()));
        const auto value = number_in(point.child_value());
        if (!wavelength || !value) {
            throw InputError(at_line(file, line), "SpectralData takes a wavelength and a number");
        }
        series.readings.push_back({*wavelength, *value, line});
    }
    return {"IES TM-27", {}, {std::move(series)}};
}

}  // namespace balmer::import::spectra
