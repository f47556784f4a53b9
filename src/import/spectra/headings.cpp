#include "headings.hpp"

#include <algorithm>

#include "balmer/support/words.hpp"

namespace balmer::import::spectra {
namespace {

/// Text to be searched without regard to case.
class Wording {
public:
    using Parts = std::initializer_list<std::string_view>;

    explicit Wording(std::string_view text) : text_(lower_case(text)) {}

    bool has(Parts parts) const {
        return std::ranges::any_of(parts, [&](auto part) { return text_.contains(part); });
    }

    /// Between characters that are not ASCII letters.
    bool has_word(Parts words) const {
        const auto is_letter = [&](std::size_t at) {
            return at < text_.size() && text_[at] >= 'a' && text_[at] <= 'z';
        };
        for (const std::string_view word : words) {
            for (auto at = text_.find(word); at != text_.npos; at = text_.find(word, at + 1)) {
                if (!is_letter(at - 1) && !is_letter(at + word.size())) return true;
            }
        }
        return false;
    }

    bool has_photons() const {
        return has_word({"photon", "photons", "quanta", "qntm", "mol"}) ||
               has({"umol", "micromol"});
    }
    bool has_ratio() const { return has({"reflect", "transmi", "absorbance", "albedo"}); }

private:
    std::string text_;
};

std::optional<SpectrumUnit> unit_in(const Wording& words) {
    if (words.has_photons()) return SpectrumUnit::photons;
    if (words.has({"%", "percent"})) return SpectrumUnit::percent;
    if (words.has({"absorbance", "optical density"})) return SpectrumUnit::absorbance;
    if (words.has({"w/", "w m", "w_m", "w.m", "watt", "energy"})) return SpectrumUnit::plain;
    return std::nullopt;
}

/// Meters also list figures such as "PPFD [umol/m2/s]" and "Purity [%]", which do not.
bool describes_values(const Wording& note) {
    return note.has_word({"unit", "units", "qntm"}) || note.has({"/nm", "nm-1", "nm^-1", "nm⁻¹"});
}

}  // namespace

bool names_wavelengths(std::string_view heading) {
    const std::string text = lower_case(heading);
    for (const char* start :
         {"wave", "lambda", "λ", "wellenl", "longueur", "longitud", "波长", "波長"}) {
        if (text.starts_with(start)) return true;
    }
    return text == "nm" || text == "[nm]" || text == "(nm)" ||
           Wording(text).has_word({"wl", "wvl"});
}

bool names_other_axis(std::string_view heading) {
    const Wording words(heading);
    return words.has({"wavenumber", "wave number", "cm-1", "cm^-1", "cm⁻¹", "1/cm"}) ||
           words.has_word({"ev", "thz", "pixel"});
}

bool names_raw_figures(std::string_view heading) {
    return Wording(heading).has_word({"counts", "pixel"});
}

std::optional<double> stated_nm_per_unit(std::string_view wavelength_heading) {
    const Wording words(wavelength_heading);
    if (words.has_word({"nm"}) || words.has({"nanomet"})) return 1;
    // The micro sign in UTF-8 ends as it does in Latin-1.
    if (words.has_word({"um"}) || words.has({"\xB5m", "μm", "micro"})) return 1000;
    if (words.has({"angstr", "Å"})) return 0.1;
    return std::nullopt;
}

std::optional<SpectrumUnit> stated_unit(std::string_view heading,
                                        std::span<const std::string> notes) {
    if (const auto unit = unit_in(Wording(heading))) return unit;
    bool in_doubt = false;
    for (const std::string& line : notes) {
        const Wording note(line);
        if (const auto unit = unit_in(note); unit && describes_values(note)) return unit;
        in_doubt |= note.has_photons() && !note.has({"pfd", "ppf"}) && !note.has_word({"par"});
    }
    return in_doubt ? std::nullopt : std::optional(SpectrumUnit::plain);
}

SpectrumUse stated_use(std::string_view heading, std::span<const std::string> notes) {
    if (heading == "n") return SpectrumUse::index;
    if (heading == "k") return SpectrumUse::extinction;
    const auto states_ratio = [](const std::string& line) {
        const Wording note(line);
        return describes_values(note) && note.has_ratio();
    };
    const bool ratio = Wording(heading).has_ratio() || std::ranges::any_of(notes, states_ratio);
    return ratio ? SpectrumUse::ratio : SpectrumUse::light;
}

}  // namespace balmer::import::spectra
