#include "document.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/core.h>

#include "balmer/import/assets.hpp"
#include "balmer/import/text.hpp"

namespace balmer::import::gltf {
namespace {

/// Those that are followed, and those that do not change a picture.
constexpr std::array known_extensions{"EXT_mesh_gpu_instancing",
                                      "KHR_lights_punctual",
                                      "KHR_materials_clearcoat",
                                      "KHR_materials_dispersion",
                                      "KHR_materials_emissive_strength",
                                      "KHR_materials_ior",
                                      "KHR_materials_iridescence",
                                      "KHR_materials_pbrSpecularGlossiness",
                                      "KHR_materials_sheen",
                                      "KHR_materials_specular",
                                      "KHR_materials_transmission",
                                      "KHR_materials_unlit",
                                      "KHR_materials_variants",
                                      "KHR_materials_volume",
                                      "KHR_mesh_quantization",
                                      "KHR_texture_transform",
                                      "KHR_xmp",
                                      "KHR_xmp_json_ld"};

bool is_known(std::string_view extension) {
    return std::ranges::contains(known_extensions, extension);
}

const char* remedy_for(std::string_view extension) {
    if (extension.ends_with("_compression")) return "export it again with compression turned off";
    if (extension.contains("_texture_")) return "export it again with PNG or JPEG pictures";
    return "export it again without that";
}

bool is_data(std::string_view uri) { return uri.starts_with("data:"); }

std::string decode_data(const Json& uri) {
    static constexpr auto values = [] {
        constexpr std::string_view digits =
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> table{};
        table.fill(64);
        for (std::size_t i = 0; i < digits.size(); ++i) table[digits[i]] = i;
        return table;
    }();
    constexpr std::string_view marker = ";base64,";
    std::string_view text = uri.text();
    const std::size_t start = text.find(marker);
    if (start == std::string_view::npos) uri.fail("must hold its data as base64");
    text.remove_prefix(start + marker.size());
    while (text.ends_with('=')) text.remove_suffix(1);

    std::string bytes;
    bytes.reserve(text.size() * 3 / 4);
    std::uint32_t bits = 0, bit_count = 0;
    for (const unsigned char letter : text) {
        if (values[letter] == 64) uri.fail("is not valid base64");
        bits = (bits & 0xFF) << 6 | values[letter];
        bit_count += 6;
        if (bit_count < 8) continue;
        bit_count -= 8;
        bytes += static_cast<char>(bits >> bit_count);
    }
    return bytes;
}

/// Undoes percent-encoding. A % that starts no code stands for itself, as some exporters mean it.
std::string file_name_in(const Json& uri) {
    const std::string_view text = uri.text();
    if (text.contains("://"))
        uri.fail("is an address, and Balmer reads only local files; give a relative path");
    std::string name;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char* digits = text.data() + i + 1;
        unsigned char code = 0;
        const bool is_code = text[i] == '%' && i + 2 < text.size() &&
                             std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2;
        name += is_code ? static_cast<char>(code) : text[i];
        if (is_code) i += 2;
    }
    constexpr std::size_t longest_path = 4096;
    if (name.size() > longest_path ||
        std::ranges::any_of(name, [](unsigned char byte) { return byte < ' '; }))
        uri.fail("is not a file's name");
    return name;
}

}  // namespace

Document::Document(const std::filesystem::path& file, model::Scene start)
    : scene(std::move(start)),
      folder_(file.parent_path()),
      bytes_(extension_of(file) == ".glb" ? read_file(file) : read_text(file)),
      chunks_(split(bytes_, whole_file(file))),
      json_(chunks_.json, whole_file(file), !chunks_.binary),
      input_size_(bytes_.size()) {
    scene.input_files.push_back(file);
    check_support();
    for (const Json& buffer : (*this)["buffers"].items()) {
        const std::string_view bytes = load_buffer(buffer);
        const std::size_t length = buffer["byteLength"].whole();
        if (bytes.size() < length) {
            const std::string_view uri = buffer["uri"].text_or("data:");
            buffer.fail(fmt::format("is cut short: {} holds {} of its {} bytes",
                                    is_data(uri) ? "the file" : quoted_word(uri), bytes.size(),
                                    length));
        }
        buffers_.push_back(bytes.substr(0, length));
    }
}

