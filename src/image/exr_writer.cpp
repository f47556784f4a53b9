#include <algorithm>
#include <atomic>
#include <fstream>
#include <span>

#include <ImfChannelList.h>
#include <ImfFloatVectorAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfIntAttribute.h>
#include <ImfMultiPartOutputFile.h>
#include <ImfOutputPart.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include "balmer/image/exr_options.hpp"
#include "balmer/image/layers.hpp"
#include "balmer/math/match.hpp"

#include "exr_layout.hpp"
#include "writers.hpp"

namespace balmer::image {
namespace {

struct Codec {
    std::string_view name;
    Imf::Compression id;
    bool is_lossy = false;
};

/// In the order of OpenEXR's own numbers.
constexpr std::array<Codec, 10> codecs{{{"none", Imf::NO_COMPRESSION},
                                        {"rle", Imf::RLE_COMPRESSION},
                                        {"zips", Imf::ZIPS_COMPRESSION},
                                        {"zip", Imf::ZIP_COMPRESSION},
                                        {"piz", Imf::PIZ_COMPRESSION},
                                        {"pxr24", Imf::PXR24_COMPRESSION, true},
                                        {"b44", Imf::B44_COMPRESSION, true},
                                        {"b44a", Imf::B44A_COMPRESSION, true},
                                        {"dwaa", Imf::DWAA_COMPRESSION, true},
                                        {"dwab", Imf::DWAB_COMPRESSION, true}}};

/// A channel where it lies in the picture.
struct Plane {
    std::string name;
    const float* values = nullptr;
    std::size_t step = 1;
};

/// Channels that stay together in a part. Unless they are data, the first three are a colour.
struct Sheaf {
    std::string name;
    bool is_data = false;
    std::vector<Plane> planes;
};

Sheaf sheaf_of(const Layer& layer) {
    Sheaf sheaf{layer.name.empty() ? layer.channels.front().name : layer.name,
                layer.kind == LayerKind::data};
    for (const Channel& channel : layer.channels)
        sheaf.planes.push_back({channel_name(layer.name, channel.name), channel.values.data()});
    return sheaf;
}

/// Fichet, Pacanowski and Wilkie 2021 write the decimal mark as a comma, since a dot parts layers.
Sheaf sheaf_of(const std::string& layer, const BandLayout& layout, const BandPlanes& radiance) {
    Sheaf sheaf{channel_name(layer, "S0"), true};
    for (int band = 0; band < layout.count; ++band) {
        std::string centre = fmt::format("{:.9g}nm", layout.centre_nm(band));
        std::ranges::replace(centre, '.', ',');
        sheaf.planes.push_back({channel_name(sheaf.name, centre), radiance[band].data()});
    }
    return sheaf;
}

std::vector<const Layer*> layers_to_write(const Picture& picture, const ExrOptions& options) {
    std::vector<const Layer*> layers;
    for (const Layer& layer : picture.layers) {
        const bool is_for_denoising =
            layer.name == "albedo" || layer.name == "N" || layer.name == noisy_layer;
        if (!options.is_spectral || is_for_denoising ||
            std::ranges::contains(picture.spectra.value().groups, layer.name,
                                  &LightGroupBands::layer)) {
            layers.push_back(&layer);
        }
    }
    return layers;
}

std::vector<Sheaf> sheaves_of(const Picture& picture, const ExrOptions& options) {
    const float* colour = &picture.pixels.front().x;
    std::vector<Sheaf> sheaves{
        {"rgba", false, {{"R", colour, 3}, {"G", colour + 1, 3}, {"B", colour + 2, 3}}}};
    if (!picture.alpha.empty()) sheaves.front().planes.push_back({"A", picture.alpha.data()});
    for (const Layer* layer : layers_to_write(picture, options))
        sheaves.push_back(sheaf_of(*layer));
    if (options.is_spectral) {
        const SpectralBands& spectra = picture.spectra.value();
        sheaves.push_back(sheaf_of("", spectra.layout, spectra.radiance));
        for (const LightGroupBands& group : spectra.groups)
            sheaves.push_back(sheaf_of(group.layer, spectra.layout, group.radiance));
    }
    return sheaves;
}

void add_text(Imf::Header& header, const std::string& name, std::string_view text) {
    header.insert(name, Imf::StringAttribute(std::string(text)));
}

void add_attribute(Imf::Header& header, const std::string& name, const Attribute& attribute) {
    match(
        attribute, [&](const std::string& text) { add_text(header, name, text); },
        [&](int number) { header.insert(name, Imf::IntAttribute(number)); },
        [&](float number) { header.insert(name, Imf::FloatAttribute(number)); },
        [&](Vec2f pair) { header.insert(name, Imf::V2fAttribute({pair.x, pair.y})); },
        [&](Ratio ratio) {
            header.insert(name, Imf::RationalAttribute(
                                    {ratio.numerator, static_cast<int>(ratio.denominator)}));
        },
        [&](TimeCode code) {
            header.insert(name, Imf::TimeCodeAttribute({code.time_and_flags, code.user_data}));
        },
        [&](const Matrix44& entries) {
            Imath::M44f matrix;
            for (int i = 0; i < 16; ++i) matrix[i / 4][i % 4] = entries[i];
            header.insert(name, Imf::M44fAttribute(matrix));
        });
}

void describe_spectra(Imf::Header& header, const SpectralBands& spectra) {
    add_text(header, "spectralLayoutVersion", "1.0");
    add_text(header, "emissiveUnits", "W.m^-2.sr^-1");
    add_attribute(header, band_width_attribute, static_cast<float>(spectra.layout.width_nm));
    add_attribute(header, fluoresces_attribute, static_cast<int>(spectra.fluoresces));
    if (spectra.groups.empty()) return;
    std::vector<float> response;
    for (const Vec3f rgb : spectra.response) response.insert(response.end(), {rgb.x, rgb.y, rgb.z});
    if (!response.empty()) header.insert(response_attribute, Imf::FloatVectorAttribute(response));
    for (const LightGroupBands& group : spectra.groups) {
        if (group.lamp.empty()) continue;
        header.insert(lamp_attribute_prefix + group.layer,
                      Imf::FloatVectorAttribute({group.lamp.begin(), group.lamp.end()}));
    }
}

/// All of this goes in the first part, as some readers look nowhere else.
void describe_frame(Imf::Header& header, const Picture& picture, const ExrOptions& options) {
    for (const auto& [name, attribute] : picture.attributes) {
        if (!options.is_spectral || !name.starts_with("cryptomatte/"))
            add_attribute(header, name, attribute);
    }
    add_text(header, "colorInteropID", options.space.interop_id);
    if (picture.meaning == PixelMeaning::luminance && options.space.chromaticities) {
        Imf::addWhiteLuminance(header, static_cast<float>(picture.white_luminance.value_or(1)));
    }
    if (picture.meaning == PixelMeaning::display) add_attribute(header, "toneMapped", 1);
    add_attribute(header, "samplesPerPixel", picture.samples_per_pixel);
    const auto list = [&](const char* attribute, LayerKind kind) {
        std::vector<std::string> names;
        for (const Layer* layer : layers_to_write(picture, options)) {
            if (layer->kind == kind) names.push_back(layer->name);
        }
        if (!names.empty()) add_text(header, attribute, fmt::format("{}", fmt::join(names, ",")));
    };
    list(light_layers_attribute, LayerKind::light);
    list(reflectance_layers_attribute, LayerKind::reflectance);
    if (options.is_spectral) describe_spectra(header, picture.spectra.value());
}

Imf::Header header_of(std::span<const Sheaf> part, const Picture& picture,
                      const ExrOptions& options, const Codec& codec) {
    const Vec2i end = picture.origin + picture.size;
    Imf::Header header(picture.frame_size.x, picture.frame_size.y,
                       Imath::Box2i({picture.origin.x, picture.origin.y}, {end.x - 1, end.y - 1}));
    const bool is_data = part.front().is_data;
    header.compression() = is_data && codec.is_lossy ? Imf::ZIPS_COMPRESSION : codec.id;
    // OpenEXR holds all parts to the same one.
    if (const auto shape = picture.attributes.find("pixelAspectRatio");
        shape != picture.attributes.end())
        add_attribute(header, shape->first, shape->second);
    if (is_data) {
        add_text(header, "colorInteropID", "data");
    } else if (const std::optional<Chromaticities>& space = options.space.chromaticities) {
        const auto xy = [](Vec2d point) { return Imath::V2f(Imath::V2d(point.x, point.y)); };
        Imf::addChromaticities(
            header, {xy(space->red), xy(space->green), xy(space->blue), xy(space->white)});
    }
    for (const Sheaf& sheaf : part) {
        const bool is_half = options.is_half && !sheaf.is_data;
        for (const Plane& plane : sheaf.planes)
            header.channels().insert(plane.name, Imf::Channel(is_half ? Imf::HALF : Imf::FLOAT));
    }
    return header;
}

/// Converts colour a strip at a time, so that no second copy of the picture is held.
template <class Sample>
class PartWriter {
public:
    PartWriter(const Picture& picture, const ExrOptions& options)
        : picture_(picture), space_from_rec709_(space_from_rec709(options.space)) {}

