// Figures among text, as instruments and spreadsheets save them: with the wavelengths down a
// column, or along a row as in CGATS.

#include <algorithm>
#include <cmath>
#include <span>

#include <fmt/core.h>

#include "balmer/import/text.hpp"
#include "balmer/model/spectrum.hpp"

#include "cells.hpp"
#include "headings.hpp"
#include "series.hpp"

namespace balmer::import::spectra {
namespace {

struct TextLine {
    std::uint32_t number = 0;
    std::string_view text;
    Cells cells;
    bool is_comment = false;
    /// If its first cell could be one.
    std::optional<double> wavelength;
    /// Whether a number follows that.
    bool is_row = false;
};

using TextLines = std::span<const TextLine>;

bool is_number(std::string_view cell) { return number_in(cell).has_value(); }

TextLine parse_line(std::uint32_t number, std::string_view text, char separator) {
    TextLine line{number, text};
    line.is_comment = text.starts_with('#') || text.starts_with("//");
    if (line.is_comment) text.remove_prefix(std::min(text.find_first_not_of("#/"), text.size()));
    line.cells = cells_of(text, separator);
    if (line.is_comment || line.cells.empty()) return line;
    line.wavelength = wavelength_in(line.cells.front());
    line.is_row =
        line.wavelength && std::any_of(line.cells.begin() + 1, line.cells.end(), is_number);
    return line;
}

/// The lines that are not blank, cut by the separator that sets the most of them out as figures.
/// Ties go to the separators that leave commas to be decimal marks.
std::vector<TextLine> parse_lines(std::string_view text) {
    const std::vector<std::string_view> texts = lines_of(text);
    std::vector<TextLine> best;
    std::ptrdiff_t best_score = -1;
    for (const char separator : {';', '\t', ' ', '|', ','}) {
        // One that is absent sets nothing out, so it cannot beat the first.
        if (best_score >= 0 && separator != ' ' && !text.contains(separator)) continue;
        std::vector<TextLine> lines;
        std::ptrdiff_t score = 0;
        for (std::size_t i = 0; i < texts.size(); ++i) {
            TextLine line = parse_line(i + 1, texts[i], separator);
            if (line.cells.empty()) continue;
            score += line.is_row || std::ranges::count_if(line.cells, is_number) >= 2;
            lines.push_back(std::move(line));
        }
        if (score <= best_score) continue;
        best = std::move(lines);
        best_score = score;
    }
    return best;
}

/// Rows that belong together.
struct Block {
    /// The one or two lines of headings above them, if any.
    TextLines headings;
    std::vector<const TextLine*> rows;

    /// Whether `row` carries on the way that the wavelengths have been going.
    bool leads_to(const TextLine& row) const {
        const double first = *rows.front()->wavelength, last = *rows.back()->wavelength;
        return last >= first ? *row.wavelength > last : *row.wavelength < last;
    }

