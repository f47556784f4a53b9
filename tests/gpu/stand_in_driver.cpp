// Stands in for NVIDIA's libcuda.so.1, and runs the kernels on the CPU. Its GPU is a process that
// is forked before any scene is loaded, so neither side can follow a pointer into the other.
//
// STAND_IN_MEGABYTES sets its memory. With none, there is no GPU.

#include <cstdlib>
#include <map>
#include <string>

#include <dlfcn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "balmer/math/built_table.hpp"
#undef BALMER_BUILT_TABLE
#define BALMER_BUILT_TABLE

// Backwards, since nothing may depend on the order of the threads.
#define BALMER_KERNEL(name, registers, function)                             \
    extern "C" void name(const balmer::gpu::Job& job) {                      \
        using namespace balmer::gpu;                                         \
        for (std::uint32_t i = job.thread_count; i-- > 0;) function(job, i); \
    }
#include "kernels.hpp"

extern "C" {
auto kernel_sizes = balmer::gpu::shared_sizes;
}

namespace {

using balmer::gpu::Job;

constexpr int out_of_memory = 2, no_device = 100, not_found = 500, illegal_address = 700;

enum class Order : std::uint8_t { upload, download, fill, launch };

struct Request {
    Order order;
    void* address;
    std::size_t bytes;
};

int line = -1;
/// Never used again, so that memory that was freed is not found intact.
std::byte* unused = nullptr;
std::size_t free_bytes = 0;
std::map<void*, std::size_t> allocations;

bool put(const void* from, std::size_t bytes) {
    return send(line, from, bytes, MSG_NOSIGNAL) == static_cast<ssize_t>(bytes);
}

bool get(void* to, std::size_t bytes) {
    return recv(line, to, bytes, MSG_WAITALL) == static_cast<ssize_t>(bytes);
}

[[noreturn]] void serve() {
    // A kernel's arguments last only as long as it runs.
    std::array<Job, 16> jobs;
    std::size_t launches = 0;
    for (Request request; get(&request, sizeof request);) {
        const auto [order, address, bytes] = request;
        unsigned char value = 0;
        if (order == Order::upload) get(address, bytes);
        if (order == Order::download) put(address, bytes);
        if (order == Order::fill && get(&value, 1)) std::memset(address, value, bytes);
        if (order != Order::launch) continue;
        Job& job = jobs[launches++ % jobs.size()];
        if (get(&job, sizeof job)) reinterpret_cast<void (*)(const Job&)>(address)(job);
        std::memset(static_cast<void*>(&job), 0xff, sizeof job);
    }
    _exit(0);
}

int ask(Request request, const void* more = nullptr, std::size_t bytes = 0) {
    return put(&request, sizeof request) && put(more, bytes) ? 0 : illegal_address;
}

int look_up(void** address, const char* name) {
    *address = dlsym(dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD), name);
    return *address != nullptr ? 0 : not_found;
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int cuInit(unsigned /*flags*/) {
    const char* megabytes = std::getenv("STAND_IN_MEGABYTES");
    free_bytes = std::stoul(megabytes != nullptr ? megabytes : "64") << 20;
    if (free_bytes == 0) return no_device;
    constexpr std::size_t addresses = std::size_t{1} << 34;
    unused = static_cast<std::byte*>(mmap(nullptr, addresses, PROT_READ | PROT_WRITE,
                                          MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    std::array<int, 2> ends{};
    socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data());
    const bool is_gpu = fork() == 0;
    line = ends[is_gpu ? 0 : 1];
    close(ends[is_gpu ? 1 : 0]);
    if (is_gpu) serve();
    return mprotect(unused, addresses, PROT_NONE);
}

int cuGetErrorString(int /*status*/, const char** text) {
    *text = "the stand-in failed";
    return 0;
}

int cuDeviceGetName(char* name, int /*room*/, int /*device*/) {
    std::ranges::copy("stand-in GPU", name);
    return 0;
}

int cuDeviceGet(int* /*device*/, int /*ordinal*/) { return 0; }
int cuDevicePrimaryCtxRetain(void** /*context*/, int /*device*/) { return 0; }
int cuCtxSetCurrent(void* /*context*/) { return 0; }
int cuCtxGetLimit(std::size_t* /*value*/, int /*limit*/) { return 0; }
int cuCtxSetLimit(int /*limit*/, std::size_t /*value*/) { return 0; }
int cuModuleLoadData(void** /*module*/, const void* /*image*/) { return 0; }

int cuModuleGetFunction(void** function, void* /*module*/, const char* name) {
    return look_up(function, name);
}

int cuModuleGetGlobal_v2(void** address, std::size_t* /*bytes*/, void* /*module*/,
                         const char* name) {
    return look_up(address, name);
}

int cuMemGetInfo_v2(std::size_t* free, std::size_t* total) {
    *free = *total = free_bytes;
    return 0;
}

int cuMemsetD8_v2(void* address, unsigned char value, std::size_t bytes) {
    return ask({Order::fill, address, bytes}, &value, 1);
}

/// New and freed memory is all NaNs, as a real GPU's may be.
int cuMemAlloc_v2(void** address, std::size_t bytes) {
    if (bytes > free_bytes) return out_of_memory;
    free_bytes -= bytes;
    *address = std::exchange(unused, unused + (bytes + 255) / 256 * 256);
    allocations[*address] = bytes;
    return cuMemsetD8_v2(*address, 0xff, bytes);
}

int cuMemFree_v2(void* address) {
    free_bytes += allocations.at(address);
    return cuMemsetD8_v2(address, 0xff, allocations.at(address));
}

int cuMemAllocHost_v2(void** address, std::size_t bytes) {
    *address = std::aligned_alloc(256, (bytes + 255) / 256 * 256);
    return 0;
}

int cuMemFreeHost(void* address) {
    std::free(address);
    return 0;
}

int cuMemcpyHtoD_v2(void* to, const void* from, std::size_t bytes) {
    return ask({Order::upload, to, bytes}, from, bytes);
}

int cuMemcpyDtoH_v2(void* to, void* from, std::size_t bytes) {
    return ask({Order::download, from, bytes}) == 0 && get(to, bytes) ? 0 : illegal_address;
}

int cuLaunchKernel(void* function, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned, void* /*stream*/, void** arguments, void** /*extra*/) {
    return ask({Order::launch, function, 0}, arguments[0], sizeof(Job));
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)
