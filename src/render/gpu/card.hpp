#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>

namespace balmer::gpu {

struct Job;

/// The kernels for every architecture that the build was asked for. Empty in a build without CUDA.
extern const std::span<const unsigned long long> kernel_image;

/// The first GPU that CUDA shows, with our kernels loaded. The driver is found when the program
/// runs, so that one build serves machines with and without it. Failures throw `runtime_error`.
class Card {
public:
    /// Opens it on first use.
    static Card& shared();

    const std::string& name() const { return name_; }
    std::size_t free_bytes() const;

    void* allocate(std::size_t bytes) const;
    void release(void* address) const noexcept;
    /// The host's memory, but of a kind that copies several times as fast.
    void* allocate_pinned(std::size_t bytes) const;
    void release_pinned(void* address) const noexcept;

    void clear(void* address, std::size_t bytes) const;
    void upload(void* to, const void* from, std::size_t bytes) const;
    /// Waits for the kernels that have been launched.
    void download(void* to, const void* from, std::size_t bytes) const;

    /// For each thread. It only ever grows.
    void reserve_stack(std::size_t bytes) const;
    void launch(const std::string& kernel, std::size_t thread_count, Job& job) const;

private:
    struct Driver;

    Card();
    void load_kernels();
    void* address_of(const char* symbol) const;
    /// The driver, ready for calls from this thread.
    const Driver& driver() const;
    void check(int status) const;

    std::unique_ptr<Driver> driver_;
    std::string name_;
    void *context_ = nullptr, *module_ = nullptr;
};

}  // namespace balmer::gpu
