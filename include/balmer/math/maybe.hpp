#pragma once

#include <optional>

namespace balmer {

/// An optional for plain data on the hot path. The union in `std::optional` keeps g++ from holding
/// the fields in registers, and copying them through memory stalls the processor.
template <class T>
class Maybe {
public:
    constexpr Maybe() = default;
    constexpr Maybe(std::nullopt_t /*nothing*/) {}
    constexpr Maybe(const T& value) : value_(value), is_present_(true) {}

    constexpr explicit operator bool() const { return is_present_; }
    constexpr const T& operator*() const { return value_; }
    constexpr T& operator*() { return value_; }
    constexpr const T* operator->() const { return &value_; }
    constexpr T* operator->() { return &value_; }

private:
    T value_{};
    bool is_present_ = false;
};

}  // namespace balmer
