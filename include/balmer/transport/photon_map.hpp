#pragma once

#include <span>

#include "balmer/transport/vertex.hpp"

namespace balmer {

/// Light that has come straight from a lamp through sharp bounces alone.
struct Photon {
    /// The flux over `emission`. The lamp's spectrum, which may be spiky, is read at the
    /// wavelengths of the path that gathers the photon; only this smoother part is borrowed from
    /// the photon's.
    Spectrum weight;
    Emission emission;
    /// Back along its path.
    Vec3f wi;
    Vec3f normal;
    /// That of its light path; see `LightPath::density`.
    float density = 0;
    float time = 0;
    std::uint16_t wavelength_set = 0;
    std::uint16_t bounces = 0;
    /// Whether `weight` is the same at all wavelengths.
    bool is_grey = false;
    /// The kinds of ray that may gather it.
    RayKinds kinds = rays::scattered;
};

struct PlacedPhoton {
    Photon photon;
    Vec3f position;
};

/// A round's photons on surfaces, or in media, hashed by cells as wide as the kernel. A photon
/// counts for a path if it is near in space, in wavelength and in time. All three kernels narrow
/// from round to round, so the picture converges (Knaus and Zwicker 2011).
struct PhotonMap {
    struct Entry {
        Vec3f position;
        const Photon* photon = nullptr;
    };

    std::span<const Entry> entries;
    /// Where each bucket's entries begin, and where the last ends. Buckets number a power of two.
    std::span<const std::uint32_t> starts;
    float radius = 0;
    int wavelength_slices = 1, time_slices = 1;
    /// Photons lie within a free path of where they enter a medium, so a kernel wider than this
    /// many free paths would thin them out.
    float deepest_radius = 0;

    float radius_at(const Vertex& vertex) const {
        return vertex.is_in_medium() ? std::min(radius, deepest_radius / vertex.scattering)
                                     : radius;
    }

    static Vec3<std::int64_t> cell_of(Vec3f position, float radius) {
        const Vec3f scaled = position / (2 * radius);
        return cast<std::int64_t>(
            Vec3f{std::floor(scaled.x), std::floor(scaled.y), std::floor(scaled.z)});
    }

    /// Cells of one block of two by two by two differ in their lowest bits, so never share a
    /// bucket.
    static std::uint32_t bucket_of(Vec3<std::int64_t> cell, std::size_t bucket_count) {
        // Unsigned, since the products of far cells overflow.
        const auto block =
            cast<std::uint32_t>(Vec3<std::int64_t>{cell.x >> 1, cell.y >> 1, cell.z >> 1});
        const std::uint32_t mixed =
            hash(block.x * 73856093 ^ block.y * 19349663 ^ block.z * 83492791);
        return (mixed << 3 | (cell.x & 1) | (cell.y & 1) << 1 | (cell.z & 1) << 2) &
               (bucket_count - 1);
    }

    /// Calls `use(photon, kernel)` for each photon that counts at the vertex.
    template <class Use>
    void gather(const Vertex& vertex, const Ray& ray, Use use) const {
        if (entries.empty()) return;
        const Vec3f centre = vertex.point.position;
        const float reach = radius_at(vertex);
        const float size = pi * square(reach) * (vertex.is_in_medium() ? reach * 4 / 3 : 1);
        const Vec3<std::int64_t> first = cell_of(centre - Vec3f{radius, radius, radius}, radius);
        for (int i = 0; i < 8; ++i) {
            const std::uint32_t bucket =
                bucket_of(first + Vec3<std::int64_t>{i & 1, i >> 1 & 1, i >> 2}, starts.size() - 1);
            for (std::uint32_t k = starts[bucket]; k < starts[bucket + 1]; ++k) {
                if (length_squared(entries[k].position - centre) > square(reach)) continue;
                const Photon& photon = *entries[k].photon;
                if (const int slices = slices_shared(photon, vertex, ray))
                    use(photon, slices / size);
            }
        }
    }

private:
    /// One over the share of wavelengths and times in which the photon would count, or 0 if it does
    /// not.
    int slices_shared(const Photon& photon, const Vertex& vertex, const Ray& ray) const {
        // A photon round a corner lights another surface.
        if (!vertex.is_in_medium() && std::abs(dot(photon.normal, vertex.point.normal)) < 0.5F)
            return 0;
        if (static_cast<int>(photon.time * time_slices) != static_cast<int>(ray.time * time_slices))
            return 0;
        if (photon.is_grey) return time_slices;
        const auto slice = [&](int set) { return set * wavelength_slices / wavelength_set_count; };
        return slice(photon.wavelength_set) == slice(ray.wavelengths.set)
                   ? time_slices * wavelength_slices
                   : 0;
    }
};

}  // namespace balmer
