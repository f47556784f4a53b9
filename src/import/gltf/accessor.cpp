#include "accessor.hpp"

#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "balmer/import/text.hpp"

namespace balmer::import::gltf {
namespace {

/// Calls `use` with a value of the type that OpenGL's code names.
template <class Use>
void with_component(const Json& code, Use use) {
    switch (code.whole()) {
        case 5120:
            return use(std::int8_t{});
        case 5121:
            return use(std::uint8_t{});
        case 5122:
            return use(std::int16_t{});
        case 5123:
            return use(std::uint16_t{});
        case 5125:
            return use(std::uint32_t{});
        case 5126:
            return use(float{});
        default:
            code.fail("is not a type that glTF has");
    }
}

}  // namespace

Accessor::Accessor(Document& document, const Json& index,
                   std::initializer_list<std::string_view> types)
    : document_(document),
      json_(index.pick_from(document["accessors"])),
      count_(json_["count"].whole()) {
    const std::string_view type = json_["type"].text();
    if (!is_among(type, types)) {
        index.fail(fmt::format("needs an accessor of {}, but names one of {}", *types.begin(),
                               quoted_word(type)));
    }
    width_ = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    json_["count"].number(1, std::numeric_limits<std::int32_t>::max());
    if (!json_["bufferView"]) return;
    with_component(json_["componentType"],
                   [&](auto component) { run_of(json_, count_, width_ * sizeof component); });
}

const Accessor& Accessor::with_count(std::size_t count) const {
    if (count != count_)
        json_["count"].fail(fmt::format("must be {} for its use, but is {}", count, count_));
    return *this;
}

Accessor::Run Accessor::run_of(const Json& source, std::size_t count, std::size_t row_size) const {
    const std::string_view bytes = document_.view_bytes(source["bufferView"]);
    const Json view = source["bufferView"].pick_from(document_["bufferViews"]);
    const std::size_t stride =
        std::max<std::size_t>(view["byteStride"].number_or(0, 0, 252), row_size);
    const std::size_t offset = source["byteOffset"].whole_or(0);
    if (offset + (count - 1) * stride + row_size > bytes.size())
        source.fail("runs past the end of its buffer view");
    return {bytes.data() + offset, stride};
}

template <class Stored, class Value>
void Accessor::fill(std::vector<Value>& values, Rows rows) const {
    const bool is_normalised = std::is_integral_v<Stored> && std::is_floating_point_v<Value> &&
                               json_["normalized"].is_true();
    const auto copy_row = [&](const Run& run, std::size_t from, std::size_t to) {
        for (std::size_t i = 0; i < width_; ++i) {
            const auto stored =
                stored_at<Stored>(run.start + from * run.stride + i * sizeof(Stored));
            values[to * width_ + i] =
                is_normalised ? std::max(stored / double{std::numeric_limits<Stored>::max()}, -1.0)
                              : stored;
        }
    };
    if (json_["bufferView"]) {
        const Run run = run_of(json_, count_, width_ * sizeof(Stored));
        const std::size_t wanted = values.size() / width_;
        for (std::size_t i = 0; i < wanted; ++i) copy_row(run, rows.empty() ? i : rows[i], i);
    }
    const Json sparse = json_["sparse"];
    if (!sparse) return;
    const auto changes = static_cast<std::size_t>(sparse["count"].number(1, count_));
    document_.spend(changes, sparse);
    const Run changed = run_of(sparse["values"], changes, width_ * sizeof(Stored));
    with_component(sparse["indices"]["componentType"], [&]<class Index>(Index) {
        const Run places = run_of(sparse["indices"], changes, sizeof(Index));
        for (std::size_t i = 0; i < changes; ++i) {
            const double row = stored_at<Index>(places.start + i * places.stride);
            if (!(row >= 0 && row < count_))
                sparse["indices"].fail("holds one that is out of range");
            const auto found = std::lower_bound(rows.begin(), rows.end(), row);
            if (rows.empty()) copy_row(changed, i, static_cast<std::size_t>(row));
            if (found != rows.end() && *found == row) copy_row(changed, i, found - rows.begin());
        }
    });
}

template <class Value>
std::vector<Value> Accessor::read(Rows rows) const {
    const std::size_t size = (rows.empty() ? count_ : rows.size()) * width_;
    document_.spend(size, json_);
    std::vector<Value> values(size);
    with_component(json_["componentType"], [&]<class Stored>(Stored) {
        if constexpr (std::is_integral_v<Value> && !std::is_unsigned_v<Stored>) {
            json_["componentType"].fail("must be an unsigned integer, for indices");
        } else {
            fill<Stored>(values, rows);
        }
    });
    return values;
}

std::vector<float> Accessor::floats(Rows rows) const {
    std::vector<float> values = read<float>(rows);
    if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); }))
        json_.fail("holds a number that is not finite");
    return values;
}

std::vector<std::uint32_t> Accessor::indices(std::size_t end, Rows rows) const {
    std::vector<std::uint32_t> values = read<std::uint32_t>(rows);
    if (const std::uint32_t highest = std::ranges::max(values); highest >= end)
        json_.fail(
            fmt::format("holds the index {}, but there are only {} to choose from", highest, end));
    return values;
}

}  // namespace balmer::import::gltf
