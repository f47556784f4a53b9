// IES TM-27, the XML of .spdx files.

#include <algorithm>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "cells.hpp"
#include "series.hpp"

namespace balmer::import::spectra {
namespace {

/// The lines of offsets that are asked for in rising order.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : text_(text) {}

    std::uint32_t line_at(std::ptrdiff_t offset) {
        const std::ptrdiff_t end = std::clamp(offset, counted_, std::ssize(text_));
        line_ += std::count(text_.begin() + counted_, text_.begin() + end, '\n');
        counted_ = end;
        return line_;
    }

private:
    std::string_view text_;
    std::ptrdiff_t counted_ = 0;
    std::uint32_t line_ = 1;
};

}  // namespace

Contents read_tm27(std::string_view text, const SourceLocation& file) {
    LineCounter lines(text);
    pugi::xml_document document;
    const pugi::xml_parse_result parsed = document.load_buffer(
        text.data(), text.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    if (!parsed) {
        throw InputError(at_line(file, lines.line_at(parsed.offset)),
                         fmt::format("this is not valid XML: {}", parsed.description()));
    }
    const pugi::xml_node distribution = document.document_element().child("SpectralDistribution");
    if (!distribution) {
        throw InputError(file, "this XML is not IES TM-27: it has no SpectralDistribution");
    }
    Series series{{}, "nm", distribution.child_value("SpectralQuantity"), 1};
    for (const pugi::xml_node point : distribution.children("SpectralData")) {
        const std::uint32_t line = lines.line_at(point.offset_debug());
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
