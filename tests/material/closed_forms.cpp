// Particular materials against the formulas of optics.

#include <complex>

#include "probe.hpp"

namespace balmer::test {
namespace {

using Complex = std::complex<double>;

struct Polarised {
    double s = 0, p = 0;
    double mean() const { return (s + p) / 2; }
};

Polarised exact_fresnel(double cosine, Complex eta) {
    const Complex refracted = std::sqrt(1.0 - (1 - square(cosine)) / square(eta));
    return {std::norm((cosine - eta * refracted) / (cosine + eta * refracted)),
            std::norm((eta * cosine - refracted) / (eta * cosine + refracted))};
}

Spectrum exact_reflectance(double cosine, const Spectrum& eta, const Spectrum& k = 0) {
    Spectrum::Lanes lanes;
    for (int i = 0; i < wavelength_count; ++i) {
        lanes[i] = static_cast<float>(exact_fresnel(cosine, {eta[i], k[i]}).mean());
    }
    return Spectrum(lanes);
}

/// The mean weight of the sharp samples that go in the mirror direction.
Spectrum mirrored_share(const Probe& probe) {
    constexpr int steps = 4096;
    const Vec3f wo = probe.view.wo;
    Spectrum total = 0;
    for (int hero = 0; hero < wavelength_count; ++hero) {
        Spectrum own = 0;
        for (int i = 0; i < steps; ++i) {
            const auto sample = probe.sample({{0.3F, 0.6F}, (i + 0.5F) / steps}, hero);
            if (sample && sample->is_sharp() && sample->wi == Vec3f{-wo.x, -wo.y, wo.z}) {
                own += sample->weight;
            }
        }
        total += own / steps;
    }
    return total / wavelength_count;
}

/// Of shares, so absolute.
double gap(const Spectrum& a, const Spectrum& b) { return mismatch(a, b, 1); }

/// Of a film between two half spaces, by Abelès's characteristic matrix.
Spectrum matrix_reflectance(double cosine, double near, double film, double thickness_nm,
                            Complex far) {
    const double sideways = square(near) * (1 - square(cosine));
    const auto upright = [&](Complex n) { return std::sqrt(n * n - sideways); };
    const Complex i{0, 1};
    Spectrum::Lanes lanes{};
    for (int lane = 0; lane < wavelength_count; ++lane) {
        const Complex phase =
            2 * std::numbers::pi * thickness_nm / ramp(400, 700)[lane] * upright(film);
        for (const bool is_s : {true, false}) {
            const auto admittance = [&](Complex n) {
                return is_s ? upright(n) : n * n / upright(n);
            };
            const Complex electric =
                std::cos(phase) - i * std::sin(phase) * admittance(far) / admittance(film);
            const Complex magnetic =
                std::cos(phase) * admittance(far) - i * std::sin(phase) * admittance(film);
            const Complex incident = admittance(near) * electric;
            lanes[lane] +=
                static_cast<float>(std::norm((incident - magnetic) / (incident + magnetic)) / 2);
        }
    }
    return Spectrum(lanes);
}

SheetBsdf sheet_at(const Sheet& sheet, const Palette& palette, double degrees) {
    const Wavelengths wavelengths{.nm = ramp(400, 700), .hero_odds = 1.0F / wavelength_count};
    return {sheet,
            {{palette, wavelengths}, direction_of(static_cast<float>(std::cos(radians(degrees))))}};
}

constexpr std::array incidence_cosines{1.0F, 0.9F, 0.7F, 0.4F, 0.1F, 0.01F};

}  // namespace

TEST_CASE("diffuse follows Lambert's law, and a mirror reflects its colour at every angle") {
    Swatches swatches;
    const Spectrum colour = ramp(0.1F, 0.9F);
    const TextureId id = swatches.texture(colour);
    for (const float cosine : incidence_cosines) {
        const View view{direction_of(cosine)};
        const BsdfValue at =
            Probe{Diffuse{id}, swatches.palette(), view}.evaluate(direction_of(0.25F, 2));
        CHECK(gap(at.value, colour * 0.25F / pi) < 1e-6);
        CHECK(gap(mirrored_share({Mirror{id}, swatches.palette(), view}), colour) < 1e-4);
    }
}

TEST_CASE("smooth metal, glass and coats reflect by Fresnel's equations") {
    Swatches swatches;
    const Spectrum eta = ramp(0.05F, 3);
    const Spectrum k = ramp(9, 0);
    const Spectrum ior = ramp(1.3F, 2.4F);
    const Conductor metal{{swatches.texture(eta), swatches.texture(k)}};
    const Glass glass{swatches.dispersive(ior)};
    const CoatedDiffuse coated{swatches.texture(0.5F), {}, 1.6F};
    for (const float cosine : incidence_cosines) {
        CAPTURE(cosine);
        const auto share = [&](const Reflective& material, bool from_front) {
            return mirrored_share(
                {material, swatches.palette(), {direction_of(cosine), from_front}});
        };
        CHECK(gap(share(metal, true), exact_reflectance(cosine, eta, k)) < 1e-4);
        CHECK(gap(share(glass, true), exact_reflectance(cosine, ior)) < 3e-4);
        CHECK(gap(share(glass, false), exact_reflectance(cosine, 1.0F / ior)) < 3e-4);
        CHECK(gap(share(coated, true), exact_reflectance(cosine, 1.6F)) < 3e-4);
    }
}

TEST_CASE("a metal given by its colour has that colour square on") {
    Swatches swatches;
    const Conductor metal{{swatches.texture(ramp(0, 1))}};
    CHECK(gap(mirrored_share({metal, swatches.palette(), {{0, 0, 1}}}), ramp(0, 1)) < 1e-4);
}

TEST_CASE("at Brewster's angle only the s half of the light is reflected") {
    const float n = 1.5F;
    const Probe probe{Glass{{n}}, {}, {direction_of(std::cos(std::atan(n)))}};
    CHECK(gap(mirrored_share(probe), square((n * n - 1) / (n * n + 1)) / 2) < 2e-4);
}

TEST_CASE("reflection is total beyond the critical angle, and not before it") {
    const float critical = std::asin(1 / 1.5F);
    const auto reflected = [](float angle) {
        return mirrored_share({Glass{{1.5F}}, {}, {direction_of(std::cos(angle)), false}});
    };
    CHECK(gap(reflected(critical + 1e-4F), 1) < 1e-6);
    CHECK(highest(reflected(critical - 1e-4F)) < 0.95);
}

TEST_CASE("each wavelength refracts to Snell's angle as hero, and goes on alone") {
    Swatches swatches;
    const Spectrum ior = ramp(1.9F, 1.4F);
    const Glass glass{swatches.dispersive(ior)};
    for (const bool from_front : {true, false}) {
        const Vec3f wo = direction_of(from_front ? 0.4F : 0.9F);
        const Probe probe{glass, swatches.palette(), {wo, from_front}};
        for (int hero = 0; hero < wavelength_count; ++hero) {
            const float eta = from_front ? ior[hero] : 1 / ior[hero];
            const BsdfSample sample = *probe.sample({{}, 0.99F}, hero);
            const Vec3f sideways = Vec3f{wo.x, wo.y, 0} / -eta;
            const Vec3f expected = sideways - Vec3f{0, 0, std::sqrt(1 - length_squared(sideways))};
            CHECK(length(sample.wi - expected) < 1e-6);
            CHECK(mismatch(sample.weight, Spectrum::only(hero, wavelength_count / square(eta))) <
                  1e-5);
        }
    }
}

TEST_CASE("glass that does not disperse keeps every wavelength") {
    const auto sample = Probe{Glass{{1.5F}}, {}, {direction_of(0.7F)}}.sample({{}, 0.99F}, 3);
    CHECK(mismatch(sample->weight, 1 / 2.25F) < 1e-6);
}

TEST_CASE("rough metal is Cook and Torrance's model with anisotropic GGX") {
    Swatches swatches;
    const Vec2f alpha{0.15F, 0.45F};
    const Conductor metal{{swatches.texture(0.4F), swatches.texture(3)},
                          {.alpha = alpha, .conserves_energy = false}};
    // Written in angles, unlike the code under test.
    const auto tan_squared = [](Vec3f w) { return 1 / square(w.z) - 1; };
    const auto by_azimuth = [](Vec3f w, float along_x, float along_y) {
        return mix(along_x, along_y, square(std::sin(std::atan2(w.y, w.x))));
    };
    const auto lambda = [&](Vec3f w) {
        const float projected = by_azimuth(w, square(alpha.x), square(alpha.y));
        return (std::sqrt(1 + projected * tan_squared(w)) - 1) / 2;
    };
    for (const float cosine : {0.95F, 0.5F, 0.1F}) {
        const Vec3f wo = direction_of(cosine);
        const Vec3f wi = direction_of(0.6F, 3.5F);
        const Vec3f h = normalize(wo + wi);
        const float slope =
            tan_squared(h) * by_azimuth(h, 1 / square(alpha.x), 1 / square(alpha.y));
        const float facets = 1 / (pi * alpha.x * alpha.y * square(square(h.z) * (1 + slope)));
        const Spectrum expected = exact_reflectance(dot(wo, h), 0.4F, 3) * facets /
                                  (4 * wo.z * (1 + lambda(wo) + lambda(wi)));
        CHECK(mismatch(Probe{metal, swatches.palette(), {wo}}.evaluate(wi).value, expected) < 1e-4);
    }
}

TEST_CASE("under a smooth coat, the base's bounces sum to Saunderson's formula") {
    Swatches swatches;
    const Spectrum base = ramp(0.05F, 1);
    const CoatedDiffuse coated{swatches.texture(base), {}, 1.5F};
    // The mean reflectance, from inside, of diffuse light on an index of 1.5.
    constexpr int steps = 10000;
    double internal = 0;
    for (int i = 0; i < steps; ++i) {
        internal += exact_fresnel(std::sqrt((i + 0.5) / steps), 1 / 1.5).mean() / steps;
    }
    const Spectrum passed =
        (1.0F - exact_reflectance(0.8, 1.5F)) * (1.0F - exact_reflectance(0.3, 1.5F));
    const Spectrum expected =
        passed * base / (1.0F - base * static_cast<float>(internal)) * (0.3F / (pi * 2.25F));
    const Probe probe{coated, swatches.palette(), {direction_of(0.8F)}};
    CHECK(mismatch(probe.evaluate(direction_of(0.3F)).value, expected) < 3e-3);
}

TEST_CASE("a film's spectrum is that of the transfer matrix: free, and on glass, metal and paint") {
    for (const Vec2f layer : {Vec2f{380, 1.33F}, Vec2f{90, 2.4F}, Vec2f{1500, 1.1F}}) {
        const float film_nm = layer.x;
        const float film_ior = layer.y;
        Swatches swatches;
        const ThinFilm film{swatches.texture(film_nm), swatches.texture(film_ior)};
        const Conductor metal{{swatches.texture(2.5F), swatches.texture(3.3F)}, {}, film};
        const CoatedDiffuse paint{swatches.texture(0.5F), {}, 1.6F, 0, 0, film};
        const Glass glass{{1.7F}, {}, film};
        for (const float cosine : {1.0F, 0.85F, 0.5F, 0.1F}) {
            const auto error = [&](const Reflective& material, bool from_front, double near,
                                   Complex far) {
                return gap(mirrored_share(
                               {material, swatches.palette(), {direction_of(cosine), from_front}}),
                           matrix_reflectance(cosine, near, film_ior, film_nm, far));
            };
            INFO(film_nm, " nm at a cosine of ", cosine);
            CHECK(error(Sheet{film}, true, 1, 1) < 5e-4);
            CHECK(error(metal, true, 1, {2.5, 3.3}) < 5e-4);
            CHECK(error(paint, true, 1, 1.6) < 5e-4);
            CHECK(error(glass, true, 1, 1.7) < 5e-4);
            CHECK(error(glass, false, 1.7, 1) < 5e-4);
        }
    }
}

TEST_CASE("light tunnels through a film that it meets beyond the critical angle") {
    const FilmLayer gap_of_air(150, 1, 1.5F, ramp(400, 700));
    const Spectrum expected = matrix_reflectance(0.6, 1.5, 1, 150, 1.5);
    CHECK(highest(expected) < 0.9);
    CHECK(gap(gap_of_air.reflectance(0.6F, 1), expected) < 1e-5);
}

TEST_CASE("a clear pane passes what a slab does with s and p kept apart") {
    Swatches swatches;
    const Sheet pane{{.ior = swatches.texture(1.52F)}};
    // The exact figures for the glass of CIE 171's test 5.5.
    for (const Vec2f point : {Vec2f{0, 0.9183F}, Vec2f{30, 0.9160F}, Vec2f{45, 0.9025F},
                              Vec2f{60, 0.8435F}, Vec2f{70, 0.7247F}, Vec2f{80, 0.4560F}}) {
        const SheetBsdf bsdf = sheet_at(pane, swatches.palette(), point.x);
        CHECK(gap(bsdf.undeflected(), point.y) < 6e-5);
        CHECK(bsdf.sample({{}, 0.99F})->is_undeflected);
    }
}

TEST_CASE("a tinted pane has its data sheet's figure square on, and a longer path aslant") {
    Swatches swatches;
    const Spectrum rated = ramp(0, 0.9F);
    const Sheet pane{{.ior = swatches.texture(1.5F)}, swatches.texture(rated)};
    // Glass that passes half the light in one crossing.
    const auto slab = [](double face, double crossing) {
        return static_cast<float>(square(1 - face) * crossing / (1 - square(face * crossing)));
    };
    const Sheet grey{pane.body, swatches.texture(slab(0.04, 0.5))};
    CHECK(gap(sheet_at(pane, swatches.palette(), 0).undeflected(), rated) < 1e-5);
    const Polarised faces = exact_fresnel(0.5, 1.5);
    const double crossing = std::pow(0.5, 1 / std::sqrt(1 - 0.75 / 2.25));
    CHECK(gap(sheet_at(grey, swatches.palette(), 60).undeflected(),
              (slab(faces.s, crossing) + slab(faces.p, crossing)) / 2) < 1e-5);
}

TEST_CASE("a smooth coat on a smooth metal sums every bounce between them") {
    Swatches swatches;
    const CoatedConductor coated{{swatches.texture(0.6F), swatches.texture(2)}, {}, {}, 1.5F, 0.1F};
    for (const float cosine : incidence_cosines) {
        const double under = std::sqrt(1 - (1 - square(cosine)) / 2.25);
        const double coat = exact_fresnel(cosine, 1.5).mean();
        const double metal =
            exact_fresnel(under, Complex{0.6, 2} / 1.5).mean() * std::exp(-0.2 / under);
        CHECK(gap(mirrored_share({coated, swatches.palette(), {direction_of(cosine)}}),
                  coat + square(1 - coat) * metal / (1 - coat * metal)) < 1e-4);
    }
}

TEST_CASE("a Blinn-Phong highlight reflects its specular colour square on") {
    Swatches swatches;
    for (const float exponent : {0.0F, 5.0F, 300.0F}) {
        const GlossyDiffuse gloss{swatches.texture(0), {}, swatches.texture(0.6F), exponent};
        const Probe probe{gloss, swatches.palette(), {{0, 0, 1}}};
        constexpr int steps = 20000;
        double albedo = 0;
        for (int i = 0; i < steps; ++i) {
            albedo += probe.evaluate(direction_of((i + 0.5F) / steps)).value[0] * 2 * pi / steps;
        }
        CHECK(albedo == doctest::Approx(0.6).epsilon(1e-3));
    }
}

}  // namespace balmer::test
