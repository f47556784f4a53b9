#pragma once

#include <algorithm>
#include <cmath>

namespace balmer {

/// A smooth spectrum between 0 and `scale`: the sigmoid of a parabola (Jakob and Hanika 2019, "A
/// Low-Dimensional Function Space for Efficient Spectral Upsampling"). The parabola's argument runs
/// from -1 at 360 nm to 1 at 830 nm, and stays there beyond them. With no coefficients the spectrum
/// is flat, at half of `scale`.
struct Sigmoid {
    float quadratic = 0, linear = 0, constant = 0;
    float scale = 2;

    bool is_flat() const { return quadratic == 0 && linear == 0 && constant == 0; }

    /// `Value` is a number or a `Spectrum`.
    template <class Value>
    Value operator()(const Value& wavelength_nm) const {
        using std::max, std::min, std::sqrt;
        const Value t = min(max((wavelength_nm - 595.0F) * (1 / 235.0F), Value(-1)), Value(1));
        const Value x = (t * quadratic + linear) * t + constant;
        return (x / sqrt(x * x + 1.0F) + 1.0F) * (0.5F * scale);
    }

    friend bool operator==(const Sigmoid&, const Sigmoid&) = default;
};

}  // namespace balmer
