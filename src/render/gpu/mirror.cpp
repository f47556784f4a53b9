#include "mirror.hpp"

#include "balmer/material/coated_diffuse.hpp"

namespace balmer::gpu {

/// Knows where each core type keeps its pointers. The tests' GPU cannot see the host's memory, so
/// they fail if one is missed.
class Mirror::Redirector {
public:
    explicit Redirector(Mirror& mirror) : mirror_(mirror) {}

    void follow(Scene& scene) {
        auto& [meshes, revolved, motion_keys] = scene.geometry;
        auto& [positions, normals, uvs, triangles, facets] = meshes;
        turn(positions, normals, uvs, triangles, facets, revolved, motion_keys);
        turn(scene.objects, scene.groups, scene.instances, scene.surfaces, scene.solids,
             scene.media, scene.grid_values, scene.wavelength_sets, scene.hidden_lights);
        follow(scene.palette);
        follow(scene.lights);
        follow(scene.aiming);
    }

    void follow(LightGuide& guide) {
        turn(guide.outlets, guide.nodes);
        follow(guide.sources);
    }

    void follow(LightLayout& layout) {
        turn(layout.layer_of_group, layout.bands.shares, layout.bands.starts);
    }

private:
    void follow(Palette& palette) {
        auto& [rows, textures, bitmaps, texels, reliefs, coats, coat_count, extras] = palette;
        turn(rows, textures, bitmaps, texels.bytes, texels.floats, reliefs, extras.vertices,
             extras.triangles);
        coats = copy_of(std::span(coats, coat_count));
    }

    void follow(Lights& lights) {
        auto& [local, far, choice, tree, openings] = lights;
        turn(local, far, tree.nodes, tree.node_places, tree.light_places, openings);
        follow(choice);
    }

    void follow(Aiming& aiming) {
        auto& [targets, choice, by_power, areas, surroundings, bounds, planes] = aiming;
        turn(targets, areas, surroundings, planes);
        follow(choice);
        follow(by_power);
    }

    void follow(Object& object) {
        if (auto* emissive = std::get_if<Emissive>(&object.material)) turn(emissive->beam);
    }

    void follow(LocalLight& light) {
        match(
            light, [&](AreaLight& area) { turn(area.emissive.beam); },
            [&](TriangleLight& triangle) { turn(triangle.emissive.beam); },
            [&](SphereLight& sphere) { turn(sphere.surface.emissive.beam); },
            [&](PointLuminaire& luminaire) { turn(luminaire.beam); }, [](PointLight&) {},
            [](SpotLight&) {}, [](PictureLight&) {});
    }

    void follow(FarLight& light) {
        match(
            light, [&](ImageSky& sky) { follow(sky.distribution); },
            [&](DomeSky& sky) {
                turn(sky.brightness, sky.colours);
                follow(sky.distribution);
            },
            [](DistantLight&) {}, [](GradientSky&) {});
    }

    void follow(BeamPattern& beam) {
        turn(beam.table.c_degrees, beam.table.gamma_degrees, beam.table.values);
        follow(beam.directions);
    }

    void follow(Outlet& outlet) {
        turn(outlet.leaves);
        follow(outlet.choice);
    }

    void follow(Distribution& distribution) { turn(distribution.shares, distribution.guides); }
    void follow(GridDistribution& distribution) { turn(distribution.shares, distribution.guides); }

    template <class T>
    const T* copy_of(std::span<const T> items) {
        if (items.empty()) return nullptr;
        const void*& copy = mirror_.copies_[{items.data(), items.size_bytes()}];
        if (copy != nullptr) return static_cast<const T*>(copy);
        if constexpr (requires(T item) { follow(item); }) {
            std::vector<T> own(items.begin(), items.end());
            for (T& item : own) follow(item);
            copy = mirror_.copy(std::as_bytes(std::span(own)));
        } else {
            copy = mirror_.copy(std::as_bytes(items));
        }
        return static_cast<const T*>(copy);
    }

    template <class... Items>
    void turn(std::span<const Items>&... arrays) {
        ((arrays = {copy_of(arrays), arrays.size()}), ...);
    }

    void turn(const BeamPattern*& beam) {
        if (beam != nullptr) beam = copy_of(std::span(beam, 1));
    }

    Mirror& mirror_;
};

template <class T>
T Mirror::mirrored(T value) {
    Redirector(*this).follow(value);
    for (auto& [buffer, contents, uploaded] : pages_) {
        Card::shared().upload(buffer.data() + uploaded, contents.data() + uploaded,
                              contents.size() - uploaded);
        uploaded = contents.size();
    }
    return value;
}

Scene Mirror::of(Scene scene) { return mirrored(scene); }
LightGuide Mirror::of(LightGuide guide) { return mirrored(guide); }
LightLayout Mirror::of(LightLayout layout) { return mirrored(layout); }

void Mirror::clear() {
    copies_.clear();
    large_.clear();
    for (Page& page : pages_) {
        page.contents.clear();
        page.uploaded = 0;
    }
    page_ = 0;
}

const void* Mirror::copy(std::span<const std::byte> bytes) {
    constexpr std::size_t page_size = 2 << 20, alignment = 128;
    if (bytes.size() > page_size / 4) return large_.emplace_back().assign(bytes).data();
    if (page_ < pages_.size() && pages_[page_].contents.size() + bytes.size() > page_size) ++page_;
    if (page_ == pages_.size()) pages_.emplace_back().buffer.resize(page_size);
    std::vector<std::byte>& contents = pages_[page_].contents;
    const std::size_t start = contents.size();
    contents.resize((start + bytes.size() + alignment - 1) / alignment * alignment);
    std::ranges::copy(bytes, contents.begin() + start);
    return pages_[page_].buffer.data() + start;
}

}  // namespace balmer::gpu
