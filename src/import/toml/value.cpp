#include "value.hpp"

#include <cmath>

#include <fmt/core.h>

#include "balmer/math/match.hpp"
#include "balmer/support/files.hpp"

namespace balmer::import::scene_file {
namespace {

std::string describe(const Value& value) {
    return match(
        value.data, [](const Value::Table&) { return std::string("a table"); },
        [](const Value::List& list) { return fmt::format("a list of {}", list.items.size()); },
        [](double number) { return fmt::format("{}", number); },
        [](bool truth) { return fmt::format("{}", truth); },
        [](const std::string& text) { return fmt::format("the text \"{:.40}\"", text); },
        [](const Value::Date&) { return std::string("a date or time"); });
}

}  // namespace

std::span<const Value> Value::entries() const {
    if (!is_table()) must_be("a table");
    return get<Table>(data).entries;
}

std::span<const Value> Value::items() const {
    if (!is_list()) must_be("a list");
    return get<List>(data).items;
}

std::span<const Value> Value::items(std::size_t count) const {
    if (!is_list() || items().size() != count) must_be(fmt::format("a list of {}", count));
    return items();
}

bool Value::boolean() const {
    if (!is_boolean()) must_be("true or false");
    return get<bool>(data);
}

const std::string& Value::text() const {
    if (!is_text()) must_be("text in quotes");
    return get<std::string>(data);
}

double Value::number(Range range) const {
    if (!is_number()) must_be("a number");
    if (use != nullptr) use->range = range;
    const double result = get<double>(data);
    if (!std::isfinite(result)) must_be("a finite number");
    if (result <= 0 && range.lowest > 0) must_be("positive");
    if (result < range.lowest || result > range.highest) {
        must_be(fmt::format("from {:.10g} to {:.10g}", range.lowest, range.highest));
    }
    return result;
}

int Value::integer(Range range) const {
    const double result = number(range);
    if (use != nullptr) use->is_whole = true;
    if (result != std::floor(result)) must_be("a whole number");
    return static_cast<int>(result);
}

Vec2d Value::pair(Range range) const {
    const auto parts = items(2);
    return {parts[0].number(range), parts[1].number(range)};
}

Vec2d Value::number_or_pair(Range range) const {
    if (is_list()) return pair(range);
    const double both = number(range);
    return {both, both};
}

Vec3d Value::triple(Range range) const {
    const auto parts = items(3);
    return {parts[0].number(range), parts[1].number(range), parts[2].number(range)};
}

Vec3d Value::direction() const {
    const Vec3d vector = triple();
    if (length(vector) < any_size.lowest) {
        fail(fmt::format("\"{}\" is a direction, so it cannot be zero", key));
    }
    return normalize(vector);
}

std::filesystem::path Value::input_file() const {
    return files->found.emplace_back(find_input(text(), files->folder, where));
}

void Value::share(NamedFiles& named) {
    files = &named;
    if (auto* table = get_if<Table>(&data)) {
        for (Value& entry : table->entries) entry.share(named);
    } else if (auto* list = get_if<List>(&data)) {
        for (Value& item : list->items) item.share(named);
    }
}

const SourceLocation& Value::origin() const {
    if (where.line == 0 || !is_list()) return where;
    for (const Value& item : items()) {
        if (const SourceLocation& place = item.origin(); place.line == 0) return place;
    }
    return where;
}

void Value::fail(const std::string& cause) const { throw InputError(origin(), cause); }

void Value::must_be(const std::string& expected) const {
    if (use != nullptr && use->is_blank)
        fail(fmt::format("\"{}\" has no value to start from; give it one with --set", key));
    fail(fmt::format("{}\"{}\" must be {}, not {}", in_list ? "this item of " : "", key, expected,
                     describe(*this)));
}

}  // namespace balmer::import::scene_file
