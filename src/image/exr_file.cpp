#include "balmer/image/exr_file.hpp"

#include <algorithm>
#include <bit>
#include <charconv>
#include <set>
#include <span>
#include <sstream>

#include <IexBaseExc.h>
#include <ImfChannelList.h>
#include <ImfFloatVectorAttribute.h>
#include <ImfFrameBuffer.h>
#include <ImfInputPart.h>
#include <ImfIntAttribute.h>
#include <ImfMultiPartInputFile.h>
#include <ImfPartType.h>
#include <ImfStandardAttributes.h>
#include <ImfTestFile.h>
#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include "balmer/image/exr_options.hpp"
#include "balmer/image/layers.hpp"
#include "balmer/spectrum/visible_table.hpp"
#include "balmer/support/error.hpp"

#include "exr_layout.hpp"
#include "readers.hpp"

namespace balmer::image {
namespace {

using Planes = std::map<std::string, std::vector<float>>;

template <class T>
const T* find_value(const Imf::Header& header, const std::string& name) {
    const auto* attribute = header.findTypedAttribute<Imf::TypedAttribute<T>>(name);
    return attribute != nullptr ? &attribute->value() : nullptr;
}

/// Files of ours are recognised by either tag, and those of others by their primaries.
ColourSpace space_of(const Imf::Header& header) {
    if (!Imf::hasChromaticities(header)) {
        const auto* id = find_value<std::string>(header, "colorInteropID");
        const auto* known =
            std::ranges::find(colour_spaces, id != nullptr ? *id : "", &ColourSpace::interop_id);
        return known != colour_spaces.end() ? *known : colour_spaces.front();
    }
    const auto xy = [](const Imath::V2f& point) { return Vec2d{point.x, point.y}; };
    const Imf::Chromaticities& tag = Imf::chromaticities(header);
    const Chromaticities given{xy(tag.red), xy(tag.green), xy(tag.blue), xy(tag.white)};
    const auto near = [](Vec2d a, Vec2d b) { return std::hypot(a.x - b.x, a.y - b.y) < 1e-4; };
    for (const ColourSpace& space : colour_spaces) {
        const std::optional<Chromaticities>& own = space.chromaticities;
        if (own && near(own->red, given.red) && near(own->green, given.green) &&
            near(own->blue, given.blue) && near(own->white, given.white)) {
            return space;
        }
    }
    return {.chromaticities = given};
}

/// Less those that the writer makes anew.
std::map<std::string, Attribute> attributes_of(const Imf::Header& header) {
    static const std::set<std::string_view> made_anew{"adoptedNeutral",
                                                      "acesImageContainerFlag",
                                                      "chunkCount",
                                                      "colorInteropID",
                                                      "dwaCompressionLevel",
                                                      "emissiveUnits",
                                                      "name",
                                                      "samplesPerPixel",
                                                      "spectralLayoutVersion",
                                                      "toneMapped",
                                                      "type",
                                                      "version",
                                                      "whiteLuminance",
                                                      band_width_attribute,
                                                      fluoresces_attribute,
                                                      light_layers_attribute,
                                                      reflectance_layers_attribute};
    std::map<std::string, Attribute> attributes;
    for (auto entry = header.begin(); entry != header.end(); ++entry) {
        const std::string name = entry.name();
        if (made_anew.contains(name)) continue;
        if (const auto* text = find_value<std::string>(header, name)) attributes[name] = *text;
        if (const auto* whole = find_value<int>(header, name)) attributes[name] = *whole;
        if (const auto* number = find_value<float>(header, name)) attributes[name] = *number;
        if (const auto* pair = find_value<Imath::V2f>(header, name))
            attributes[name] = Vec2f{pair->x, pair->y};
        if (const auto* ratio = find_value<Imf::Rational>(header, name))
            attributes[name] = Ratio{ratio->n, ratio->d};
        if (const auto* code = find_value<Imf::TimeCode>(header, name))
            attributes[name] = TimeCode{code->timeAndFlags(), code->userData()};
        if (const auto* matrix = find_value<Imath::M44f>(header, name))
            attributes[name] = std::bit_cast<Matrix44>(matrix->x);
    }
    return attributes;
}

ExrPart summary_of(const Imf::Header& header) {
    constexpr std::array types{"uint", "half", "float"};
    ExrPart part{header.hasName() ? header.name() : "",
                 compression_names().at(header.compression())};
    for (auto channel = header.channels().begin(); channel != header.channels().end(); ++channel)
        part.channels.push_back({channel.name(), types.at(channel.channel().type)});
    return part;
}

class ExrReader {
public:
    ExrReader(const std::filesystem::path& file, Image colour)
        : file_(file), input_(file.c_str()), header_(input_.header(0)), space_(space_of(header_)) {
        rec709_from_space_ = inverse(space_from_rec709(space_));
        if (!std::isnormal(rec709_from_space_.determinant()))
            fail("the header's chromaticities make no colour space");
        if (!space_.name.empty()) result_.space = space_;
        take_colour(std::move(colour));
        describe_frame();
        for (int i = 0; i < input_.parts(); ++i)
            result_.parts.push_back(summary_of(input_.header(i)));
    }

