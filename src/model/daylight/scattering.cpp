#include "scattering.hpp"

#include <cmath>

namespace balmer::model {
namespace {

using Harmonics = std::array<float, kept_moments>;
using Moments = std::array<Bands, kept_moments>;

/// The associated Legendre functions of order m, times √((l - m)! / (l + m)!).
Harmonics harmonics_at(int m, double x) {
    double value = 1;
    for (int i = 1; i <= m; ++i) value *= std::sqrt((1 - x * x) * (2 * i - 1) / (2 * i));
    Harmonics harmonics{};
    double previous = 0;
    for (int l = m; l < kept_moments; ++l) {
        harmonics[l] = static_cast<float>(value);
        const double next = ((2 * l + 1) * x * value - std::sqrt(l * l - m * m) * previous) /
                            std::sqrt(square(l + 1) - m * m);
        previous = value;
        value = next;
    }
    return harmonics;
}

Bands evaluate(const Moments& moments, const Harmonics& harmonics) {
    Bands total = 0.0F;
    for (int l = 0; l < kept_moments; ++l) total += moments[l] * harmonics[l];
    return total;
}

/// A direction of the quadrature, in one hemisphere, and what each layer does to light along it.
struct Stream {
    float height = 0, weight = 0;
    std::array<Bands, AirLayers::count> passed, mean_passed;
};

/// Gauss's rule on [0, 1], which integrates every kept moment exactly. Its nodes are found by
/// Newton's method.
std::vector<Stream> gauss_streams() {
    constexpr int n = kept_moments / 2;
    std::vector<Stream> streams(n);
    for (int i = 0; i < n; ++i) {
        double x = std::cos(std::numbers::pi * (i + 0.75) / (n + 0.5));
        double slope = 1;
        for (int step = 0; step < 5; ++step) {
            const Harmonics legendre = harmonics_at(0, x);
            slope = n * (x * legendre[n] - legendre[n - 1]) / (x * x - 1);
            x -= legendre[n] / slope;
        }
        streams[i].height = static_cast<float>((x + 1) / 2);
        streams[i].weight = static_cast<float>(1 / ((1 - x * x) * slope * slope));
    }
    return streams;
}

/// The layers above the observer, taken as flat. Heights are of the way one looks, so light with a
/// positive height travels down.
class AirColumn {
public:
    AirColumn(const AirLayers& layers, const BandDepths& depths, const Bands& ground,
              double sun_height)
        : ground_(ground),
          ground_sunlight_(depths.sunlight_at(layers, layers.radius(0), sun_height) *
                           static_cast<float>(sun_height)),
          sun_height_(sun_height),
          scattering_(AirLayers::count) {
        for (int i = 0; i < AirLayers::count; ++i) {
            const AirMass mass = layers.density(i) * layers.thickness(i);
            const Bands depth = depths.extinction(mass);
            for (int l = 0; l < kept_moments; ++l) {
                const double air = mass.air * rayleigh_moment(l);
                const double haze =
                    mass.aerosol * (aerosol_moment(l) - aerosol_moment(kept_moments));
                scattering_[i][l] = (depths.rayleigh * static_cast<float>(air) +
                                     depths.aerosol_scattering * static_cast<float>(haze)) *
                                    static_cast<float>(2 * l + 1) / depth;
            }
            for (Stream& stream : streams_) {
                stream.passed[i] = passing(depth / stream.height);
                stream.mean_passed[i] = mean_passing(depth / stream.height);
            }
            sunlight_[i] =
                depths.sunlight_at(layers, layers.radius(i) + layers.thickness(i) / 2, sun_height);
        }
    }

