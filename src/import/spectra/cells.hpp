#pragma once

#include <optional>
#include <string_view>
#include <vector>

namespace balmer::import::spectra {

using Cells = std::vector<std::string_view>;

std::string_view without_blanks(std::string_view text);

/// At LF, CRLF or CR.
std::vector<std::string_view> lines_of(std::string_view text);

/// Less blanks and quotes. A space as the separator stands for any run of blanks.
Cells cells_of(std::string_view line, char separator);

/// A finite number, with a point or a comma as its decimal mark.
std::optional<double> number_in(std::string_view cell);

/// A number, or a label such as "380nm", "nm380", "SPECTRAL_380" or "Spectral Data 380[nm]".
std::optional<double> wavelength_in(std::string_view cell);

/// Empty, or a word such as "NaN" that stands for no measurement.
bool is_missing(std::string_view cell);

}  // namespace balmer::import::spectra
