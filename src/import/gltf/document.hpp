#pragma once

#include <bit>
#include <cstring>
#include <deque>
#include <map>
#include <optional>

#include "balmer/import/warnings.hpp"
#include "balmer/model/scene.hpp"

#include "json.hpp"

namespace balmer::import::gltf {

/// A file's JSON and buffers, and the scene that is being made of them.
class Document {
public:
    Document(const std::filesystem::path& file, model::Scene start);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    Json operator[](std::string_view key) const { return Json(json_)[key]; }
    const SourceLocation& where() const { return json_.where; }

    /// The bytes of the buffer view that has this index.
    std::string_view view_bytes(const Json& index) const;
    model::ImageFile image_file(const Json& index);

    /// Counts numbers that are about to be stored or worked out. A small file can ask for endless
    /// copies of its data, so this throws at `cause` once they are out of all proportion to it.
    void spend(std::size_t count, const Json& cause);

    /// Each text is given once.
    void warn(const std::string& text) { warnings_.once(where(), text); }

    model::Scene scene;

private:
    struct Chunks {
        std::string_view json;
        /// Empty in a GLB that has none, and absent in a text file.
        std::optional<std::string_view> binary;
    };

    static Chunks split(std::string_view bytes, const SourceLocation& where);
    void check_support();
    std::string_view load_buffer(const Json& buffer);

    std::filesystem::path folder_;
    std::string bytes_;
    Chunks chunks_;
    JsonFile json_;
    std::map<std::filesystem::path, std::string> files_;
    std::deque<std::string> decoded_;
    std::vector<std::string_view> buffers_;
    std::map<std::size_t, model::ImageFile> images_;
    Warnings warnings_{scene};
    std::size_t input_size_, spent_ = 0;
};

/// Its "name", or else one such as "node_3".
std::string name_of(const Json& thing, std::string_view kind, std::size_t index);

/// glTF is little-endian, as are the machines that Balmer runs on.
template <class Value>
Value stored_at(const char* bytes) {
    static_assert(std::endian::native == std::endian::little);
    Value value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

}  // namespace balmer::import::gltf
