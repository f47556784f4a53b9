#pragma once

#include "context.hpp"
#include "plugin.hpp"

namespace balmer::import::mitsuba {

/// What an input stands for, which sets its range and what becomes of a colour.
enum class Role { reflectance, unbounded, number };

class Textures {
public:
    explicit Textures(Context& context) : context_(context) {}

    Context& context() const { return context_; }

    model::Input input(const Property& property, Role role);
    model::Input input(Plugin& plugin, std::string_view name, Role role, double fallback);
    model::Input of(Plugin& texture, Role role);

    /// For what cannot vary over a surface.
    model::Spectrum spectrum(const Property& property, Role role);

    /// Makes no texture of a constant.
    model::Input scaled(const model::Input& input, double factor, const SourceLocation& where);

    template <class Kind>
    model::TextureId add(Kind kind, const SourceLocation& where) {
        ++context_.texture_uses;
        return append(context_.scene.textures, {std::move(kind), where});
    }

private:
    Context& context_;
    int depth_ = 0;
};

/// The picture that "filename" names.
model::ImageFile read_image_file(Plugin& plugin, Context& context);

/// Tabulates a function of the wavelength over Mitsuba's range.
template <class Function>
model::TableSpectrum tabulated(Function value_at) {
    model::TableSpectrum table;
    for (int nm = 360; nm <= 830; ++nm) table.points.push_back({1.0 * nm, value_at(nm)});
    return table;
}

}  // namespace balmer::import::mitsuba
