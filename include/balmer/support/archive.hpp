#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <type_traits>
#include <vector>

namespace balmer {

/// Saves values or loads them, so that one list of a class's state serves both ways. A class gives
/// that list as `void transfer(Archive&)`; anything else is copied byte for byte. The lists make up
/// the checkpoint format, so a change to one needs a new version and a migration.
class Archive {
public:
    static_assert(std::endian::native == std::endian::little);

    /// What was loaded cannot be the state of this job.
    struct Mismatch : std::runtime_error {
        Mismatch() : std::runtime_error("the stored state does not fit") {}
    };

    enum class Way : std::uint8_t { saving, loading };

    /// `move` takes the bytes or fills them.
    Archive(Way way, std::function<void(std::span<std::byte>)> move)
        : way_(way), move_(std::move(move)) {}

    bool is_loading() const { return way_ == Way::loading; }

    template <class... Values>
    void operator()(Values&... values) {
        (transfer(values), ...);
    }

    /// A list that may load with any length up to `longest`.
    template <class Item>
    void growing(std::vector<Item>& items, std::size_t longest) {
        std::uint64_t count = items.size();
        transfer(count);
        if (count > longest) throw Mismatch();
        // By steps, so that a damaged count meets the file's end before it takes much memory.
        constexpr std::size_t step = 4096;
        if (is_loading()) items.clear();
        for (std::size_t done = 0; done < count; done += step) {
            const std::size_t more = std::min(step, count - done);
            if (is_loading()) items.resize(done + more);
            transfer_items(std::span(items).subspan(done, more));
        }
    }

private:
    template <class Value>
    static constexpr bool has_list =
        requires(Value& value, Archive& archive) { value.transfer(archive); };

    template <class Value>
    void transfer(Value& value) {
        transfer_items(std::span(&value, 1));
    }

    template <class Value>
    void transfer(std::optional<Value>& value) {
        std::uint8_t is_present = value.has_value();
        transfer(is_present);
        if (is_present == 0) return value.reset();
        transfer(value ? *value : value.emplace());
    }

    /// Its length follows from the job, so a damaged file cannot ask for memory.
    template <class Item>
    void transfer(std::vector<Item>& items) {
        std::uint64_t count = items.size();
        transfer(count);
        if (count != items.size()) throw Mismatch();
        transfer_items(std::span(items));
    }

    template <class Item>
    void transfer_items(std::span<Item> items) {
        if constexpr (has_list<Item>) {
            for (Item& item : items) item.transfer(*this);
        } else {
            static_assert(std::is_trivially_copyable_v<Item>);
            if (!items.empty()) move_(std::as_writable_bytes(items));
        }
    }

    Way way_;
    std::function<void(std::span<std::byte>)> move_;
};

/// Passes all of a job's state through an archive.
using Transfer = std::function<void(Archive&)>;

}  // namespace balmer
