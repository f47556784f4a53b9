#include "round_keeper.hpp"

#include <algorithm>

namespace balmer {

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
    try {
        round(is_first ? Alarm{checkpoints_.call, Call::stop} : alarm_for(expected_seconds));
        return true;
    } catch (const Alarm::Rang&) {
        if (is_first) return false;
    }
    roll_back();
    return run(expected_seconds, round);
}

Alarm RoundKeeper::alarm_for(double expected_seconds) {
    const double wait = checkpoints_.longest_wait_seconds;
    if (checkpoints_.call == nullptr || expected_seconds <= wait) return {};
    // A large state is not copied for every round. Only a stop may go back further than one.
    if (copy_ && seconds_since(last_copied_) < std::min(100 * copying_seconds_, 50 * wait))
        return {checkpoints_.call, Call::stop};
    return copy_state() ? Alarm{checkpoints_.call, Call::save} : Alarm{};
}

void RoundKeeper::save() {
    if (!checkpoints_.save || paths_ == 0 || paths_ < paths_saved_) return;
    paths_saved_ = paths_;
    last_saved_ = Clock::now();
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
    last_copied_ = Clock::now();
    if (!copy_) copy_.reset(std::tmpfile());
    if (!copy_ || std::fseek(copy_.get(), 0, SEEK_SET) != 0) return false;
    Archive archive(Archive::Way::saving, [&](std::span<std::byte> bytes) {
        std::fwrite(bytes.data(), 1, bytes.size(), copy_.get());
    });
    transfer_(archive);
    copying_seconds_ = seconds_since(last_copied_);
    if (std::fflush(copy_.get()) == 0 && std::ferror(copy_.get()) == 0) return true;
    // It must not hold on to the last of a disk.
    copy_.reset();
    return false;
}

void RoundKeeper::roll_back() {
    constexpr const char* trouble = "a temporary file cannot be read back";
    if (std::fseek(copy_.get(), 0, SEEK_SET) != 0) throw std::runtime_error(trouble);
    Archive archive(Archive::Way::loading, [&](std::span<std::byte> bytes) {
        if (std::fread(bytes.data(), 1, bytes.size(), copy_.get()) != bytes.size())
            throw std::runtime_error(trouble);
    });
    transfer_(archive);
}

}  // namespace balmer
