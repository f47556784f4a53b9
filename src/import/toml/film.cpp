#include <cmath>

#include <fmt/core.h>

#include "balmer/model/white_balance.hpp"
#include "balmer/spectrum/cie.hpp"

#include "sections.hpp"
#include "spectra.hpp"

namespace balmer::import::scene_file {
namespace {

using model::PixelFilter;

PixelFilter read_gaussian(const Fields& fields) {
    return {
        model::GaussianFilter{fields.number("sigma", {0.01, 16}, model::GaussianFilter{}.sigma)}};
}

PixelFilter read_box(const Fields& /*fields*/) { return {model::BoxFilter{}, {0.5, 0.5}}; }

PixelFilter read_triangle(const Fields& /*fields*/) { return {model::TriangleFilter{}, {1, 1}}; }

PixelFilter read_mitchell(const Fields& fields) {
    return {model::MitchellFilter{fields.number("b", any_fraction, 1.0 / 3),
                                  fields.number("c", any_fraction, 1.0 / 3)},
            {2, 2}};
}

PixelFilter read_lanczos(const Fields& fields) {
    const double tau = fields.number("tau", {1, 16}, 3);
    return {model::LanczosFilter{tau}, {tau, tau}};
}

const std::vector<Type<PixelFilter(const Fields&)>> filter_types{
    {"gaussian", {"sigma"}, read_gaussian}, {"box", {}, read_box},
    {"triangle", {}, read_triangle},        {"mitchell", {"b", "c"}, read_mitchell},
    {"lanczos", {"tau"}, read_lanczos},
};

PixelFilter read_filter(const Value& value) {
    static const Words shared_keys{"type", "radius"};
    if (!value.is_table()) {
        const Value defaults;
        return row_named(value, "filter", filter_types).read(Fields(defaults, {}));
    }
    const auto& type = type_of(value, "type", "filter", filter_types, shared_keys);
    const Fields fields(value, shared_keys, type.keys);
    PixelFilter filter = type.read(fields);
    if (const Value* radius = fields.find("radius")) {
        filter.radius = radius->number_or_pair({0.01, 16});
    }
    return filter;
}

Vec2i read_resolution(const Value& value) {
    constexpr Range side{1, model::longest_frame_side};
    const auto sides = value.items(2);
    const Vec2i size{sides[0].integer(side), sides[1].integer(side)};
    if (static_cast<long>(size.x) * size.y > model::most_pixels) {
        value.fail(fmt::format("a frame may have at most {} pixels", model::most_pixels));
    }
    return size;
}

bool holds_pixels(const model::Film& film) {
    const Vec2d lower = film.crop.lower * cast<double>(film.resolution);
    const Vec2d upper = film.crop.upper * cast<double>(film.resolution);
    return std::ceil(lower.x) < std::ceil(upper.x) && std::ceil(lower.y) < std::ceil(upper.y);
}

Transformd read_white_balance(const Value& value) {
    constexpr Range temperatures{model::warmest_white_kelvin, model::coolest_white_kelvin};
    const model::Spectrum lamp = value.is_number()
                                     ? model::white_light_of(value.number(temperatures))
                                     : read_spectrum(value, Use::emission);
    const std::optional<Transformd> balance = model::white_balance(lamp, rec709.white);
    if (!balance) value.fail("this light is too dark or too strongly coloured to be made white");
    return *balance;
}

}  // namespace

void read_film(const Value& table, model::Film& film) {
    const Fields fields(
        table, {"resolution", "crop", "filter", "exposure", "white_balance", "transparent"});
    film.is_transparent = fields.boolean("transparent", film.is_transparent);
    if (const Value* size = fields.find("resolution")) film.resolution = read_resolution(*size);
    if (const Value* crop = fields.find("crop")) {
        const auto corners = crop->items(2);
        film.crop = {corners[0].pair(any_fraction), corners[1].pair(any_fraction)};
    }
    if (!holds_pixels(film)) {
        fields.fail({"crop", "resolution"},
                    "the \"crop\" holds no pixels; it is [[left, top], [right, bottom]]");
    }
    if (const Value* filter = fields.find("filter")) film.filter = read_filter(*filter);
    if (const Value* stops = fields.find("exposure")) {
        film.exposure = std::exp2(stops->number({-64, 64}));
    }
    if (const Value* white = fields.find("white_balance")) {
        film.white_balance = read_white_balance(*white);
    }
}

void read_render(const Value& table, model::RenderSettings& render) {
    const Fields fields(table, {"spp", "max_bounces"});
    if (const Value* spp = fields.find("spp")) {
        render.samples_per_pixel = spp->integer({1, model::most_samples_per_pixel});
    }
    if (const Value* bounces = fields.find("max_bounces")) {
        render.max_bounces = bounces->integer({0, 1e6});
    }
}

}  // namespace balmer::import::scene_file