    void read_layers() {
        for (int i = 0; i < input_.parts(); ++i) read_part(i);
        take_colour_layers(light_layers_attribute, LayerKind::light);
        take_colour_layers(reflectance_layers_attribute, LayerKind::reflectance);
        if (find_value<float>(header_, band_width_attribute) != nullptr) take_spectra();
        take_data_layers();
    }

    ExrFile result() && { return std::move(result_); }

private:
    [[noreturn]] void fail(const std::string& cause) const {
        throw InputError(whole_file(file_), cause);
    }

    Vec3f in_rec709(Vec3f colour) const {
        return cast<float>(rec709_from_space_.vector(cast<double>(colour)));
    }

    void take_colour(Image image) {
        const std::vector<float> samples = get<std::vector<float>>(std::move(image.samples));
        const std::size_t channels = image.channels;
        const std::size_t count = samples.size() / channels;
        picture_.pixels.resize(count);
        picture_.alpha.resize(channels % 2 == 0 ? count : 0);
        tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
            const float* own = &samples[i * channels];
            picture_.pixels[i] =
                channels < 3 ? Vec3f{own[0], own[0], own[0]} : in_rec709({own[0], own[1], own[2]});
            if (channels % 2 == 0) picture_.alpha[i] = own[channels - 1];
        });
        taken_ = channels < 3 ? std::set<std::string>{"Y", "A"}
                              : std::set<std::string>{"R", "G", "B", "A"};
    }

    void describe_frame() {
        const Imath::Box2i& frame = header_.displayWindow();
        const Imath::V2i origin = header_.dataWindow().min - frame.min;
        picture_.frame_size = checked_size(frame.size().x + 1L, frame.size().y + 1L, file_);
        const Imath::V2i last = header_.dataWindow().size();
        picture_.size = checked_size(last.x + 1L, last.y + 1L, file_);
        picture_.origin = {origin.x, origin.y};
        picture_.attributes = attributes_of(header_);
        if (const int* count = find_value<int>(header_, "samplesPerPixel"))
            picture_.samples_per_pixel = *count;
        if (!Imf::hasWhiteLuminance(header_)) {
            const bool is_tone_mapped = header_.find("toneMapped") != header_.end();
            picture_.meaning = is_tone_mapped ? PixelMeaning::display : PixelMeaning::relative;
            return;
        }
        const float white = Imf::whiteLuminance(header_);
        if (!std::isnormal(white) || white < 0)
            fail("the header's whiteLuminance is not a positive number");
        if (white != 1) picture_.white_luminance = white;
    }

    void read_part(int index) {
        const Imf::Header& header = input_.header(index);
        const Imath::Box2i& window = header_.dataWindow();
        const bool fits =
            header.dataWindow() == window && !(header.hasType() && Imf::isDeepData(header.type()));
        Imf::FrameBuffer buffer;
        for (auto entry = header.channels().begin(); entry != header.channels().end(); ++entry) {
            const std::string name = entry.name();
            if (index == 0 && taken_.contains(name)) continue;
            const Imf::Channel& channel = entry.channel();
            // Other programs name a part's channels by the part alone.
            const bool is_bare = !name.contains('.') && index > 0;
            const std::string whole =
                is_bare && header.name() != name ? channel_name(header.name(), name) : name;
            if (!fits || channel.type == Imf::UINT || channel.xSampling * channel.ySampling != 1 ||
                planes_.contains(whole) || taken_.contains(whole)) {
                result_.left_out.push_back(whole);
                continue;
            }
            std::vector<float>& plane = planes_[whole];
            plane.resize(picture_.pixels.size());
            buffer.insert(name, Imf::Slice::Make(Imf::FLOAT, plane.data(), window));
        }
        if (buffer.begin() == buffer.end()) return;
        Imf::InputPart part(input_, index);
        part.setFrameBuffer(buffer);
        part.readPixels(window.min.y, window.max.y);
    }

    std::vector<float> take(const std::string& name) {
        return std::move(planes_.extract(name).mapped());
    }

    /// Another program may have dropped some of those that the header lists.
    void take_colour_layers(const char* attribute, LayerKind kind) {
        const auto* list = find_value<std::string>(header_, attribute);
        std::istringstream names(list != nullptr ? *list : "");
        for (std::string name; std::getline(names, name, ',');) {
            const auto has = [&](const char* axis) { return planes_.contains(name + axis); };
            if (!has(".R") || !has(".G") || !has(".B")) continue;
            Layer layer{name, kind};
            for (const char* axis : {"R", "G", "B"})
                layer.channels.push_back({axis, take(channel_name(name, axis))});
            transform_colours(layer, rec709_from_space_);
            picture_.layers.push_back(std::move(layer));
        }
    }

