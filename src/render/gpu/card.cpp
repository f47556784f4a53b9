#include "card.hpp"

#include <stdexcept>

#include <dlfcn.h>
#include <fmt/core.h>

#include "job.hpp"

namespace balmer::gpu {
namespace {

// From cuda.h.
constexpr int out_of_memory = 2, no_device = 100, no_binary_for_gpu = 209, invalid_ptx = 218,
              unsupported_ptx_version = 222;
constexpr int stack_size_limit = 0;

[[noreturn]] void refuse(std::string_view reason) {
    throw std::runtime_error(fmt::format("--device cuda: {}", reason));
}

void* driver_library() {
    void* library = dlopen("libcuda.so.1", RTLD_NOW);
    if (library == nullptr) refuse("there is no NVIDIA driver on this machine (libcuda.so.1)");
    return library;
}

}  // namespace

template <class... Arguments>
struct DriverCall {
    DriverCall(void* library, const char* name)
        : function(reinterpret_cast<int (*)(Arguments...)>(dlsym(library, name))) {
        if (function == nullptr)
            refuse(fmt::format("the NVIDIA driver is too old to have {}", name));
    }

    int operator()(Arguments... arguments) const { return function(arguments...); }

    int (*function)(Arguments...);
};

struct Card::Driver {
    using Size = std::size_t;
    void* library = driver_library();
    DriverCall<unsigned> init{library, "cuInit"};
    DriverCall<int, const char**> error_text{library, "cuGetErrorString"};
    DriverCall<int*, int> device{library, "cuDeviceGet"};
    DriverCall<char*, int, int> name{library, "cuDeviceGetName"};
    DriverCall<void**, int> retain_context{library, "cuDevicePrimaryCtxRetain"};
    DriverCall<void*> set_context{library, "cuCtxSetCurrent"};
    DriverCall<Size*, int> limit{library, "cuCtxGetLimit"};
    DriverCall<int, Size> set_limit{library, "cuCtxSetLimit"};
    DriverCall<void**, const void*> load_module{library, "cuModuleLoadData"};
    DriverCall<void**, void*, const char*> function{library, "cuModuleGetFunction"};
    DriverCall<void**, Size*, void*, const char*> global{library, "cuModuleGetGlobal_v2"};
    DriverCall<Size*, Size*> memory{library, "cuMemGetInfo_v2"};
    DriverCall<void**, Size> allocate{library, "cuMemAlloc_v2"};
    DriverCall<void*> release{library, "cuMemFree_v2"};
    DriverCall<void**, Size> allocate_pinned{library, "cuMemAllocHost_v2"};
    DriverCall<void*> release_pinned{library, "cuMemFreeHost"};
    DriverCall<void*, unsigned char, Size> fill{library, "cuMemsetD8_v2"};
    DriverCall<void*, const void*, Size> upload{library, "cuMemcpyHtoD_v2"};
    DriverCall<void*, const void*, Size> download{library, "cuMemcpyDtoH_v2"};
    DriverCall<void*, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void*,
               void**, void**>
        launch{library, "cuLaunchKernel"};
};

Card& Card::shared() {
    static Card card;
    return card;
}

Card::Card() {
    if (kernel_image.empty())
        refuse(
            "this build has no CUDA kernels; with nvcc and clang++-22, configure -Dcuda=enabled");
    driver_ = std::make_unique<Driver>();
    const int status = driver_->init(0);
    if (status == no_device) refuse("the NVIDIA driver sees no GPU");
    check(status);
    int device = 0;
    check(driver_->device(&device, 0));
    std::array<char, 256> name{};
    check(driver_->name(name.data(), name.size() - 1, device));
    name_ = name.data();
    check(driver_->retain_context(&context_, device));
    load_kernels();
}

void Card::load_kernels() {
    const int status = driver().load_module(&module_, kernel_image.data());
    if (status == no_binary_for_gpu || status == invalid_ptx || status == unsupported_ptx_version)
        refuse(fmt::format("the {} or its driver is too old for this build's kernels", name_));
    check(status);
    auto sizes = shared_sizes;
    download(&sizes, address_of("kernel_sizes"), sizeof sizes);
    if (sizes != shared_sizes)
        refuse("the kernels were compiled with other settings than the host");
    upload(address_of("_ZN6balmer13albedo_tablesE"), &albedo_tables, sizeof albedo_tables);
    upload(address_of("_ZN6balmer9rgb_table12coefficientsE"), rgb_table::coefficients,
           sizeof rgb_table::coefficients);
}

void* Card::address_of(const char* symbol) const {
    void* address = nullptr;
    check(driver().global(&address, nullptr, module_, symbol));
    return address;
}

const Card::Driver& Card::driver() const {
    check(driver_->set_context(context_));
    return *driver_;
}

void Card::check(int status) const {
    if (status == 0) return;
    const char* text = nullptr;
    driver_->error_text(status, &text);
    const std::string card = name_.empty() ? "GPU" : name_;
    if (status == out_of_memory) refuse(fmt::format("the {} has too little free memory", card));
    refuse(fmt::format("the {} failed: {} (CUDA error {})", card, text != nullptr ? text : "",
                       status));
}

std::size_t Card::free_bytes() const {
    std::size_t free = 0;
    std::size_t total = 0;
    check(driver().memory(&free, &total));
    return free;
}

void* Card::allocate(std::size_t bytes) const {
    void* address = nullptr;
    const int status = driver().allocate(&address, bytes);
    if (status == out_of_memory) {
        refuse(
            fmt::format("the {} has too little memory: the job needs at least {:.0f} MB more, and "
                        "{:.0f} MB are "
                        "free; use a smaller --region, fewer passes, or --device cpu",
                        name_, std::ceil(1e-6 * bytes), std::floor(1e-6 * free_bytes())));
    }
    check(status);
    return address;
}

void* Card::allocate_pinned(std::size_t bytes) const {
    void* address = nullptr;
    const int status = driver().allocate_pinned(&address, bytes);
    if (status == out_of_memory) throw std::bad_alloc();
    check(status);
    return address;
}

void Card::release(void* address) const noexcept {
    driver_->set_context(context_);
    driver_->release(address);
}

void Card::release_pinned(void* address) const noexcept {
    driver_->set_context(context_);
    driver_->release_pinned(address);
}

void Card::clear(void* address, std::size_t bytes) const {
    if (bytes > 0) check(driver().fill(address, 0, bytes));
}

void Card::upload(void* to, const void* from, std::size_t bytes) const {
    if (bytes > 0) check(driver().upload(to, from, bytes));
}

void Card::download(void* to, const void* from, std::size_t bytes) const {
    if (bytes > 0) check(driver().download(to, from, bytes));
}

void Card::reserve_stack(std::size_t bytes) const {
    std::size_t reserved = 0;
    check(driver().limit(&reserved, stack_size_limit));
    if (bytes > reserved) check(driver().set_limit(stack_size_limit, bytes));
}

void Card::launch(const std::string& kernel, std::size_t thread_count, Job& job) const {
    if (thread_count == 0) return;
    void* function = nullptr;
    check(driver().function(&function, module_, kernel.c_str()));
    job.thread_count = thread_count;
    void* argument = &job;
    check(driver_->launch(function, (thread_count + threads_per_block - 1) / threads_per_block, 1,
                          1, threads_per_block, 1, 1, 0, nullptr, &argument, nullptr));
}

}  // namespace balmer::gpu