    /// Returns how many values were clamped.
    std::size_t write(std::span<const Sheaf> part, Imf::OutputPart output) {
        constexpr int strip_rows = 512;
        std::vector<std::vector<Sample>> strips(part.size());
        for (int top = 0; top < picture_.size.y; top += strip_rows) {
            const int rows = std::min(strip_rows, picture_.size.y - top);
            Imf::FrameBuffer buffer;
            for (std::size_t i = 0; i < part.size(); ++i)
                add(part[i], top, rows, strips[i], buffer);
            output.setFrameBuffer(buffer);
            output.writePixels(rows);
        }
        return clamped_;
    }

private:
    static constexpr bool is_half = !std::is_same_v<Sample, float>;

    void add(const Sheaf& sheaf, int top, int rows, std::vector<Sample>& strip,
             Imf::FrameBuffer& buffer) {
        const std::size_t width = picture_.size.x;
        const auto slice = [&](Imf::PixelType type, const void* values, std::size_t step_bytes) {
            return Imf::Slice::Make(type, values, {picture_.origin.x, picture_.origin.y + top},
                                    picture_.size.x, rows, step_bytes, step_bytes * width);
        };
        if (sheaf.is_data || (!is_half && space_from_rec709_ == Transformd{})) {
            for (const Plane& plane : sheaf.planes) {
                buffer.insert(plane.name, slice(Imf::FLOAT, plane.values + top * width * plane.step,
                                                plane.step * sizeof(float)));
            }
            return;
        }
        const std::size_t count = sheaf.planes.size();
        strip.resize(rows * width * count);
        tbb::parallel_for(0, rows, [&](int row) {
            convert_row(sheaf.planes, (top + row) * width, &strip[row * width * count]);
        });
        for (std::size_t i = 0; i < count; ++i) {
            buffer.insert(sheaf.planes[i].name, slice(is_half ? Imf::HALF : Imf::FLOAT, &strip[i],
                                                      count * sizeof(Sample)));
        }
    }

