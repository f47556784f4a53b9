#pragma once

#include <cmath>

#include "formats.hpp"
#include "scratch.hpp"

namespace balmer::test {

/// A folder in which to read one file after another as a format, beside the files that seeds name.
class Trial {
public:
    explicit Trial(const Format& format, std::string_view subfolder = "files")
        : format_(format), folder_(scratch_ / subfolder) {
        std::filesystem::copy(seed_folder("beside"), folder_,
                              std::filesystem::copy_options::recursive);
    }

    /// Returns the file to open, which is the format's host if it has one.
    std::filesystem::path write(std::string_view bytes, std::string_view name = {}) const {
        const std::filesystem::path file = folder_ / (name.empty() ? format_.file : name);
        // A new file, as some file systems flush one that is cut and rewritten.
        std::filesystem::remove(file);
        scratch_.write(file.string(), bytes);
        return format_.host.empty() ? file : folder_ / format_.host;
    }

    Contents read(std::string_view bytes, std::string_view name = {}) const {
        return format_.read(write(bytes, name));
    }

    const Format& format() const { return format_; }
    const std::filesystem::path& folder() const { return folder_; }

private:
    Format format_;
    Scratch scratch_;
    std::filesystem::path folder_;
};

inline bool is_amount(double value) { return std::isfinite(value) && value >= 0; }

inline bool is_sound(const model::Photometry& photometry) {
    for (const double c : {0.0, 100.0, 360.0}) {
        for (const double gamma : {0.0, 33.0, 90.0, 180.0}) {
            if (!is_amount(intensity_at(photometry, c, gamma)) ||
                !is_amount(tilt_factor(photometry, gamma)))
                return false;
        }
    }
    return is_amount(flux_of(photometry)) && peak_of(photometry).intensity > 0 &&
           is_finite(photometry.area.size);
}

inline bool is_sound(const import::SpectrumFile& file) {
    double last_nm = 0;
    for (const auto& [nm, value] : file.spectrum.points) {
        if (!(nm > last_nm && value >= 0 && std::isfinite(nm + value))) return false;
        last_nm = nm;
    }
    return file.spectrum.points.size() >= 2;
}

inline bool is_sound(const image::Image& image) {
    return boost::variant2::visit([](const auto& samples) { return samples.size(); },
                                  image.samples) ==
           std::size_t{1} * image.size.x * image.size.y * image.channels;
}

inline bool is_sound(const image::Picture& picture) {
    return picture.pixels.size() == std::size_t{1} * picture.size.x * picture.size.y;
}

inline bool is_sound(const model::Mesh& mesh) {
    const std::size_t count = mesh.positions.size();
    const auto fits = [&](const auto& list) { return list.empty() || list.size() == count; };
    const auto finite = [](Vec3f v) { return is_finite(v); };
    const auto inside = [&](const auto& corners) {
        return std::max({corners[0], corners[1], corners[2]}) < count;
    };
    return is_finite(mesh.anchor) && std::ranges::all_of(mesh.positions, finite) &&
           std::ranges::all_of(mesh.normals, finite) && fits(mesh.normals) && fits(mesh.uvs) &&
           std::ranges::all_of(mesh.triangles, inside);
}

inline bool is_sound(const model::Object& object) {
    const auto* mesh = get_if<std::shared_ptr<const model::Mesh>>(&object.shape);
    return mesh == nullptr || is_sound(**mesh);
}

template <class Item>
bool is_sound(const std::vector<Item>& items) {
    return std::ranges::all_of(items, [](const Item& item) { return is_sound(item); });
}

inline bool is_sound(const model::Scene& scene) { return is_sound(scene.objects); }

/// Whether what a reader accepted is safe to use.
inline bool is_sound(const Contents& contents) {
    return boost::variant2::visit([](const auto& kind) { return is_sound(kind); }, contents);
}

}  // namespace balmer::test
