#include "xform.hpp"

#include <cmath>

#include <fmt/core.h>

#include "balmer/import/text.hpp"

namespace balmer::import::radiance {
namespace {

constexpr int most_repeats = 1'000'000'000;
constexpr std::size_t most_steps = 64;
constexpr std::size_t longest_prefix = 256;

Transformd repeated(Transformd move, std::size_t times) {
    Transformd result;
    for (; times > 0; times /= 2) {
        if (times % 2 == 1) result = move * result;
        move = move * move;
    }
    return result;
}

/// Exact for quarter turns, so that turned walls still meet.
Transformd turn_about(Vec3d axis, double degrees) {
    Transformd turn = rotation(axis, radians(degrees));
    if (std::fmod(degrees, 90) != 0) return turn;
    for (Vec3d* column : {&turn.x, &turn.y, &turn.z})
        *column = {std::round(column->x), std::round(column->y), std::round(column->z)};
    return turn;
}

Transformd read_move(const std::string& option, Arguments& arguments) {
    if (option == "-t") return translation(arguments.triple());
    if (option == "-s") return scaling(Vec3d{1, 1, 1} * arguments.number());
    if (!is_among(option, {"-rx", "-ry", "-rz", "-mx", "-my", "-mz"}))
        arguments.fail("xform has no option " + quoted_word(option));
    Vec3d axis;
    axis[option[2] - 'x'] = 1;
    if (option[1] == 'r') return turn_about(axis, arguments.number());
    return scaling(Vec3d{1, 1, 1} - axis * 2);
}

}  // namespace

double Xform::copies() const {
    double total = 1;
    for (const Step& step : steps) total *= step.is_array ? step.count : 1;
    return total;
}

Transformd Xform::transform_of(std::size_t copy) const {
    Transformd result;
    for (const Step& step : steps) {
        result = repeated(step.move, step.is_array ? copy % step.count : step.count) * result;
        if (step.is_array) copy /= step.count;
    }
    return result;
}

Xform read_xform(Arguments& arguments) {
    Xform xform{.steps = {{}}};
    while (arguments.peek().starts_with('-')) {
        const std::string option = arguments.word();
        if (option == "-m") {
            const std::string name = arguments.word();
            if (xform.modifier.empty()) xform.modifier = name;
        } else if (option == "-n") {
            xform.prefix += arguments.word() + '.';
            if (xform.prefix.size() > longest_prefix) arguments.fail("this name is too long");
        } else if (option == "-I") {
            xform.inverts = !xform.inverts;
        } else if (option == "-a" || option == "-i") {
            const bool is_array = option == "-a";
            xform.steps.push_back(
                {{}, arguments.integer(is_array ? 1 : 0, most_repeats), is_array});
            if (xform.steps.size() > most_steps)
                arguments.fail(fmt::format("xform takes fewer than {} of -a and -i", most_steps));
        } else if (option != "-e" && option != "-c") {
            xform.steps.back().move = read_move(option, arguments) * xform.steps.back().move;
        }
    }
    return xform;
}

}  // namespace balmer::import::radiance
