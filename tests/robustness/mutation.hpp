#pragma once

#include <array>
#include <random>
#include <string>
#include <string_view>

namespace balmer::test {

/// One small change, of the kinds that keep most of a file's syntax and so reach deep into a
/// reader.
inline std::string mutated(std::string bytes, std::uint32_t seed) {
    static constexpr std::array extremes{"0",
                                         "-1",
                                         "1",
                                         "2",
                                         "0.5",
                                         "180",
                                         "65536",
                                         "1e-9",
                                         "1e9",
                                         "1e-30",
                                         "1e30",
                                         "1e39",
                                         "1e308",
                                         "1e999",
                                         "2147483647",
                                         "-2147483649",
                                         "nan",
                                         "inf",
                                         "1e-45",
                                         "1e-320",
                                         "4294967296",
                                         "99999999999999999999",
                                         ""};
    if (bytes.empty()) return bytes;
    std::mt19937 random(seed);
    const auto place = [&] { return random() % bytes.size(); };
    const auto line_at = [&](std::size_t at) {
        const std::size_t start = bytes.rfind('\n', at) + 1;
        return std::pair(start, std::min(bytes.find('\n', start), bytes.size() - 1) + 1 - start);
    };
    const std::size_t at = place();
    const auto [line, length] = line_at(at);
    const std::size_t number = bytes.find_first_of("-0123456789", at);
    const auto kind = random() % 8;
    if (kind == 0) return bytes.erase(line, length);
    if (kind == 1) return bytes.insert(line_at(place()).first, bytes.substr(line, length));
    if (kind == 2)
        return bytes.replace(at, 4, random() % 2 == 0 ? "\xFF\xFF\xFF\x7F" : "\x7F\xFF\xFF\xFF");
    if (kind == 3 || number == std::string::npos) {
        bytes[at] = static_cast<char>(random());
        return bytes;
    }
    const std::size_t end = bytes.find_first_not_of("-.0123456789e", number);
    return bytes.replace(number, end - number, extremes[random() % extremes.size()]);
}

}  // namespace balmer::test