Document::Chunks Document::split(std::string_view bytes, const SourceLocation& where) {
    if (!bytes.starts_with("glTF")) return {bytes};
    const auto take = [&](std::size_t count) {
        if (bytes.size() < count) throw InputError(where, "the file is cut short");
        return std::exchange(bytes, bytes.substr(count)).substr(0, count);
    };
    const auto take_word = [&] { return stored_at<std::uint32_t>(&take(4).front()); };
    take(4);
    if (const std::uint32_t version = take_word(); version != 2)
        throw InputError(where, fmt::format("this is GLB version {}, and only 2 is read", version));
    bytes = take(std::max(take_word(), 12U) - 12);
    std::map<std::string_view, std::string_view> chunks;
    // Only the first two can be ours.
    for (int i = 0; i < 2 && !bytes.empty(); ++i) {
        const std::uint32_t length = take_word();
        const std::string_view kind = take(4);
        chunks.emplace(kind, take(length));
    }
    if (!chunks.contains("JSON")) throw InputError(where, "the file has no JSON chunk");
    return {chunks["JSON"], chunks[{"BIN\0", 4}]};
}

void Document::check_support() {
    const Json version = (*this)["asset"]["version"];
    if (!version.text().starts_with("2."))
        version.fail(fmt::format("is {}, and only glTF 2 is read", quoted_word(version.text())));
    for (const Json& name : (*this)["extensionsRequired"].items()) {
        if (is_known(name.text())) continue;
        name.fail(fmt::format("is {}, which Balmer lacks; {}", quoted_word(name.text()),
                              remedy_for(name.text())));
    }
    for (const Json& name : (*this)["extensionsUsed"].items()) {
        if (!is_known(name.text()))
            warn("ignoring the optional extension " + quoted_word(name.text()));
    }
}

std::string_view Document::load_buffer(const Json& buffer) {
    const Json uri = buffer["uri"];
    if (!uri && buffers_.empty() && chunks_.binary) return *chunks_.binary;
    if (is_data(uri.text())) return decoded_.emplace_back(decode_data(uri));
    const std::filesystem::path file = find_input(file_name_in(uri), folder_, where());
    const auto [known, is_new] = files_.try_emplace(std::filesystem::canonical(file));
    if (is_new) {
        known->second = read_file(file);
        input_size_ += known->second.size();
        scene.input_files.push_back(file);
    }
    return known->second;
}

std::string_view Document::view_bytes(const Json& index) const {
    const Json view = index.pick_from((*this)["bufferViews"]);
    const std::string_view buffer = buffers_[view["buffer"].index_in((*this)["buffers"])];
    const std::size_t offset = view["byteOffset"].whole_or(0);
    const std::size_t length = view["byteLength"].whole();
    if (offset + length > buffer.size()) view.fail("runs past the end of its buffer");
    return buffer.substr(offset, length);
}

model::ImageFile Document::image_file(const Json& index) {
    const std::size_t number = index.index_in((*this)["images"]);
    const auto [known, is_new] = images_.try_emplace(number);
    model::ImageFile& file = known->second;
    if (!is_new) return file;
    file.where = where();
    const Json image = (*this)["images"].item(number);
    const Json uri = image["uri"];
    if (uri && !is_data(uri.text())) {
        file.path = find_asset(file_name_in(uri), folder_, where(), scene).path;
        return file;
    }
    file.path = fmt::format("images[{}]", number);
    file.embedded = std::make_shared<const std::string>(
        uri ? decode_data(uri) : std::string(view_bytes(image["bufferView"])));
    spend(file.embedded->size() / sizeof(float), image);
    return file;
}

void Document::spend(std::size_t count, const Json& cause) {
    constexpr std::size_t for_any_file = 1 << 24, for_each_byte = 32;
    const std::size_t limit = for_any_file + for_each_byte * input_size_;
    spent_ += count;
    if (spent_ > limit) {
        cause.fail(
            fmt::format("makes the scene grow past {} numbers, the limit for {} bytes of input",
                        limit, input_size_));
    }
}

std::string name_of(const Json& thing, std::string_view kind, std::size_t index) {
    const std::string_view name = thing["name"].text_or("");
    return name.empty() ? fmt::format("{}_{}", kind, index) : std::string(name);
}

}  // namespace balmer::import::gltf
