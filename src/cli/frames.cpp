#include "frames.hpp"

#include <charconv>
#include <optional>

#include <fmt/core.h>

#include "balmer/support/error.hpp"

namespace balmer::cli {
namespace {

struct FrameRun {
    int first = 0, last = 0, step = 1;
};

/// Takes "N", "N-M" or "N-MxS" from the front of a list.
class FrameListReader {
public:
    explicit FrameListReader(std::string_view list) : list_(list), rest_(list) {}

    FrameRun run() {
        const int first = number();
        if (!take('-')) return {first, first};
        const FrameRun run{first, number(), take('x') || take('X') ? number() : 1};
        if (run.step < 1) fail();
        return run;
    }

    bool goes_on() {
        if (take(',')) return true;
        if (!rest_.empty()) fail();
        return false;
    }

private:
    [[noreturn]] void fail() const {
        throw UsageError(fmt::format(
            "--frames takes a list such as 1-100x2,120, with frames from {} to {}, not \"{}\"",
            -furthest_frame, furthest_frame, list_));
    }

    void skip_spaces() {
        while (rest_.starts_with(' ')) rest_.remove_prefix(1);
    }

    bool take(char mark) {
        skip_spaces();
        if (!rest_.starts_with(mark)) return false;
        rest_.remove_prefix(1);
        return true;
    }

    int number() {
        skip_spaces();
        int value = 0;
        const auto [end, error] = std::from_chars(rest_.data(), rest_.data() + rest_.size(), value);
        if (error != std::errc{} || value < -furthest_frame || value > furthest_frame) fail();
        rest_.remove_prefix(end - rest_.data());
        return value;
    }

    std::string_view list_, rest_;
};

struct FrameToken {
    std::size_t place = 0, length = 0, width = 0;
};

std::optional<FrameToken> last_token_in(std::string_view name) {
    std::optional<FrameToken> token;
    for (std::size_t i = 0; i < name.size(); ++i) {
        if (name[i] == '#') {
            const std::size_t length = std::min(name.find_first_not_of('#', i), name.size()) - i;
            token = {i, length, length};
            i += length - 1;
        } else if (name[i] == '%') {
            std::uint8_t width = 0;
            const std::size_t end =
                std::from_chars(name.data() + i + 1, name.data() + name.size(), width).ptr -
                name.data();
            if (name.substr(end).starts_with('d')) token = {i, end + 1 - i, width};
        }
    }
    return token;
}

}  // namespace

std::vector<int> parse_frames(std::string_view list) {
    std::vector<int> frames;
    std::vector<bool> is_taken(2 * furthest_frame + 1);
    std::size_t named = 0;
    FrameListReader reader(list);
    do {
        const auto [first, last, step] = reader.run();
        const int count = std::abs(last - first) / step + 1;
        named += count;
        if (named > most_frames)
            throw UsageError(fmt::format("--frames is limited to {} frames", most_frames));
        for (int i = 0; i < count; ++i) {
            const int frame = first + i * (last < first ? -step : step);
            if (!is_taken[frame + furthest_frame]) frames.push_back(frame);
            is_taken[frame + furthest_frame] = true;
        }
    } while (reader.goes_on());
    return frames;
}

bool has_frame_token(const std::filesystem::path& pattern) {
    return last_token_in(pattern.filename().string()).has_value();
}

std::filesystem::path name_of_frame(const std::filesystem::path& pattern, int frame) {
    std::string name = pattern.filename();
    const std::optional<FrameToken> token = last_token_in(name);
    if (!token) return pattern;
    name.replace(token->place, token->length,
                 fmt::format("{:0{}}", frame, std::max<std::size_t>(token->width, 1)));
    return std::filesystem::path(pattern).replace_filename(name);
}

}  // namespace balmer::cli
