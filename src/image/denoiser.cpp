#include "balmer/image/denoiser.hpp"

#include <cstdlib>

#include <dlfcn.h>
#include <fmt/core.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "balmer/image/colour_space.hpp"
#include "balmer/image/layers.hpp"
#include "balmer/support/clock.hpp"
#include "balmer/support/error.hpp"

namespace balmer::image {
namespace {

constexpr const char* denoiser_attribute = "balmer/denoiser";
constexpr const char* denoising_library = "libOpenImageDenoise.so.2";

/// Where `tools/setup` puts it, where the user of an installed program does, and the system's.
std::vector<std::filesystem::path> places_of_denoiser() {
    if (const char* chosen = std::getenv("BALMER_OIDN")) return {chosen};
    const auto in_folder = std::filesystem::path("oidn/lib") / denoising_library;
    std::vector<std::filesystem::path> places;
    std::error_code unknown;
    const auto build = std::filesystem::read_symlink("/proc/self/exe", unknown).parent_path();
    if (!unknown && exists(build / "oidn", unknown)) places.push_back(build / in_folder);
    if (const char* home = std::getenv("HOME"); home != nullptr && *home == '/')
        places.push_back(std::filesystem::path(home) / ".local/share/balmer" / in_folder);
    places.emplace_back(denoising_library);
    return places;
}

/// It is never unloaded, as its threads may outlive us.
void* load_denoising_library() {
    std::string causes;
    for (const std::filesystem::path& place : places_of_denoiser()) {
        if (void* library = dlopen(place.c_str(), RTLD_NOW | RTLD_LOCAL)) return library;
        causes += fmt::format("\n  {}", dlerror());
    }
    throw UsageError(fmt::format(
        "--denoise needs Open Image Denoise 2. Set BALMER_OIDN to the path of {}, or install it "
        "with micromamba, mamba or conda:\n"
        "  micromamba create -p ~/.local/share/balmer/oidn -c conda-forge 'openimagedenoise=2'\n"
        "In a checkout, `tools/setup --denoiser` does that. These were tried:{}",
        denoising_library, causes));
}

template <class ValueAt>
std::vector<Vec3f> triples_of(std::size_t count, ValueAt value_at) {
    std::vector<Vec3f> triples(count);
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) { triples[i] = value_at(i); });
    return triples;
}

}  // namespace

/// The C interface of version 2, whose handles are plain pointers.
class Denoiser::Library {
public:
    Library() {
        constexpr int cpu_device = 1;
        device_ = {call<void*>("oidnNewDevice", cpu_device),
                   find<void(void*)>("oidnReleaseDevice")};
        check();
        call("oidnSetDeviceInt", device_.get(), "numThreads",
             tbb::this_task_arena::max_concurrency());
        call("oidnSetDeviceBool", device_.get(), "setAffinity", false);
        call("oidnCommitDevice", device_.get());
        check();
    }

    std::string name() const {
        const int version = call<int>("oidnGetDeviceInt", device_.get(), "version");
        return fmt::format("Open Image Denoise {}.{}.{}", version / 10000, version / 100 % 100,
                           version % 100);
    }

    /// The guides may both be empty. Behind dispersive glass the albedo has the picture's own
    /// noise, which would be kept as texture unless the albedo were denoised first.
    std::vector<Vec3f> run(Vec2i size, const std::vector<Vec3f>& colour,
                           const std::vector<Vec3f>& albedo,
                           const std::vector<Vec3f>& normal) const {
        return filtered(size, colour, albedo.empty() ? albedo : filtered(size, {}, albedo, {}),
                        normal);
    }

private:
    using Handle = std::unique_ptr<void, void (*)(void*)>;

    std::vector<Vec3f> filtered(Vec2i size, const std::vector<Vec3f>& colour,
                                const std::vector<Vec3f>& albedo,
                                const std::vector<Vec3f>& normal) const {
        std::vector<Vec3f> output(std::max(colour.size(), albedo.size()));
        const Handle filter{call<void*>("oidnNewFilter", device_.get(), "RT"),
                            find<void(void*)>("oidnReleaseFilter")};
        check();
        const auto share = [&](const char* role, const std::vector<Vec3f>& image) {
            constexpr int three_floats = 3;
            const std::size_t width = size.x, height = size.y;
            if (image.empty()) return;
            call("oidnSetSharedFilterImage", filter.get(), role, image.data(), three_floats, width,
                 height, std::size_t{0}, sizeof(Vec3f), sizeof(Vec3f) * width);
        };
        share("color", colour);
        share("albedo", albedo);
        share("normal", normal);
        share("output", output);
        call("oidnSetFilterBool", filter.get(), "hdr", !colour.empty());
        // For an albedo alone the best quality takes twice as long as the picture does.
        constexpr int balanced_quality = 5;
        if (colour.empty()) call("oidnSetFilterInt", filter.get(), "quality", balanced_quality);
        call("oidnCommitFilter", filter.get());
        call("oidnExecuteFilter", filter.get());
        check();
        return output;
    }

