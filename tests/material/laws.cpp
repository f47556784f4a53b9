// What every BSDF must obey, whatever its model.

#include "probe.hpp"
#include "sampling/chi_square.hpp"

namespace balmer::test {
namespace {

/// As they stand after a path has been through dispersive glass.
Probe with_uneven_odds(Probe probe) {
    const Spectrum odds = square(ramp(0.1F, 1));
    probe.view.hero_odds = odds / sum(odds);
    return probe;
}

Sampler<Vec3f> sampler_of(const Probe& probe) {
    return {[probe](const Sample& u) {
                const Maybe<BsdfSample> sample = probe.sample(u);
                return sample && !sample->is_sharp() ? std::optional(sample->wi) : std::nullopt;
            },
            [probe](Vec3f wi) { return probe.evaluate(wi).pdf; }};
}

std::span<const Sample> even_numbers() {
    static const std::vector<Sample> numbers = [] {
        std::vector<Sample> all(1 << 15);
        for (std::uint32_t i = 0; i < all.size(); ++i) all[i] = draw(SampleKey::of(1, i), 0);
        return all;
    }();
    return numbers;
}

std::vector<BsdfSample> samples_of(const Probe& probe, std::size_t count) {
    std::vector<BsdfSample> samples;
    for (const Sample& u : even_numbers().first(count)) {
        if (const auto sample = probe.sample(u)) samples.push_back(*sample);
    }
    return samples;
}

/// What radiance is divided by on its way from `wi`.
Spectrum compression_of(const Specimen& specimen, const View& view, Vec3f wi) {
    if (wi.z > 0 || view.transport == Transport::importance) return 1;
    return square(view.from_front ? specimen.index : 1.0F / specimen.index);
}

Spectrum albedo_of(const Specimen& specimen, const Probe& probe) {
    Spectrum total = 0;
    for (const Sample& u : even_numbers()) {
        if (const auto sample = probe.sample(u)) {
            total += sample->weight * compression_of(specimen, probe.view, sample->wi);
        }
    }
    return total / static_cast<float>(even_numbers().size());
}

/// The BSDF proper, without the cosine, for the path that runs the other way.
Spectrum reversed_value(const Probe& probe, Vec3f wi, Transport transport) {
    const bool through = wi.z < 0;
    const auto turned = [&](Vec3f w) { return through ? Vec3f{w.x, -w.y, -w.z} : w; };
    const View view{turned(wi), probe.view.from_front != through, transport};
    return probe.seen(view).evaluate(turned(probe.view.wo)).value / probe.view.wo.z;
}

bool is_sound(const Spectrum& spectrum) {
    return lowest(spectrum) >= 0 && std::isfinite(highest(spectrum));
}

bool is_sound(const BsdfValue& at) { return is_sound(at.value) && is_sound(at.pdf); }

bool is_sound(const BsdfSample& sample) {
    return std::abs(length(sample.wi) - 1) < 1e-3F && is_sound(sample.weight) && sample.pdf > 0 &&
           is_sound(sample.hero_evidence) && std::isnormal(sample.eta);
}

}  // namespace

TEST_CASE("directions are drawn with the density that evaluate reports") {
    for_each_view(Specimens::ordinary, {0.9F, 0.2F}, [](const Specimen&, const Probe& p) {
        if (!p.is_sharp())
            CHECK(chi_square_excess(sampler_of(with_uneven_odds(p))) < chance_excess);
    });
}

TEST_CASE("the chi-square test rejects a density that is slightly wrong") {
    Swatches swatches;
    const auto glass = [&, index = swatches.dispersive(ramp(1.85F, 1.7F))](float alpha) {
        return Probe{Glass{index, {{alpha, alpha}}}, swatches.palette(), {direction_of(0.6F)}};
    };
    const Sampler<Vec3f> right = sampler_of(glass(0.03F));
    const auto excess_with = [&](const std::function<double(Vec3f)>& density) {
        return chi_square_excess({right.draw, density});
    };
    CHECK(excess_with(right.density) < chance_excess);
    CHECK(excess_with([&](Vec3f wi) { return 1.05 * right.density(wi); }) > chance_excess);
    CHECK(excess_with(sampler_of(glass(0.032F)).density) > chance_excess);
    CHECK(excess_with(sampler_of(with_uneven_odds(glass(0.03F))).density) > chance_excess);
}

TEST_CASE("a sample's weight is the value over the density") {
    for_each_view(Specimens::ordinary, {1, 0.6F, 0.12F}, [](const Specimen&, const Probe& even) {
        const Probe probe = with_uneven_odds(even);
        double error = 0;
        for (const BsdfSample& sample : samples_of(probe, 512)) {
            if (sample.is_sharp()) continue;
            const BsdfValue at = probe.evaluate(sample.wi);
            error = worse(error, mismatch(sample.pdf, at.pdf));
            error = worse(error, mismatch(sample.weight, at.value / at.pdf));
        }
        CHECK(error < 1e-3);
    });
}

TEST_CASE("a sample's evidence is each hero's own density, and keeps the odds summing to 1") {
    for_each_view(Specimens::ordinary, {0.6F}, [](const Specimen&, const Probe& even) {
        const Probe probe = with_uneven_odds(even);
        double error = 0;
        for (const BsdfSample& sample : samples_of(probe, 128)) {
            error = worse(error, mismatch(dot(sample.hero_evidence, probe.view.hero_odds), 1));
            for (int hero = 0; hero < wavelength_count && !sample.is_sharp(); ++hero) {
                Probe certain = probe;
                certain.view.hero_odds = Spectrum::only(hero, 1);
                error = worse(error, mismatch(sample.hero_evidence[hero] * sample.pdf,
                                              certain.evaluate(sample.wi, hero).pdf));
            }
        }
        CHECK(error < 1e-3);
    });
}

TEST_CASE("a BSDF does only what it declares") {
    for_each_view(Specimens::ordinary, {0.6F}, [](const Specimen& specimen, const Probe& probe) {
        const float index = mean(specimen.index);
        const float eta = probe.view.from_front ? index : 1 / index;
        for (const BsdfSample& sample : samples_of(probe, 128)) {
            const bool through = sample.wi.z < 0;
            REQUIRE((probe.transmits() || !through));
            REQUIRE((sample.is_sharp() || !probe.is_sharp()));
            REQUIRE((sample.lobe == Lobe::transmission) == through);
            REQUIRE(mismatch(sample.eta, through ? eta : 1) < 1e-5);
        }
        Random random;
        for (int i = 0; i < 512; ++i) {
            const Vec3f wi = sample_cap(random.sample().pair, 2);
            const BsdfValue at = probe.evaluate(wi);
            const bool is_barred = probe.is_sharp() || (wi.z < 0 && !probe.transmits());
            if (is_barred || at.pdf == 0) REQUIRE(highest(at.value) == 0);
        }
    });
}

TEST_CASE("a sample that goes straight through a sheet agrees with its shadow") {
    for_each_view(Specimens::all, {0.6F}, [](const Specimen&, const Probe& probe) {
        Spectrum passed = 0;
        for (const BsdfSample& sample : samples_of(with_uneven_odds(probe), 1024)) {
            if (sample.is_undeflected) passed += sample.weight / 1024;
        }
        CHECK(mismatch(passed, probe.undeflected(), 1) < 3e-3);
    });
}

TEST_CASE("in a white furnace nothing gains light, and lossless materials lose none") {
    for_each_view(Specimens::all, {1, 0.6F, 0.1F, 0.02F},
                  [](const Specimen& specimen, const Probe& probe) {
                      const Spectrum albedo = albedo_of(specimen, probe);
                      CHECK(highest(albedo) <= 1 + specimen.albedo_error);
                      if (specimen.energy == Energy::lossless) {
                          CHECK(lowest(albedo) >= 1 - specimen.albedo_error);
                      }
                  });
}

TEST_CASE("scattering is reciprocal, but for the square of the index") {
    for_each_view(Specimens::ordinary, {0.97F, 0.6F, 0.12F}, [](const Specimen& s, const Probe& p) {
        const bool radiance = p.view.transport == Transport::radiance;
        double error = 0;
        double adjoint_error = 0;
        for (const BsdfSample& sample : samples_of(p, 512)) {
            const Vec3f wi = sample.wi;
            if (sample.is_sharp()) continue;
            const Spectrum value = p.evaluate(wi).value / std::abs(wi.z);
            const Spectrum ratio = compression_of(s, {.from_front = p.view.from_front}, wi);
            error = worse(error, mismatch(radiance ? value * ratio : value / ratio,
                                          reversed_value(p, wi, p.view.transport)));
            const Transport adjoint = radiance ? Transport::importance : Transport::radiance;
            adjoint_error = worse(adjoint_error, mismatch(value, reversed_value(p, wi, adjoint)));
        }
        CHECK(error < 5e-3);
        CHECK(adjoint_error < 5e-3);
    });
}

TEST_CASE("results are finite at the limits of parameters, angles and random numbers") {
    for_each_view(Specimens::all, {1, 0.5F, 1e-3F, 1e-6F}, [](const Specimen&, const Probe& probe) {
        const std::array numbers{0.0F, 0x1p-24F, 0.25F, 0.5F, just_below_one};
        for (std::size_t i = 0; i < 250; ++i) {
            const Sample u{{numbers[i % 5], numbers[i / 5 % 5]}, numbers[i / 25 % 5]};
            const auto sample = probe.sample(u, i < 125 ? 0 : wavelength_count - 1);
            if (sample && !is_sound(*sample)) {
                FAIL_CHECK("at ", u.pair.x, ", ", u.pair.y, ", ", u.third);
                break;
            }
        }
        const Vec3f wo = probe.view.wo;
        for (const Vec3f wi : {wo, mirrored(wo), Vec3f{0, 0, 1}, Vec3f{1, 0, 0},
                               Vec3f{0, 1, 1e-20F}, direction_of(1e-6F)}) {
            INFO("towards ", wi.x, ", ", wi.y, ", ", wi.z);
            CHECK(is_sound(probe.evaluate(wi)));
            CHECK(is_sound(probe.evaluate(-wi)));
        }
    });
}

}  // namespace balmer::test