    std::string heading(std::size_t column) const {
        // Each series keeps a copy.
        constexpr std::size_t longest = 200;
        std::string text;
        for (const TextLine& line : headings) {
            if (column >= line.cells.size()) continue;
            text.append(text.empty() ? "" : " ").append(line.cells[column].substr(0, longest));
        }
        return text;
    }
};

/// Names, and perhaps units beneath them.
TextLines headings_above(TextLines above, const TextLine& row) {
    const auto fits = [&](const TextLine& line) {
        // A key and its figure, such as "Purity [%],41.5", head nothing.
        const bool is_setting =
            line.cells.size() == 2 && is_number(line.cells[1]) && !names_wavelengths(line.cells[0]);
        return !line.wavelength && !is_setting && line.cells.size() >= row.cells.size() &&
               (line.cells.size() == row.cells.size() || names_wavelengths(line.cells[0]));
    };
    // The first rows may have no values yet.
    while (!above.empty() && above.back().wavelength) above = above.first(above.size() - 1);
    if (above.empty() || !fits(above.back()) || !is_number(row.cells[0])) return {};
    const TextLines two = above.last(std::min<std::size_t>(2, above.size()));
    return fits(two[0]) && names_wavelengths(two[0].cells[0]) ? two : above.last(1);
}

/// Whether `row` is more of `block`, when `between` is all that lies between them.
bool continues(const Block& block, const TextLine& row, TextLines between,
               const SourceLocation& file) {
    const TextLine& last = *block.rows.back();
    if (row.number == last.number + 1) return true;
    if (!block.leads_to(row)) return false;
    const auto stray = std::ranges::find_if(between, [&](const TextLine& line) {
        const auto is_same = [&](const TextLine& heading) { return heading.text == line.text; };
        return !line.is_comment && std::ranges::none_of(block.headings, is_same);
    });
    if (stray == between.end()) return true;
    // A lone row is only prose that starts with a number.
    if (block.rows.size() == 1 || !row.is_row || row.cells.size() != last.cells.size())
        return false;
    throw InputError(at_line(file, stray->number),
                     "this line is among the figures, but does not start with a wavelength");
}

std::vector<Block> blocks_in(TextLines lines, const SourceLocation& file) {
    std::vector<Block> blocks;
    std::size_t after_last_row = 0;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const TextLine& line = lines[i];
        const TextLines between = lines.subspan(after_last_row, i - after_last_row);
        if (!line.is_row && !(line.wavelength && between.empty() && !blocks.empty())) continue;
        if (blocks.empty() || !continues(blocks.back(), line, between, file)) {
            blocks.push_back({headings_above(between, line)});
            // A first row with a bad value must not pass for prose.
            const double above = between.empty() ? 0 : between.back().wavelength.value_or(0);
            if (std::abs(above - *line.wavelength) < 0.05 * *line.wavelength)
                blocks.back().rows.push_back(&between.back());
        }
        blocks.back().rows.push_back(&line);
        after_last_row = i + 1;
    }
    std::erase_if(blocks, [](const Block& block) { return block.rows.size() < 2; });
    return blocks;
}

const Block& longest_of(const std::vector<Block>& blocks) {
    return *std::ranges::max_element(blocks, {}, [](const Block& b) { return b.rows.size(); });
}

/// Some meters write the same spectrum twice, coarse and fine.
void drop_coarse_copies(std::vector<Block>& blocks) {
    const std::size_t most_rows = longest_of(blocks).rows.size();
    const std::string heading = longest_of(blocks).heading(1);
    std::erase_if(blocks, [&](const Block& block) {
        return 2 * block.rows.size() <= most_rows + 1 && block.heading(1) == heading;
    });
}

/// As when "1,024" follows "980".
bool may_be_thousands(const Series& series, std::string_view cell, double value) {
    if (series.readings.empty() || value < 1 || cell.size() < 5) return false;
    const double before = series.readings.back().value;
    return cell.find_first_of(".,") == cell.size() - 4 && before == std::floor(before) &&
           before > 100 * value;
}

void add_reading(Series& series, std::string_view wavelength_cell, std::string_view cell,
                 std::uint32_t line) {
    if (is_missing(cell)) return;
    const auto wavelength = wavelength_in(wavelength_cell), value = number_in(cell);
    const bool are_numbers = wavelength && value;
    if (are_numbers && !may_be_thousands(series, cell, *value))
        return series.readings.push_back({*wavelength, *value, line});
    if (series.bad_line != 0) return;
    series.bad_line = line;
    series.problem =
        are_numbers ? quoted_word(cell) + " may be thousands; save numbers without grouping"
                    : "expected a number, found " + quoted_word(value ? wavelength_cell : cell);
}

/// For each column, the one with its wavelengths: the nearest so headed on its left, or else the
/// first so headed, or else the first.
std::vector<std::size_t> wavelength_columns(const Block& block, std::size_t width) {
    std::vector<std::size_t> columns(width);
    bool found = false;
    for (std::size_t i = 0; i < width; ++i) {
        if (!names_wavelengths(block.heading(i))) {
            columns[i] = i > 0 ? columns[i - 1] : 0;
            continue;
        }
        std::fill(columns.begin() + (found ? i : 0), columns.begin() + i + 1, i);
        found = true;
    }
    return columns;
}

/// `columns_before` counts the columns of values in earlier blocks.
std::vector<Series> series_down(const Block& block, std::size_t columns_before,
                                const SourceLocation& file) {
    const std::size_t width =
        block.headings.empty() ? std::max(block.rows[0]->cells.size(), block.rows[1]->cells.size())
                               : block.headings.front().cells.size();
    const std::vector<std::size_t> axes = wavelength_columns(block, width);
    std::vector<Series> columns;
    for (std::size_t i = 0; i < width; ++i) {
        columns.push_back({{}, block.heading(axes[i]), block.heading(i), columns_before + i + 1});
        if (!block.headings.empty()) columns[i].names.emplace_back(block.headings.front().cells[i]);
    }
    for (const TextLine* row : block.rows) {
        if (row->cells.size() > width && is_number(row->cells[width])) {
            throw InputError(at_line(file, row->number),
                             fmt::format("this row has more than {} columns", width));
        }
        for (std::size_t i = 0; i < std::min(width, row->cells.size()); ++i) {
            if (axes[i] == i || axes[i] >= row->cells.size()) continue;
            add_reading(columns[i], row->cells[axes[i]], row->cells[i], row->number);
        }
    }
    return columns;
}

/// A line that lists wavelengths, and the cells that hold them.
struct WavelengthRow {
    std::size_t line = 0, first = 0, count = 0;
};

std::optional<WavelengthRow> wavelength_row_in(TextLines lines) {
    constexpr std::size_t fewest = 8;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        WavelengthRow run{i};
        double last = 0;
        for (std::size_t cell = 0; cell < lines[i].cells.size(); ++cell) {
            const double nm = wavelength_in(lines[i].cells[cell]).value_or(0);
            if (nm > last && nm >= model::shortest_wavelength_nm / 2) {
                ++run.count;
                last = nm;
            } else if (run.count < fewest) {
                run = {i, cell + 1};
                last = 0;
            } else {
                break;
            }
        }
        if (run.count >= fewest) return run;
    }
    return std::nullopt;
}

