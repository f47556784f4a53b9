#pragma once

#include <optional>

#include "balmer/texture/texture.hpp"

namespace balmer {

/// A clear film at one point, thin enough for the light from its two faces to interfere.
class FilmLayer {
public:
    /// `near_ior` is the index on the side that the light comes from.
    FilmLayer(float thickness_nm, const Spectrum& ior, const Spectrum& near_ior,
              const Spectrum& wavelength_nm)
        : permittivity_(square(ior / near_ior)),
          round_trip_(near_ior * (4 * pi * thickness_nm) / wavelength_nm) {}

    /// Of unpolarised light, on a base whose index over the near one is eta + ik: Airy's sum of the
    /// amplitudes, for s and p apart. What is not reflected enters the base.
    [[gnu::noinline]] Spectrum reflectance(const Spectrum& cosine, const Spectrum& eta,
                                           const Spectrum& k = 0.0F) const {
        // Each layer's index times the cosine in it, which is imaginary past a critical angle.
        const Spectrum cos2 = square(cosine);
        const Spectrum film_squared = permittivity_ - 1.0F + cos2;
        // At the film's own critical angle the sum would be 0 / 0.
        const Complex film =
            root({if_positive(square(film_squared) - 1e-10F, film_squared, 1e-5F)});
        const Complex base_permittivity{square(eta) - square(k), eta * k * 2.0F};
        const Complex base =
            root({base_permittivity.real - 1.0F + cos2, base_permittivity.imaginary});

        const Spectrum phase = round_trip_ * film.real;
        const Spectrum decay = exp(-round_trip_ * film.imaginary);
        const Complex delay{cos(phase) * decay, sin(phase) * decay};
        const Complex permittivity{permittivity_};
        const Spectrum s = airy({cosine}, film, film, base, delay);
        const Spectrum p = airy({cosine * permittivity_}, film, film * base_permittivity,
                                base * permittivity, delay);
        return (s + p) * 0.5F;
    }

private:
    struct Complex {
        Spectrum real, imaginary = 0.0F;

        Complex operator+(const Complex& b) const {
            return {real + b.real, imaginary + b.imaginary};
        }
        Complex operator-(const Complex& b) const {
            return {real - b.real, imaginary - b.imaginary};
        }
        Complex operator*(const Complex& b) const {
            return {real * b.real - imaginary * b.imaginary,
                    real * b.imaginary + imaginary * b.real};
        }
        Spectrum norm() const { return square(real) + square(imaginary); }
    };

    /// The root that decays as it goes in.
    static Complex root(const Complex& z) {
        const Spectrum modulus = sqrt(z.norm());
        return {safe_sqrt((modulus + z.real) * 0.5F), safe_sqrt((modulus - z.real) * 0.5F)};
    }

    /// |(r + r' delay) / (1 + r r' delay)|², where r = (a - b) / (a + b) at the film's near face
    /// and r' = (c - d) / (c + d) at its far one.
    static Spectrum airy(const Complex& a, const Complex& b, const Complex& c, const Complex& d,
                         const Complex& delay) {
        const Complex echo = (c - d) * delay;
        const Spectrum above = ((a - b) * (c + d) + (a + b) * echo).norm();
        const Spectrum below = ((a + b) * (c + d) + (a - b) * echo).norm();
        return if_positive(below - above, above / below, 1.0F);
    }

    /// The square of the film's index over the near one.
    Spectrum permittivity_;
    /// The phase of a wave that goes as far as down and up again, in the near side's index.
    Spectrum round_trip_;
};

/// A film on a surface, if it has a thickness.
struct ThinFilm {
    static constexpr float thickest_nm = 1e5F;
    TextureId thickness_nm, ior;

    std::optional<FilmLayer> at(const TextureReader& textures,
                                const Spectrum& near_ior = 1.0F) const {
        if (!thickness_nm) return std::nullopt;
        return read(textures, near_ior);
    }

    [[gnu::noinline]] FilmLayer read(const TextureReader& textures,
                                     const Spectrum& near_ior) const {
        return {std::clamp(textures.number(thickness_nm), 0.0F, thickest_nm), textures(ior),
                near_ior, textures.wavelengths.nm};
    }
};

}  // namespace balmer
