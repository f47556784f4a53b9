#include "probe.hpp"

#include "rows.hpp"

namespace balmer::test {
namespace {

template <class Use>
auto with_probed_bsdf(const Probe& probe, int hero, const Use& use) {
    const View& view = probe.view;
    const Wavelengths wavelengths{.nm = ramp(400, 700),
                                  .hero_odds = view.hero_odds,
                                  .hero = static_cast<std::uint16_t>(hero)};
    return with_bsdf(probe.material,
                     {{probe.palette, wavelengths}, view.wo, view.from_front, view.transport}, use);
}

template <class... Materials>
std::vector<Row> rows_of(std::type_identity<std::variant<Materials...>> /*list*/,
                         Swatches& swatches) {
    return {row(std::type_identity<Materials>{}, swatches)...};
}

void check_views(const Specimen& specimen, const Palette& palette,
                 std::initializer_list<float> cosines, const Check& check) {
    for (const float cosine : cosines) {
        for (const bool from_front : {true, false}) {
            for (const Transport transport : {Transport::radiance, Transport::importance}) {
                // Between them, the four views of a cosine run along and across the grain.
                const bool radiance = transport == Transport::radiance;
                const float azimuth = radiance ? (from_front ? 0.7F : 4.0F) : from_front * pi / 2;
                INFO(specimen.name, ": cosine ", cosine, ", azimuth ", azimuth,
                     std::string(from_front ? ", front" : ", back"),
                     std::string(radiance ? ", radiance" : ", importance"));
                check(specimen, {specimen.material,
                                 palette,
                                 {direction_of(cosine, azimuth), from_front, transport}});
            }
        }
    }
}

}  // namespace

BsdfValue Probe::evaluate(Vec3f wi, int hero) const {
    return with_probed_bsdf(*this, hero, [&](const auto& bsdf) { return bsdf.evaluate(wi); });
}

Maybe<BsdfSample> Probe::sample(const Sample& u, int hero) const {
    return with_probed_bsdf(*this, hero, [&](const auto& bsdf) { return bsdf.sample(u); });
}

Maybe<BsdfSample> Probe::sample(const Sample& u) const {
    int hero = 0;
    for (float below = view.hero_odds[0]; below <= u.fourth && hero + 1 < wavelength_count;) {
        below += view.hero_odds[++hero];
    }
    return sample(u, hero);
}

bool Probe::is_sharp() const {
    return with_probed_bsdf(*this, 0, [](const auto& bsdf) { return bsdf.is_sharp(); });
}

bool Probe::transmits() const {
    return with_probed_bsdf(*this, 0, [](const auto& bsdf) -> bool { return bsdf.transmits; });
}

Spectrum Probe::undeflected() const {
    return with_probed_bsdf(*this, 0, [](const auto& bsdf) -> Spectrum {
        if constexpr (requires { bsdf.undeflected(); }) return bsdf.undeflected();
        return 0;
    });
}

void for_each_view(Specimens which, std::initializer_list<float> cosines, const Check& check) {
    Swatches swatches;
    for (Row& row : rows_of(std::type_identity<Reflective>{}, swatches)) {
        REQUIRE(!row.ordinary.empty());
        if (which == Specimens::ordinary) row.extreme.clear();
        for (const auto* specimens : {&row.ordinary, &row.extreme}) {
            for (const Specimen& specimen : *specimens) {
                check_views(specimen, swatches.palette(), cosines, check);
            }
        }
    }
}

}  // namespace balmer::test
