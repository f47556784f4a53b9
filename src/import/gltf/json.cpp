#include "json.hpp"

#include <fmt/core.h>

#include "balmer/import/text.hpp"

namespace balmer::import::gltf {
namespace {

constexpr int deepest_json = 128;

/// The offset of the first bracket that lies too deep, if any.
std::size_t first_too_deep(std::string_view text) {
    std::ptrdiff_t depth = 0;
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        if (letter == '"') {
            is_quoted = !is_quoted;
        } else if (is_quoted) {
            if (letter == '\\') ++i;
        } else if (letter == '[' || letter == '{') {
            if (++depth > deepest_json) return i;
        } else if (letter == ']' || letter == '}') {
            --depth;
        }
    }
    return std::string_view::npos;
}

/// Paths are found only when an error needs one, so that reading pays nothing for them.
bool find_path(const nlohmann::json& from, const nlohmann::json* target, std::string& path) {
    if (&from == target) return true;
    if (!from.is_structured()) return false;
    std::size_t index = 0;
    for (auto child = from.begin(); child != from.end(); ++child, ++index) {
        if (!find_path(*child, target, path)) continue;
        path.insert(0, from.is_array() ? fmt::format("[{}]", index) : '.' + printable(child.key()));
        return true;
    }
    return false;
}

}  // namespace

JsonFile::JsonFile(std::string_view text, SourceLocation file, bool has_lines)
    : where(std::move(file)) {
    const auto place_of = [&](std::size_t offset) {
        return has_lines ? LineIndex(where, text).at(static_cast<std::ptrdiff_t>(offset)) : where;
    };
    if (const std::size_t offset = first_too_deep(text); offset != std::string_view::npos) {
        throw InputError(place_of(offset),
                         fmt::format("the JSON nests over {} deep", deepest_json));
    }
    try {
        root = nlohmann::json::parse(text);
    } catch (const nlohmann::json::parse_error& error) {
        if (error.byte > text.size()) throw InputError(where, "the JSON is cut short");
        const std::string_view message = error.what();
        throw InputError(place_of(error.byte - 1),
                         "not valid JSON:" + printable(message.substr(message.find(':') + 1), 160));
    } catch (const nlohmann::json::out_of_range&) {
        throw InputError(where, "the JSON holds a number that is too large");
    }
}

Json Json::operator[](std::string_view key) const {
    Json child = *this;
    if (!*this) return child;
    expect(value_->is_object(), "an object");
    const auto found = value_->find(key);
    if (found == value_->end() || found->is_null()) {
        child.missing_key_ = key;
    } else {
        child.value_ = &*found;
    }
    return child;
}

std::size_t Json::size() const {
    if (!*this) return 0;
    expect(value_->is_array(), "a list");
    return value_->size();
}

Json Json::item(std::size_t index) const {
    if (index >= size()) fail("is too short");
    Json child = *this;
    child.value_ = &(*value_)[index];
    return child;
}

std::vector<Json> Json::items() const {
    std::vector<Json> all;
    all.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) all.push_back(item(i));
    return all;
}

std::size_t Json::index_in(const Json& list) const {
    const std::size_t index = whole();
    if (index >= list.size())
        fail(fmt::format("is {}, but there are only {} to choose from", index, list.size()));
    return index;
}

double Json::number(double lowest, double highest) const {
    expect(value_->is_number(), "a number");
    const auto value = value_->get<double>();
    if (value < lowest || value > highest)
        fail(fmt::format("must be from {:g} to {:g}, but is {}", lowest, highest, value));
    return value;
}

std::size_t Json::whole() const {
    const double value = number(0, 1e15);
    expect(value == std::floor(value), "a whole number");
    return static_cast<std::size_t>(value);
}

std::vector<double> Json::numbers_or(std::vector<double> otherwise) const {
    if (!*this) return otherwise;
    if (size() != otherwise.size()) fail(fmt::format("must hold {} numbers", otherwise.size()));
    for (std::size_t i = 0; i < otherwise.size(); ++i) otherwise[i] = item(i).number();
    return otherwise;
}

Vec3d Json::triple_or(Vec3d otherwise) const {
    const std::vector<double> values = numbers_or({otherwise.x, otherwise.y, otherwise.z});
    return {values[0], values[1], values[2]};
}

std::string_view Json::text() const {
    expect(value_->is_string(), "text");
    return value_->get_ref<const std::string&>();
}

bool Json::is_true() const {
    if (!*this) return false;
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
}

void Json::expect(bool is_right, const char* kind) const {
    if (!*this || !is_right) fail(fmt::format("must be {}", kind));
}

void Json::fail(const std::string& cause) const {
    std::string path = *this ? "" : '.' + missing_key_;
    find_path(file_->root, value_, path);
    throw InputError(file_->where, fmt::format("{} {}", path.empty() ? "the file" : path.substr(1),
                                               *this ? cause : "is missing"));
}

}  // namespace balmer::import::gltf