    /// The sum of every order's sources but the sun's own, for one term in the azimuth.
    std::vector<Moments> rescattering(int term) const {
        const Harmonics sun = harmonics_at(term, sun_height_);
        std::vector<Moments> order(AirLayers::count);
        for (int i = 0; i < AirLayers::count; ++i) {
            for (int l = 0; l < kept_moments; ++l) {
                order[i][l] = scattering_[i][l] * sunlight_[i] * (sun[l] / (4 * pi));
            }
        }
        std::vector<Moments> total = no_moments();
        Bands total_size = 1e-25F;
        // Thick haze over snow takes a few hundred.
        constexpr int most_orders = 2000;
        for (int n = 0; n < most_orders; ++n) {
            order = scatter(order, term, n == 0 ? ground_sunlight_ : 0.0F);
            Bands size = 0.0F;
            for (int i = 0; i < AirLayers::count; ++i) {
                for (int l = term; l < kept_moments; ++l) total[i][l] += order[i][l];
                size += max(order[i][term], -order[i][term]);
            }
            total_size += size;
            if (max_lane(size / total_size) < (term == 0 ? 1e-4F : 1e-2F)) break;
        }
        return total;
    }

private:
    static std::vector<Moments> no_moments() {
        Moments none;
        none.fill(0.0F);
        return {AirLayers::count, none};
    }

    /// Carries one order's light down and then up from the ground, and gives the next one's
    /// sources. `on_ground` is the irradiance that the ground gets besides.
    std::vector<Moments> scatter(const std::vector<Moments>& sources, int term,
                                 Bands on_ground) const {
        std::vector<Moments> next = no_moments();
        const auto sweep = [&](const Stream& stream, bool down, Bands radiance) {
            const Harmonics harmonics = harmonics_at(term, down ? stream.height : -stream.height);
            for (int step = 0; step < AirLayers::count; ++step) {
                const int i = down ? AirLayers::count - 1 - step : step;
                const Bands source = evaluate(sources[i], harmonics);
                const Bands share =
                    mix(source, radiance, stream.mean_passed[i]) * (stream.weight / 2);
                for (int l = term; l < kept_moments; ++l) next[i][l] += share * harmonics[l];
                radiance = mix(source, radiance, stream.passed[i]);
            }
            return radiance;
        };
        for (const Stream& stream : streams_) {
            on_ground += sweep(stream, true, 0.0F) * (2 * pi * stream.weight * stream.height);
        }
        // An even ground adds nothing that varies with the azimuth.
        const Bands reflected = term == 0 ? on_ground * ground_ / pi : 0.0F;
        for (const Stream& stream : streams_) sweep(stream, false, reflected);
        for (int i = 0; i < AirLayers::count; ++i) {
            for (int l = term; l < kept_moments; ++l) {
                const Bands source = next[i][l] * scattering_[i][l];
                // Bands that have died out would go on as denormals, which are slow.
                next[i][l] = if_positive(max(source, -source) - 1e-25F, source, 0.0F);
            }
        }
        return next;
    }

    Bands ground_, ground_sunlight_;
    double sun_height_;
    std::vector<Stream> streams_ = gauss_streams();
    /// Each layer's albedo times the coefficients of its phase function.
    std::vector<Moments> scattering_;
    std::array<Bands, AirLayers::count> sunlight_;
};

}  // namespace

BandDepths::BandDepths(const Atmosphere& air)
    : rayleigh(in_bands([&](double nm) { return rayleigh_depth(air, nm); })),
      aerosol_scattering(
          in_bands([&](double nm) { return aerosol_depth(air, nm) * aerosol_albedo(nm); })),
      aerosol_extinction(in_bands([&](double nm) {
          return aerosol_depth(air, nm) * (1 - aerosol_albedo(nm) * aerosol_moment(kept_moments));
      })),
      ozone(in_bands([&](double nm) { return ozone_depth(air, nm); })) {}

Bands BandDepths::sunlight_at(const AirLayers& layers, double radius, double cos_zenith) const {
    const std::optional<AirMass> path = layers.mass_towards(radius, cos_zenith);
    return path ? passing(extinction(*path)) : 0.0F;
}

DiffuseLight::DiffuseLight(const AirLayers& layers, const BandDepths& depths, const Bands& ground,
                           double sun_height) {
    const AirColumn column(layers, depths, ground, sun_height);
    for (int term = 0; term < azimuth_terms; ++term) sources_.push_back(column.rescattering(term));
}

Bands DiffuseLight::rescattered(int term, double height, std::span<const Bands> weights) const {
    const Harmonics harmonics = harmonics_at(term, height);
    Bands total = 0.0F;
    for (int i = 0; i < AirLayers::count; ++i) {
        total += evaluate(sources_[term][i], harmonics) * weights[i];
    }
    return total * (term == 0 ? 1.0F : 2.0F);
}

}  // namespace balmer::model
