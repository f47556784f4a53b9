#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

#if defined(__CUDACC__) || defined(BALMER_PLAIN_SPECTRUM)

namespace balmer::simd {
using Pack = float;
inline constexpr std::size_t pack_width = 1;
using std::cos, std::exp, std::log, std::max, std::min, std::sin, std::sqrt;
inline Pack select(bool condition, Pack a, Pack b) { return condition ? a : b; }
inline float sum(Pack a) { return a; }
}  // namespace balmer::simd

#else

#include <xsimd/xsimd.hpp>

namespace balmer::simd {
#if XSIMD_WITH_AVX512BW
// Floats need nothing of BW, and Debian 12's xsimd for it does not compile without optimisation.
using Pack = xsimd::batch<float, xsimd::avx512dq>;
#else
using Pack = xsimd::batch<float>;
#endif
inline constexpr std::size_t pack_width = Pack::size;
using xsimd::cos, xsimd::exp, xsimd::log, xsimd::max, xsimd::min, xsimd::select, xsimd::sin,
    xsimd::sqrt;
#if XSIMD_VERSION_MAJOR < 9
inline float sum(Pack a) { return xsimd::hadd(a); }
#else
inline float sum(Pack a) { return xsimd::reduce_add(a); }
#endif
}  // namespace balmer::simd

#endif

// An operation is one or two instructions, so a call would cost more than the work.
#define BALMER_LANES [[gnu::always_inline]] inline

namespace balmer {

inline constexpr int wavelength_count = 16;

/// A value at each of a path's wavelengths, one to a SIMD lane.
class Spectrum {
public:
    using Lanes = std::array<float, wavelength_count>;

    Spectrum() = default;
    /// Implicit, so that formulas mix numbers and spectra freely.
    BALMER_LANES Spectrum(float value) {
        for (simd::Pack& pack : packs_) pack = simd::Pack(value);
    }
    BALMER_LANES explicit Spectrum(const Lanes& lanes) {
        std::memcpy(static_cast<void*>(&packs_), &lanes, sizeof lanes);
    }

    /// `value` in one lane, and zero in the others.
    static Spectrum only(int lane, float value) {
        const Spectrum index(Lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15});
        const Spectrum distance = index - static_cast<float>(lane);
        return if_positive(distance * distance, 0.0F, value);
    }

    /// One in this lane and those after it, and zero before.
    BALMER_LANES static Spectrum from(std::size_t lane) {
        static constexpr std::array<float, std::size_t{2} * wavelength_count> step{
            0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
            1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
        Spectrum result;
        std::memcpy(static_cast<void*>(&result.packs_), &step[wavelength_count - lane],
                    sizeof(Lanes));
        return result;
    }

    BALMER_LANES Lanes lanes() const {
        Lanes values;
        std::memcpy(&values, &packs_, sizeof values);
        return values;
    }

    BALMER_LANES float operator[](int lane) const { return lanes()[lane]; }

    BALMER_LANES friend Spectrum operator+(const Spectrum& a, const Spectrum& b) {
        return each([](Pack x, Pack y) { return x + y; }, a, b);
    }
    BALMER_LANES friend Spectrum operator-(const Spectrum& a, const Spectrum& b) {
        return each([](Pack x, Pack y) { return x - y; }, a, b);
    }
    BALMER_LANES friend Spectrum operator*(const Spectrum& a, const Spectrum& b) {
        return each([](Pack x, Pack y) { return x * y; }, a, b);
    }
    BALMER_LANES friend Spectrum operator/(const Spectrum& a, const Spectrum& b) {
        return each([](Pack x, Pack y) { return x / y; }, a, b);
    }
    BALMER_LANES friend Spectrum operator/(const Spectrum& a, float b) { return a * (1 / b); }
    BALMER_LANES Spectrum operator-() const { return 0.0F - *this; }
    BALMER_LANES Spectrum& operator+=(const Spectrum& b) { return *this = *this + b; }
    BALMER_LANES Spectrum& operator*=(const Spectrum& b) { return *this = *this * b; }

    BALMER_LANES friend Spectrum min(const Spectrum& a, const Spectrum& b) {
        return each([](Pack x, Pack y) { return simd::min(x, y); }, a, b);
    }
    BALMER_LANES friend Spectrum max(const Spectrum& a, const Spectrum& b) {
        return each([](Pack x, Pack y) { return simd::max(x, y); }, a, b);
    }
    BALMER_LANES friend Spectrum sqrt(const Spectrum& a) {
        return each([](Pack x) { return simd::sqrt(x); }, a);
    }
    friend Spectrum exp(const Spectrum& a) {
        return each([](Pack x) { return simd::exp(x); }, a);
    }
    friend Spectrum log(const Spectrum& a) {
        return each([](Pack x) { return simd::log(x); }, a);
    }
    friend Spectrum cos(const Spectrum& a) {
        return each([](Pack x) { return simd::cos(x); }, a);
    }
    friend Spectrum sin(const Spectrum& a) {
        return each([](Pack x) { return simd::sin(x); }, a);
    }

    /// `a` in the lanes where `test` is above zero, and `b` elsewhere, NaN included.
    BALMER_LANES friend Spectrum if_positive(const Spectrum& test, const Spectrum& a,
                                             const Spectrum& b) {
        return each([](Pack t, Pack x, Pack y) { return simd::select(t > Pack(0.0F), x, y); }, test,
                    a, b);
    }

    BALMER_LANES friend float sum(const Spectrum& a) {
        Pack total = a.packs_[0];
        for (std::size_t i = 1; i < pack_count; ++i) total += a.packs_[i];
        return simd::sum(total);
    }
    friend float max_lane(const Spectrum& a) {
        Pack highest = a.packs_[0];
        for (std::size_t i = 1; i < pack_count; ++i) highest = simd::max(highest, a.packs_[i]);
        std::array<float, pack_width> lanes;
        std::memcpy(&lanes, &highest, sizeof lanes);
        return *std::max_element(lanes.begin(), lanes.end());
    }
    BALMER_LANES friend float mean(const Spectrum& a) { return sum(a) / wavelength_count; }
    BALMER_LANES friend float dot(const Spectrum& a, const Spectrum& b) { return sum(a * b); }

private:
    using Pack = simd::Pack;
    static constexpr std::size_t pack_width = simd::pack_width;
    static constexpr std::size_t pack_count = wavelength_count / pack_width;

    template <class Operation, class... Spectra>
    BALMER_LANES static Spectrum each(Operation operation, const Spectra&... spectra) {
        Spectrum result;
        for (std::size_t i = 0; i < pack_count; ++i) {
            result.packs_[i] = operation(spectra.packs_[i]...);
        }
        return result;
    }

    /// Mutable for the reason that `KeepInRegisters` gives.
    mutable std::array<Pack, pack_count> packs_;
};

BALMER_LANES Spectrum safe_sqrt(const Spectrum& a) { return sqrt(max(a, 0.0F)); }
BALMER_LANES Spectrum clamp_to_unit(const Spectrum& a) { return min(max(a, 0.0F), 1.0F); }

}  // namespace balmer

#undef BALMER_LANES

// Installed beside this header, it refuses a spectrum that is laid out unlike the library's.
#if __has_include("installed_layout.hpp")
#include "installed_layout.hpp"
#endif