std::vector<Series> series_across(TextLines lines, const WavelengthRow& axis,
                                  const SourceLocation& file) {
    const Cells& wavelengths = lines[axis.line].cells;
    std::vector<Series> rows;
    for (const TextLine& line : lines.subspan(axis.line + 1)) {
        if (line.is_comment || std::ranges::count_if(line.cells, is_number) < 2) continue;
        if (line.cells.size() < axis.first + axis.count || line.cells.size() > wavelengths.size()) {
            throw InputError(at_line(file, line.number),
                             fmt::format("this row has {} columns, but the headings have {}",
                                         line.cells.size(), wavelengths.size()));
        }
        Series& row = rows.emplace_back(Series{.position = rows.size() + 1});
        for (std::size_t i = 0; i < axis.first; ++i) {
            if (i == 0 || !is_number(line.cells[i])) row.names.emplace_back(line.cells[i]);
        }
        if (!row.names.empty()) row.heading = row.names.back();
        for (std::size_t i = axis.first; i < axis.first + axis.count; ++i) {
            add_reading(row, wavelengths[i], line.cells[i], line.number);
        }
    }
    return rows;
}

/// Rising counts can pass for a row of wavelengths, and sample numbers for a column of them.
bool runs_across(TextLines lines, const WavelengthRow& axis) {
    const auto rows = std::ranges::count_if(lines, &TextLine::is_row);
    return !is_number(lines[axis.line].cells[axis.first]) || std::cmp_greater(axis.count, rows);
}

std::vector<std::string> notes_before(TextLines lines, const TextLine& end) {
    std::vector<std::string> notes;
    for (const TextLine& line : lines.first(&end - lines.data())) notes.emplace_back(line.text);
    return notes;
}

}  // namespace

Contents read_text_table(std::string_view text, const SourceLocation& file) {
    const std::vector<TextLine> lines = parse_lines(text);
    if (const auto axis = wavelength_row_in(lines); axis && runs_across(lines, *axis)) {
        return {"text, a spectrum to a row", notes_before(lines, lines[axis->line]),
                series_across(lines, *axis, file)};
    }
    Contents contents{"text"};
    std::vector<Block> blocks = blocks_in(lines, file);
    if (blocks.empty()) return contents;
    const Block& first = blocks.front();
    contents.notes =
        notes_before(lines, first.headings.empty() ? *first.rows.front() : first.headings.front());
    drop_coarse_copies(blocks);
    std::size_t columns_before = 0;
    for (const Block& block : blocks) {
        std::vector<Series> columns = series_down(block, columns_before, file);
        columns_before += columns.size() - 1;
        std::ranges::move(columns, std::back_inserter(contents.series));
    }
    return contents;
}

}  // namespace balmer::import::spectra