    void take_data_layers() {
        const std::size_t first = picture_.layers.size();
        for (auto& [name, values] : planes_) {
            const std::size_t dot = name.rfind('.');
            const std::string layer = dot == std::string::npos ? "" : name.substr(0, dot);
            const auto data = std::span(picture_.layers).subspan(first);
            const auto known = std::ranges::find(data, layer, &Layer::name);
            Layer& target = known != data.end() && !layer.empty()
                                ? *known
                                : picture_.layers.emplace_back(Layer{layer});
            target.channels.push_back(
                {name.substr(layer.empty() ? 0 : dot + 1), std::move(values)});
        }
    }

    /// The channels of a layer's bands, by their centres.
    std::map<double, std::string> bands_of(const std::string& layer) const {
        const std::string prefix = channel_name(layer, "S0.");
        std::map<double, std::string> bands;
        for (const auto& [name, values] : planes_) {
            if (!name.starts_with(prefix) || !name.ends_with("nm")) continue;
            std::string text = name.substr(prefix.size());
            std::ranges::replace(text, ',', '.');
            double nm = 0;
            std::from_chars(text.data(), text.data() + text.size(), nm);
            if (nm > 0 && nm < 1e4) bands[nm] = name;
        }
        return bands;
    }

    BandPlanes take_bands(const std::map<double, std::string>& bands, const BandLayout& layout) {
        BandPlanes planes;
        for (const auto& [nm, name] : bands) {
            const double expected_nm = layout.centre_nm(static_cast<int>(planes.size()));
            if (std::ssize(bands) != layout.count || !(std::abs(nm - expected_nm) < 1e-3))
                fail(fmt::format("some of the spectral bands that go with {} are missing", name));
            planes.push_back(take(name));
        }
        return planes;
    }

    void take_spectra() {
        const std::map<double, std::string> bands = bands_of("");
        if (bands.size() < 2) return;
        const int count = static_cast<int>(bands.size());
        const double first_nm = bands.begin()->first;
        SpectralBands& spectra = picture_.spectra.emplace(
            SpectralBands{{first_nm, (bands.rbegin()->first - first_nm) / (count - 1), count}});
        spectra.radiance = take_bands(bands, spectra.layout);
        const int* fluoresces = find_value<int>(header_, fluoresces_attribute);
        spectra.fluoresces = fluoresces != nullptr && *fluoresces != 0;
        const auto* response = find_value<std::vector<float>>(header_, response_attribute);
        if (response != nullptr && std::ssize(*response) == 3L * visible_nm_count) {
            for (auto rgb = response->begin(); rgb != response->end(); rgb += 3)
                spectra.response.push_back({rgb[0], rgb[1], rgb[2]});
        }
        for (const Layer& layer : picture_.layers) {
            const std::map<double, std::string> own = bands_of(layer.name);
            if (own.empty() || layer.kind != LayerKind::light) continue;
            LightGroupBands group{layer.name, {}, take_bands(own, spectra.layout)};
            const auto* lamp =
                find_value<std::vector<float>>(header_, lamp_attribute_prefix + layer.name);
            if (lamp != nullptr && std::ssize(*lamp) == count)
                group.lamp.assign(lamp->begin(), lamp->end());
            spectra.groups.push_back(std::move(group));
        }
    }

    const std::filesystem::path& file_;
    Imf::MultiPartInputFile input_;
    const Imf::Header& header_;
    ColourSpace space_;
    Transformd rec709_from_space_;
    ExrFile result_;
    Picture& picture_ = result_.picture;
    std::set<std::string> taken_;
    /// Those that no layer has taken yet.
    Planes planes_;
};

}  // namespace

ExrFile read_exr_file(const std::filesystem::path& file, ExrContents contents) {
    if (!Imf::isOpenExrFile(file.c_str())) {
        // That names a file which is missing, or no picture at all.
        read_image(file);
        throw InputError(whole_file(file), "not an EXR file");
    }
    Image colour = contents == ExrContents::header ? Image{{}, 3, std::vector<float>{}}
                                                   : read_exr_as_stored(file);
    check_finite(colour, file);
    try {
        ExrReader reader(file, std::move(colour));
        if (contents == ExrContents::everything) reader.read_layers();
        return std::move(reader).result();
    } catch (const Iex::BaseExc& error) {
        throw InputError(whole_file(file), error.what());
    }
}

Picture read_picture(const std::filesystem::path& file) {
    return read_exr_file(file, ExrContents::everything).picture;
}

}  // namespace balmer::image
