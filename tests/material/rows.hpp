#pragma once

#include <type_traits>

#include "probe.hpp"

namespace balmer::test {

// Every alternative of `Reflective` needs a `row` here, or the tests do not compile.

inline Roughness alpha(float u, float v) { return {.alpha = {u, v}}; }
inline Roughness alpha(float both) { return alpha(both, both); }
inline Roughness single_bounce(float u, float v) {
    return {.alpha = {u, v}, .conserves_energy = false};
}

inline ThinFilm film(Swatches& s, float thickness_nm, float ior) {
    return {s.texture(thickness_nm), s.texture(ior)};
}

inline Row row(std::type_identity<Diffuse> /*material*/, Swatches& s) {
    return {{{"white diffuse", Diffuse{s.texture(1)}, Energy::lossless},
             {"coloured diffuse", Diffuse{s.texture(ramp(0, 0.9F))}}},
            {{"diffuse out of range", Diffuse{s.texture(ramp(-1, 2))}}}};
}

inline Row row(std::type_identity<Mirror> /*material*/, Swatches& s) {
    return {{{"white mirror", Mirror{s.texture(1)}, Energy::lossless},
             {"coloured mirror", Mirror{s.texture(ramp(0, 0.9F))}}},
            {{"mirror out of range", Mirror{s.texture(ramp(-1, 2))}}}};
}

inline Row row(std::type_identity<Conductor> /*material*/, Swatches& s) {
    const TextureId eta = s.texture(ramp(1.6F, 0.15F));
    const TextureId k = s.texture(ramp(1.8F, 4));
    const auto white = [&](const char* name, Roughness roughness, double error = table_error) {
        return Specimen{name, Conductor{{s.texture(1)}, roughness}, Energy::lossless, 1, error};
    };
    return {{{"smooth gold", Conductor{{eta, k}}},
             {"rough gold", Conductor{{eta, k}, alpha(0.2F)}},
             {"brushed gold, one bounce", Conductor{{eta, k}, single_bounce(0.1F, 0.4F)}},
             {"tinted metal", Conductor{{s.texture(ramp(0, 1))}, alpha(0.5F)}},
             {"anodised gold", Conductor{{eta, k}, alpha(0.2F), film(s, 300, 2)}},
             {"white metal under a film", Conductor{{s.texture(1)}, alpha(0.3F), film(s, 300, 2)},
              Energy::lossless},
             white("polished metal", alpha(0.02F), 0.007),
             white("rough metal", alpha(0.3F)),
             white("roughest metal", alpha(1)),
             white("brushed metal", alpha(0.1F, 0.4F), 0.007)},
            {white("barely rough metal", alpha(1.1e-3F)),
             white("finely brushed metal", alpha(0.01F, 0.16F), 0.007),
             white("metal of roughness 0 by 0.5", alpha(0, 0.25F)),
             white("metal of roughness 0 by 1", alpha(0, 1), 0.007),
             white("metal of alpha 2", alpha(2), 0.27),
             {"metal of index 1", Conductor{{s.texture(1), s.texture(0)}, alpha(0.2F)}},
             {"metal of index 0", Conductor{{s.texture(0), s.texture(0)}, alpha(0.2F)}},
             {"metal of index 1000", Conductor{{s.texture(1000), s.texture(1000)}}}}};
}

inline Row row(std::type_identity<Glass> /*material*/, Swatches& s) {
    const auto clear = [](const char* name, float ior, Roughness roughness,
                          double error = table_error) {
        return Specimen{name, Glass{{ior}, roughness}, Energy::lossless, ior, error};
    };
    const Spectrum flint = ramp(1.85F, 1.7F);
    const auto filmed = [](const char* name, Roughness roughness, ThinFilm film,
                           double error = table_error) {
        return Specimen{name, Glass{{1.5F}, roughness, film}, Energy::lossless, 1.5F, error};
    };
    const auto dispersive = [&](const char* name, const Spectrum& ior, Roughness roughness,
                                double error = table_error) {
        return Specimen{name, Glass{s.dispersive(ior), roughness}, Energy::lossless, ior, error};
    };
    return {
        {clear("smooth glass", 1.5F, {}),
         clear("frosted glass", 1.5F, alpha(0.1F)),
         clear("roughest glass", 1.5F, alpha(1)),
         clear("rough bubble", 0.75F, alpha(0.3F)),
         clear("rough diamond", 2.42F, alpha(0.3F)),
         clear("brushed glass", 1.5F, alpha(0.1F, 0.4F), 0.012),
         {"glass, one bounce", Glass{{1.5F}, single_bounce(0.4F, 0.2F)}, Energy::absorbs, 1.5F},
         filmed("dichroic glass", {}, film(s, 300, 2.3F)),
         filmed("frosted glass, bloomed", alpha(0.1F), film(s, 100, 1.38F), 0.007),
         filmed("frosted dichroic glass", alpha(0.1F), film(s, 300, 2.3F), 0.013),
         filmed("roughest dichroic glass", alpha(1), film(s, 300, 2.3F), 0.15),
         {"flint under a film", Glass{s.dispersive(flint), {}, film(s, 300, 1.33F)},
          Energy::lossless, flint},
         dispersive("smooth flint", flint, {}),
         dispersive("satin flint", flint, alpha(0.03F)),
         dispersive("rough flint", flint, alpha(0.4F))},
        {clear("smooth glass of index 1", 1, {}), clear("rough glass of index 1", 1, alpha(0.3F)),
         clear("rough glass of index 1.002", 1.002F, alpha(0.3F), 0.035),
         clear("rough glass of index 1.05", 1.05F, alpha(0.3F)),
         clear("rough glass of index 4", 4, alpha(0.3F)),
         clear("rough glass of index 10", 10, alpha(0.3F), 0.04),
         clear("rough glass of index 1000", 1000, alpha(0.3F), 0.1),
         clear("barely rough glass", 1.5F, alpha(1.1e-3F)),
         clear("glass of roughness 0 by 0.5", 1.5F, alpha(0, 0.25F), 0.012),
         clear("glass of roughness 0 by 1", 1.5F, alpha(0, 1), 0.045),
         dispersive("rough glass whose index falls to 1", ramp(1, 1.3F), alpha(0.3F), 0.34)}};
}

inline Row row(std::type_identity<CoatedDiffuse> /*material*/, Swatches& s) {
    const TextureId paint = s.texture(ramp(0, 1));
    const auto white = [&](const char* name, float ior, Roughness roughness,
                           double error = table_error) {
        return Specimen{name, CoatedDiffuse{s.texture(1), roughness, ior}, Energy::lossless, 1,
                        error};
    };
    const auto filmed = [&](const char* name, Roughness roughness, ThinFilm film,
                            double error = table_error) {
        return Specimen{name, CoatedDiffuse{s.texture(1), roughness, 1.5F, 0, 0, film},
                        Energy::lossless, 1, error};
    };
    return {{white("smooth coat", 1.5F, {}),
             filmed("oily coat", {}, film(s, 400, 1.33F)),
             filmed("pearl coat", {}, film(s, 300, 2.3F)),
             filmed("satin oily coat", alpha(0.1F), film(s, 400, 1.33F), 0.025),
             filmed("satin pearl coat", alpha(0.1F), film(s, 300, 2.3F), 0.055),
             filmed("rough pearl coat", alpha(0.5F), film(s, 300, 2.3F), 0.055),
             white("satin coat", 1.5F, alpha(0.05F)),
             white("roughest coat", 2, alpha(1)),
             white("brushed coat", 1.5F, alpha(0.1F, 0.4F)),
             {"paint", CoatedDiffuse{paint, alpha(0.2F)}},
             {"murky coat", CoatedDiffuse{paint, single_bounce(0.2F, 0.2F), 1.5F, 0.1F, 5}}},
            {white("smooth coat of index 1", 1, {}),
             white("rough coat of index 1", 1, alpha(0.3F)),
             white("coat of index 0.75", 0.75F, {}),
             white("rough coat of index 0.75", 0.75F, alpha(0.3F)),
             white("coat of index 4", 4, {}),
             white("coat of index 10", 10, {}),
             white("coat of index 1000", 1000, alpha(0.3F)),
             white("barely rough coat", 1.5F, alpha(1.1e-3F), 0.007),
             white("coat of roughness 0 by 0.5", 1.5F, alpha(0, 0.25F)),
             {"coat on black", CoatedDiffuse{s.texture(0)}},
             {"no coat on black", CoatedDiffuse{s.texture(0), {}, 1}},
             {"opaque coat", CoatedDiffuse{paint, {}, 1.5F, 1000}}}};
}

inline Row row(std::type_identity<CoatedConductor> /*material*/, Swatches& s) {
    const Metal gold{s.texture(ramp(1.6F, 0.15F)), s.texture(ramp(1.8F, 4))};
    const auto white = [&](const char* name, Roughness base, Roughness coat, float ior = 1.5F,
                           double error = table_error) {
        return Specimen{name, CoatedConductor{{s.texture(1)}, base, coat, ior}, Energy::lossless, 1,
                        error};
    };
    return {{{"lacquered gold", CoatedConductor{gold, alpha(0.1F), {}, 1.5F, 0.05F}},
             {"lacquered gold, as in pbrt",
              CoatedConductor{gold, single_bounce(0.1F, 0.1F), single_bounce(0.2F, 0.1F)}},
             white("lacquered mirror", {}, {}),
             white("lacquered rough metal", alpha(0.3F), {}),
             white("lacquered brushed metal", alpha(0.1F, 0.4F), {}, 1.5F, 0.013),
             white("mirror under satin lacquer", {}, alpha(0.2F)),
             white("roughest lacquered metal", alpha(1), alpha(1), 1.5F, 0.009)},
            {white("metal under lacquer of index 1", alpha(0.3F), alpha(0.3F), 1),
             white("metal under lacquer of index 4", alpha(0.05F), {}, 4),
             white("mirror under barely rough lacquer", {}, alpha(2e-3F), 1.5F, 0.008),
             {"metal under opaque lacquer", CoatedConductor{gold, alpha(0.1F), {}, 1.5F, 1000}}}};
}

inline Row row(std::type_identity<Sheet> /*material*/, Swatches& s) {
    const auto pane = [&](const Spectrum& ior) { return ThinFilm{.ior = s.texture(ior)}; };
    return {{{"bubble", Sheet{film(s, 400, 1.33F)}, Energy::lossless},
             {"clear pane", Sheet{pane(ramp(1.6F, 1.5F))}, Energy::lossless},
             {"tinted pane", Sheet{pane(1.5F), s.texture(ramp(0, 1))}}},
            {{"bubble of no thickness", Sheet{film(s, 0, 1.33F)}, Energy::lossless},
             {"bubble of index 1", Sheet{film(s, 400, 1)}, Energy::lossless},
             {"thickest bubble", Sheet{film(s, 1e9F, 10)}, Energy::lossless},
             {"pane of index 1", Sheet{pane(1)}, Energy::lossless},
             {"pane of index 0.5", Sheet{pane(0.5F)}, Energy::lossless},
             {"black pane", Sheet{pane(1), s.texture(0)}}}};
}

inline Row row(std::type_identity<GlossyDiffuse> /*material*/, Swatches& s) {
    const auto glossy = [&](float diffuse, const Spectrum& specular, float exponent) {
        return GlossyDiffuse{s.texture(diffuse), {}, s.texture(specular), exponent};
    };
    return {
        {{"paper", GlossyDiffuse{s.texture(0.7F), s.texture(0.3F)}, Energy::lossless},
         {"overfull paper", GlossyDiffuse{s.texture(1), s.texture(ramp(0, 1))}, Energy::lossless},
         {"broadest gloss", glossy(0, 1, 0)},
         {"gloss", glossy(0.5F, ramp(0, 1), 50)}},
        {{"narrowest gloss", glossy(0, 1, 1e5F)}, {"black gloss", glossy(0, 0, 10)}}};
}

inline Row row(std::type_identity<Principled> /*material*/, Swatches& s) {
    struct Knobs {
        Spectrum colour = 1;
        float metallic = 0, roughness = 0.5F, ior = 1.5F, specular = 1, transmission = 0;
        float sheen = 0, sheen_roughness = 0.5F, coat = 0, coat_roughness = 0;
        bool is_thin = false, disperses = false;
        Spectrum specular_colour = 1;
        float iridescence = 0;
    };
    const auto made = [&](const char* name, const Knobs& k, Energy energy = Energy::absorbs) {
        const auto unless_zero = [&](float value) {
            return value > 0 ? s.texture(value) : TextureId{};
        };
        const Spectrum index = k.disperses ? ramp(1.85F, 1.7F) : k.ior;
        return Specimen{
            name,
            Principled{s.texture(k.colour), s.texture(k.metallic), s.texture(k.roughness),
                       s.texture(k.ior), s.texture(k.specular), unless_zero(k.transmission),
                       unless_zero(k.sheen), unless_zero(k.coat), s.texture(k.sheen_roughness),
                       s.texture(k.coat_roughness), Sharpness::part, k.is_thin,
                       s.texture(k.specular_colour), film(s, 300, 1.8F), unless_zero(k.iridescence),
                       k.disperses ? s.dispersive(index) : RefractiveIndex{}},
            energy, k.is_thin ? 1.0F : index};
    };
    return {
        {made("white plastic", {}, Energy::lossless),
         made("dull smooth plastic", {.roughness = 0, .specular = 0.4F}, Energy::lossless),
         made("principled metal", {.metallic = 1}, Energy::lossless),
         made("principled glass", {.roughness = 0, .transmission = 1}, Energy::lossless),
         made("blend of three", {.metallic = 0.3F, .transmission = 0.5F}, Energy::lossless),
         made("white velvet", {.sheen = 1}), made("white car paint", {.metallic = 0.5F, .coat = 1}),
         made("tinted gloss", {.specular_colour = ramp(0, 20)}),
         made("clear wall", {.roughness = 0, .transmission = 1, .is_thin = true}, Energy::lossless),
         made("frosted wall", {.roughness = 0.7F, .transmission = 1, .is_thin = true},
              Energy::lossless),
         made("layered wall", {.colour = ramp(0, 1),
                               .metallic = 0.2F,
                               .transmission = 0.6F,
                               .sheen = 0.5F,
                               .coat = 0.5F,
                               .coat_roughness = 0.4F,
                               .is_thin = true,
                               .iridescence = 0.5F}),
         made("milky flint", {.roughness = 0.4F, .transmission = 0.6F, .disperses = true},
              Energy::lossless),
         made("satin pearl", {.iridescence = 1}),
         made("iridescent metal", {.colour = ramp(0, 1), .metallic = 1, .iridescence = 0.7F}),
         made("iridescent glass", {.roughness = 0.3F, .transmission = 0.8F, .iridescence = 0.5F}),
         made("every lobe", {ramp(0, 1), 0.3F, 0.4F, 1.7F, 0.8F, 0.5F, 0.6F, 0.4F, 0.7F, 0.3F})},
        {made("finest velvet", {.sheen = 1, .sheen_roughness = 0}),
         made("coated clear glass", {.roughness = 0, .transmission = 1, .sheen = 1, .coat = 1}),
         made("principled glass of index 1", {.ior = 1, .transmission = 1}, Energy::lossless),
         made("gloss as bright as can be", {.roughness = 0, .specular_colour = 1e6F}),
         made("wall of index 1", {.ior = 1, .transmission = 1, .is_thin = true}, Energy::lossless),
         made("strong gloss", {.specular_colour = 8}, Energy::lossless),
         made("weak gloss", {.specular_colour = 0}, Energy::lossless),
         made("pearl", {.roughness = 0, .iridescence = 1}),
         made("principled flint", {.roughness = 0, .transmission = 1, .disperses = true},
              Energy::lossless),
         made("principled black", {.colour = 0, .specular = 0}),
         made("black metal", {.colour = 0, .metallic = 1, .roughness = 0})}};
}

/// Transport does the shift of wavelengths, and the choice of a part. Renders test those.
inline Row row(std::type_identity<Fluorescent> /*material*/, Swatches& s) {
    return {{{"dye", Fluorescent{s.texture(1)}, Energy::lossless}}};
}

inline Row row(std::type_identity<Mix> /*material*/, Swatches& s) {
    return {{{"unresolved mix", Mix{.amount = s.texture(0.5F)}}}};
}

}  // namespace balmer::test
