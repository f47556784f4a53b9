#pragma once

#include <memory>
#include <vector>

#include <tbb/parallel_for.h>

#include "card.hpp"

namespace balmer::gpu {

template <auto Call>
struct Release {
    void operator()(void* address) const { (Card::shared().*Call)(address); }
};

/// An array in the GPU's memory.
template <class T>
class Buffer {
public:
    T* data() const { return data_.get(); }
    std::size_t size() const { return size_; }
    std::span<const T> view() const { return {data(), size_}; }

    /// What it held is lost. It keeps its room when it shrinks.
    T* resize(std::size_t size) {
        if (size > capacity_) {
            data_.reset();
            size_ = capacity_ = 0;
            data_.reset(static_cast<T*>(Card::shared().allocate(size * sizeof(T))));
            capacity_ = size;
        }
        size_ = size;
        return data();
    }

    /// Null if there are none.
    T* zeros(std::size_t size) {
        Card::shared().clear(resize(size), size * sizeof(T));
        return size > 0 ? data() : nullptr;
    }

    std::span<const T> assign(std::span<const T> items) {
        Card::shared().upload(resize(items.size()), items.data(), items.size_bytes());
        return view();
    }

    void read(std::span<T> items, std::size_t first = 0) const {
        Card::shared().download(items.data(), data() + first, items.size_bytes());
    }

    std::vector<T> read() const {
        std::vector<T> items(size_);
        read(items);
        return items;
    }

private:
    std::unique_ptr<T, Release<&Card::release>> data_;
    std::size_t size_ = 0, capacity_ = 0;
};

/// An array in the host's memory, for large and frequent downloads.
template <class T>
class PinnedArray {
public:
    std::span<T> resize(std::size_t size) {
        if (size > capacity_) {
            data_.reset(static_cast<T*>(Card::shared().allocate_pinned(size * sizeof(T))));
            capacity_ = size;
        }
        return {data_.get(), size};
    }

private:
    std::unique_ptr<T, Release<&Card::release_pinned>> data_;
    std::size_t capacity_ = 0;
};

/// Calls `take(index, item)` for all of a buffer, on the host's threads, a piece at a time.
template <class T, class Take>
void for_each_in(const Buffer<T>& buffer, PinnedArray<T>& staging, Take take) {
    constexpr std::size_t most = (std::size_t{32} << 20) / sizeof(T);
    for (std::size_t first = 0; first < buffer.size(); first += most) {
        const std::span<T> piece = staging.resize(std::min(most, buffer.size() - first));
        buffer.read(piece, first);
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, piece.size()), [&](const auto& range) {
            for (std::size_t i = range.begin(); i < range.end(); ++i) take(first + i, piece[i]);
        });
    }
}

}  // namespace balmer::gpu
