#include "balmer/render/device.hpp"

#include "balmer/film/passes.hpp"
#include "balmer/support/error.hpp"

#include "card.hpp"

namespace balmer {

std::string open_device(Device device) {
    return device == Device::cuda ? gpu::Card::shared().name() : "CPU";
}

void check_device_can(Device device, const Passes& passes) {
    if (device == Device::cuda && passes.cryptomatte) {
        throw UsageError(
            "--device cuda cannot make the cryptomatte pass; name the others in --passes, and make "
            "that one with --device cpu");
    }
}

}  // namespace balmer
