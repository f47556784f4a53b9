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
    const Conductor metal{swatches.texture(eta), swatches.texture(k)};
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
    const Conductor metal{swatches.texture(ramp(0, 1))};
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
            const BsdfSample sample = probe.sample({{}, 0.99F}, hero).value_or(BsdfSample{});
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
    CHECK(mismatch(sample.value_or(BsdfSample{}).weight, 1 / 2.25F) < 1e-6);
}

TEST_CASE("rough metal is Cook and Torrance's model with anisotropic GGX") {
    Swatches swatches;
    const Vec2f alpha{0.15F, 0.45F};
    const Conductor metal{
        swatches.texture(0.4F), swatches.texture(3), {.alpha = alpha, .conserves_energy = false}};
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

}  // namespace balmer::test
