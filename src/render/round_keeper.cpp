#include "round_keeper.hpp"

#include <algorithm>

namespace balmer {
namespace {

double seconds_since(std::chrono::steady_clock::time_point start) {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace

RoundKeeper::RoundKeeper(const Checkpoints& checkpoints, Transfer transfer,
                         const std::uint64_t& paths)
    : checkpoints_(checkpoints), transfer_(std::move(transfer)), paths_(paths) {
    if (checkpoints.restore) checkpoints.restore(transfer_);
}

bool RoundKeeper::run(double expected_seconds, const std::function<void(Alarm)>& round) {
    const double interval =
        checkpoints_.interval_seconds.value_or(std::max(60.0, 100 * saving_seconds_));
    const Call call = take_call();
    if (call != Call::none || seconds_since(last_saved_) >= interval) save();
    if (call == Call::stop) return false;

    const bool is_first = paths_ == 0;
    const double wait = checkpoints_.longest_wait_seconds;
    const bool is_long = expected_seconds > std::clamp(100 * copying_seconds_, wait, 5 * wait);
    const bool may_ring = checkpoints_.call != nullptr && (is_first || (is_long && copy_state()));
    try {
        round(may_ring ? Alarm{checkpoints_.call, is_first ? Call::stop : Call::save} : Alarm{});
        return true;
    } catch (const Alarm::Rang&) {
        if (is_first) return false;
    }
    roll_back();
    return run(expected_seconds, round);
}

void RoundKeeper::save() {
    if (!checkpoints_.save || paths_ == 0) return;
    last_saved_ = std::chrono::steady_clock::now();
    checkpoints_.save(transfer_, paths_);
    saving_seconds_ = seconds_since(last_saved_);
}

Call RoundKeeper::take_call() const {
    if (checkpoints_.call == nullptr) return Call::none;
    Call call = Call::save;
    checkpoints_.call->compare_exchange_strong(call, Call::none);
    return call;
}

bool RoundKeeper::copy_state() {
    const auto start = std::chrono::steady_clock::now();
    if (!copy_) copy_.reset(std::tmpfile());
    if (!copy_) return false;
    std::rewind(copy_.get());
    Archive archive(Archive::Way::saving, [&](std::span<std::byte> bytes) {
        std::fwrite(bytes.data(), 1, bytes.size(), copy_.get());
    });
    transfer_(archive);
    copying_seconds_ = seconds_since(start);
    if (std::fflush(copy_.get()) == 0 && std::ferror(copy_.get()) == 0) return true;
    // It must not hold on to the last of a disk.
    copy_.reset();
    return false;
}

void RoundKeeper::roll_back() {
    std::rewind(copy_.get());
    Archive archive(Archive::Way::loading, [&](std::span<std::byte> bytes) {
        if (std::fread(bytes.data(), 1, bytes.size(), copy_.get()) != bytes.size())
            throw std::runtime_error("a temporary file cannot be read back");
    });
    transfer_(archive);
}

}  // namespace balmer