    template <class Function>
    Function* find(const char* name) const {
        void* address = dlsym(code_, name);
        if (address == nullptr)
            throw UsageError(
                fmt::format("the denoiser is not Open Image Denoise 2: it has no {}", name));
        return reinterpret_cast<Function*>(address);
    }

    template <class Result = void, class... Parameters>
    Result call(const char* name, Parameters... arguments) const {
        return find<Result(Parameters...)>(name)(arguments...);
    }

    void check() const {
        const char* message = nullptr;
        if (call<int>("oidnGetDeviceError", device_.get(), &message) == 0) return;
        throw std::runtime_error(
            fmt::format("Open Image Denoise failed: {}", message != nullptr ? message : ""));
    }

    void* code_ = load_denoising_library();
    Handle device_{nullptr, nullptr};
};

Denoiser::Denoiser() : library_(std::make_unique<Library>()) {}
Denoiser::~Denoiser() = default;

void Denoiser::denoise(Picture& picture) const {
    undo_denoising(picture);
    // The library takes negative values for 0. In ACES2065-1 no light has any, however pure.
    constexpr Transformd wide_from_rec709 = space_from_rec709(colour_space_named("aces2065-1"));
    constexpr Transformf widen = cast<float>(wide_from_rec709);
    constexpr Transformf narrow = cast<float>(inverse(wide_from_rec709));
    const std::size_t count = picture.pixels.size();
    const std::size_t guided = has_denoising_guides(picture) ? count : 0;
    const Layer* albedo = find_triple(picture, "albedo");
    const Layer* normal = find_triple(picture, "N");
    const std::vector<Vec3f> clean = library_->run(
        picture.size,
        triples_of(count, [&](std::size_t i) { return widen.vector(picture.pixels[i]); }),
        triples_of(guided, [&](std::size_t i) { return widen.vector(triple_at(*albedo, i)); }),
        triples_of(guided, [&](std::size_t i) { return triple_at(*normal, i); }));

    Layer noisy{std::string(noisy_layer), LayerKind::light};
    for (const char* axis : {"R", "G", "B"})
        noisy.channels.push_back({axis, std::vector<float>(count)});
    tbb::parallel_for(std::size_t{0}, count, [&](std::size_t i) {
        set_triple(noisy, i, picture.pixels[i]);
        // A haze where there is nothing would show on whatever the picture is laid over.
        const bool is_clear =
            !picture.alpha.empty() && picture.alpha[i] == 0 && picture.pixels[i] == Vec3f{};
        if (!is_clear) picture.pixels[i] = narrow.vector(clean[i]);
    });
    picture.layers.push_back(std::move(noisy));
    picture.attributes[denoiser_attribute] = library_->name();
}

double Denoiser::seconds_for(std::size_t pixel_count) const {
    const auto seconds_at = [&](int side) {
        const std::vector<Vec3f> grey(static_cast<std::size_t>(side) * side, {0.5F, 0.5F, 0.5F});
        const auto start = Clock::now();
        library_->run({side, side}, grey, grey, grey);
        return seconds_since(start);
    };
    constexpr int side = 192;
    // The first run also loads the networks.
    seconds_at(16);
    const double fixed = seconds_at(16);
    const double per_pixel = std::max(seconds_at(side) - fixed, 0.0) / (side * side);
    return fixed + per_pixel * static_cast<double>(pixel_count);
}

bool has_denoising_guides(const Picture& picture) {
    return find_triple(picture, "albedo") != nullptr && find_triple(picture, "N") != nullptr;
}

bool undo_denoising(Picture& picture) {
    const Layer* noisy = find_triple(picture, noisy_layer);
    if (noisy == nullptr) return false;
    // Another program's layer of this name has its channels in no known order.
    if (noisy->kind == LayerKind::light)
        picture.pixels =
            triples_of(picture.pixels.size(), [&](std::size_t i) { return triple_at(*noisy, i); });
    picture.layers.erase(picture.layers.begin() + (noisy - picture.layers.data()));
    picture.attributes.erase(denoiser_attribute);
    return true;
}

}  // namespace balmer::image