    void convert_row(std::span<const Plane> planes, std::size_t first, Sample* target) {
        constexpr double largest = is_half ? HALF_MAX : std::numeric_limits<float>::max();
        std::size_t clamped = 0;
        const auto put = [&](double value) {
            clamped += std::abs(value) > largest ? 1 : 0;
            *target++ = static_cast<float>(std::clamp(value, -largest, largest));
        };
        for (std::size_t pixel = first; pixel < first + picture_.size.x; ++pixel) {
            const auto at = [&](std::size_t i) { return planes[i].values[pixel * planes[i].step]; };
            const Vec3d colour = space_from_rec709_.vector({at(0), at(1), at(2)});
            put(colour.x);
            put(colour.y);
            put(colour.z);
            for (std::size_t i = 3; i < planes.size(); ++i) put(at(i));
        }
        clamped_ += clamped;
    }

    const Picture& picture_;
    Transformd space_from_rec709_;
    std::atomic<std::size_t> clamped_ = 0;
};

}  // namespace

std::vector<std::string> compression_names() {
    std::vector<std::string> names;
    names.reserve(codecs.size());
    for (const Codec& codec : codecs) names.emplace_back(codec.name);
    return names;
}

std::size_t write_exr(const Picture& picture, const ExrOptions& options, std::ofstream& stream) {
    configure_exr_library();
    Codec codec =
        codecs.at(std::ranges::find(codecs, options.compression, &Codec::name) - codecs.begin());
    // The spectral layout is of one part, and its bands are data.
    if (options.is_spectral && codec.is_lossy) codec = {"zips", Imf::ZIPS_COMPRESSION};
    const std::vector<Sheaf> sheaves = sheaves_of(picture, options);
    const bool is_split =
        !options.is_spectral && (options.is_multi_part ||
                                 (codec.is_lossy && std::ranges::any_of(sheaves, &Sheaf::is_data)));
    const std::size_t per_part = is_split ? 1 : sheaves.size();
    const auto part_at = [&](std::size_t i) { return std::span(sheaves).subspan(i, per_part); };

    std::vector<Imf::Header> headers;
    for (std::size_t i = 0; i < sheaves.size() / per_part; ++i) {
        Imf::Header& header = headers.emplace_back(header_of(part_at(i), picture, options, codec));
        header.setType(Imf::SCANLINEIMAGE);
        if (is_split) header.setName(sheaves[i].name);
    }
    describe_frame(headers.front(), picture, options);

    Imf::StdOFStream output_stream(stream, "");
    Imf::MultiPartOutputFile file(output_stream, headers.data(), static_cast<int>(headers.size()));
    std::size_t clamped = 0;
    for (int i = 0; i < file.parts(); ++i) {
        clamped += options.is_half
                       ? PartWriter<Imath::half>(picture, options).write(part_at(i), {file, i})
                       : PartWriter<float>(picture, options).write(part_at(i), {file, i});
    }
    return clamped;
}

}  // namespace balmer::image
