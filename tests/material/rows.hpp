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
        return Specimen{name, Conductor{s.texture(1), {}, roughness}, Energy::lossless, 1, error};
    };
    return {{{"smooth gold", Conductor{eta, k}},
             {"rough gold", Conductor{eta, k, alpha(0.2F)}},
             {"brushed gold, one bounce", Conductor{eta, k, single_bounce(0.1F, 0.4F)}},
             {"tinted metal", Conductor{s.texture(ramp(0, 1)), {}, alpha(0.5F)}},
             white("polished metal", alpha(0.02F), 0.007),
             white("rough metal", alpha(0.3F)),
             white("roughest metal", alpha(1)),
             white("brushed metal", alpha(0.1F, 0.4F), 0.1)},
            {white("barely rough metal", alpha(1.1e-3F)),
             white("finely brushed metal", alpha(0.01F, 0.16F), 0.035),
             white("metal of roughness 0 by 0.5", alpha(0, 0.25F), 0.03),
             white("metal of roughness 0 by 1", alpha(0, 1), 0.38),
             white("metal of alpha 2", alpha(2), 0.27),
             {"metal of index 1", Conductor{s.texture(1), s.texture(0), alpha(0.2F)}},
             {"metal of index 0", Conductor{s.texture(0), s.texture(0), alpha(0.2F)}},
             {"metal of index 1000", Conductor{s.texture(1000), s.texture(1000)}}}};
}

inline Row row(std::type_identity<Glass> /*material*/, Swatches& s) {
    const auto clear = [](const char* name, float ior, Roughness roughness,
                          double error = table_error) {
        return Specimen{name, Glass{{ior}, roughness}, Energy::lossless, ior, error};
    };
    const Spectrum flint = ramp(1.85F, 1.7F);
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
         clear("brushed glass", 1.5F, alpha(0.1F, 0.4F), 0.08),
         {"glass, one bounce", Glass{{1.5F}, single_bounce(0.4F, 0.2F)}, Energy::absorbs, 1.5F},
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
         clear("glass of roughness 0 by 0.5", 1.5F, alpha(0, 0.25F), 0.075),
         clear("glass of roughness 0 by 1", 1.5F, alpha(0, 1), 0.38),
         dispersive("rough glass whose index falls to 1", ramp(1, 1.3F), alpha(0.3F), 0.34)}};
}

inline Row row(std::type_identity<CoatedDiffuse> /*material*/, Swatches& s) {
    const TextureId paint = s.texture(ramp(0, 1));
    const auto white = [&](const char* name, float ior, Roughness roughness,
                           double error = table_error) {
        return Specimen{name, CoatedDiffuse{s.texture(1), roughness, ior}, Energy::lossless, 1,
                        error};
    };
    return {{white("smooth coat", 1.5F, {}),
             white("satin coat", 1.5F, alpha(0.05F)),
             white("roughest coat", 2, alpha(1)),
             white("brushed coat", 1.5F, alpha(0.1F, 0.4F), 0.025),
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
             white("coat of roughness 0 by 0.5", 1.5F, alpha(0, 0.25F), 0.02),
             {"coat on black", CoatedDiffuse{s.texture(0)}},
             {"no coat on black", CoatedDiffuse{s.texture(0), {}, 1}},
             {"opaque coat", CoatedDiffuse{paint, {}, 1.5F, 1000}}}};
}

}  // namespace balmer::test
