#pragma once

#include <map>

#include "balmer/film/light_layout.hpp"
#include "balmer/light/light_guide.hpp"
#include "balmer/scene/scene.hpp"

#include "buffer.hpp"

namespace balmer::gpu {

/// Copies to the GPU all that some plain data refers to, and gives the same data with its pointers
/// turned to the copies. Those last until the mirror is cleared.
class Mirror {
public:
    Scene of(Scene scene);
    LightGuide of(LightGuide guide);
    LightLayout of(LightLayout layout);

    void clear();

private:
    class Redirector;

    /// Small arrays share one, since each call to the driver is slow.
    struct Page {
        Buffer<std::byte> buffer;
        std::vector<std::byte> contents;
        std::size_t uploaded = 0;
    };

    template <class T>
    T mirrored(T value);
    const void* copy(std::span<const std::byte> bytes);

    /// By the address and size of the original, which several things may share.
    std::map<std::pair<const void*, std::size_t>, const void*> copies_;
    std::vector<Buffer<std::byte>> large_;
    std::vector<Page> pages_;
    std::size_t page_ = 0;
};

}  // namespace balmer::gpu
