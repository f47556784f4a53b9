// Written by tools/make-tables. Do not edit.
#pragma once

#include "records.hpp"

namespace balmer::model::tables {

// From the refractiveindex.info database (CC0), by the pages named below.

// specs/schott/optical/N-BK7: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term n_bk7[] = {
    {1.03961212, 0.00600069867}, {0.231792344, 0.0200179144}, {1.01046945, 103.560653}};

// specs/schott/optical/N-BAF10: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term n_baf10[] = {
    {1.5851495, 0.00926681282}, {0.143559385, 0.0424489805}, {1.08521269, 105.613573}};

// specs/schott/optical/N-FK51A: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term n_fk51a[] = {
    {0.971247817, 0.00472301995}, {0.216901417, 0.0153575612}, {0.904651666, 168.68133}};

// specs/schott/optical/N-LASF9: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term n_lasf9[] = {
    {2.00029547, 0.0121426017}, {0.298926886, 0.0538736236}, {1.80691843, 156.530829}};

// specs/schott/optical/N-F2: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term n_f2[] = {
    {1.39757037, 0.00995906143}, {0.159201403, 0.0546931752}, {1.2686543, 119.248346}};

// specs/schott/optical/SF5: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term sf5[] = {
    {1.46141885, 0.0111826126}, {0.247713019, 0.0508594669}, {0.949995832, 112.041888}};

// specs/schott/optical/SF10: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term sf10[] = {
    {1.61625977, 0.0127534559}, {0.259229334, 0.0581983954}, {1.07762317, 116.60768}};

// specs/schott/optical/SF11: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term sf11[] = {
    {1.73848403, 0.0136068604}, {0.311168974, 0.0615960463}, {1.17490871, 121.922711}};

// specs/schott/optical/F2: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term schott_f2[] = {
    {1.34533359, 0.00997743871}, {0.209073176, 0.0470450767}, {0.937357162, 111.886764}};

// specs/schott/optical/F5: SCHOTT Zemax catalog 2017-01-20b
inline constexpr SellmeierSpectrum::Term schott_f5[] = {
    {1.3104463, 0.00958633048}, {0.19603426, 0.0457627627}, {0.96612977, 115.011883}};

// main/SiO2/nk/Malitson: I. H. Malitson. Interspecimen comparison of the refractive index of fused
// silica. J. Opt. Soc. Am. 55, 1205-1208 (1965)
inline constexpr SellmeierSpectrum::Term fused_silica[] = {
    {0.6961663, 0.004679148258}, {0.4079426, 0.01351206307}, {0.8974794, 97.93400254}};

// main/Al2O3/nk/Malitson-o: I. H. Malitson and M. J. Dodge. Refractive index and birefringence of
// synthetic sapphire. J. Opt. Soc. Am. 62, 1405 (1972)
inline constexpr SellmeierSpectrum::Term sapphire[] = {
    {1.4313493, 0.005279926102}, {0.65054713, 0.01423826471}, {5.3414021, 325.0178341}};

// main/C/nk/Peter: F. Peter. Über Brechungsindizes und Absorptionskonstanten des Diamanten zwischen
// 644 und 226 mμ. Zeitschrift für Physik 15, 358-368 (1923)
inline constexpr SellmeierSpectrum::Term diamond[] = {{0.3306, 0.030625}, {4.3356, 0.011236}};

// main/H2O/nk/Daimon-20.0C: M. Daimon and A. Masumura. Measurement of the refractive index of
// distilled water from the near-infrared region to the ultraviolet region. Appl. Opt. 46, 3811-3820
// (2007)
inline constexpr SellmeierSpectrum::Term water[] = {{0.5684027565, 0.005101829712},
                                                    {0.1726177391, 0.01821153936},
                                                    {0.02086189578, 0.02620722293},
                                                    {0.1130748688, 10.69792721}};

// organic/(C5H8O2)n - poly(methyl methacrylate)/nk/Szczurowski: Marcin Szczurowski. Private
// communications (2013)
inline constexpr SellmeierSpectrum::Term acrylic[] = {
    {0.99654, 0.00787}, {0.18964, 0.02191}, {0.00411, 3.85727}};

// organic/(C16H14O3)n - polycarbonate/nk/Sultanova: N. Sultanova, S. Kasarova, I. Nikolov.
// Dispersion properties of optical polymers. Acta Physica Polonica A 116, 585-587 (2009) (fit of
// the experimental data with the Sellmeier dispersion formula: Mikhail Polyanskiy)
inline constexpr SellmeierSpectrum::Term polycarbonate[] = {{1.4182, 0.021304}};

// main/MgO/nk/Stephens: R. E. Stephens and I. H. Malitson. Index of refraction of magnesium oxide.
// J. Res. Natl. Bur. Stand. 49 249-252 (1952)
inline constexpr SellmeierSpectrum::Term mgo[] = {{1.537307414, 0.01428322},
                                                  {5.506548036, 518.3184692}};

// main/TiO2/nk/Devore-e: J. R. Devore. Refractive indices of rutile and sphalerite. J. Opt. Soc.
// Am. 41, 416-419 (1951)
inline constexpr SellmeierSpectrum::Term tio2[] = {{3.940688019, 0.0843}};

inline constexpr Dielectric dielectrics[] = {{"N-BK7", 300, 2500, 1, n_bk7},
                                             {"N-BAF10", 350, 2500, 1, n_baf10},
                                             {"N-FK51A", 290, 2500, 1, n_fk51a},
                                             {"N-LASF9", 365, 2500, 1, n_lasf9},
                                             {"N-F2", 365, 2500, 1, n_f2},
                                             {"SF5", 350, 2500, 1, sf5},
                                             {"SF10", 380, 2500, 1, sf10},
                                             {"SF11", 390, 2500, 1, sf11},
                                             {"schott-F2", 320, 2500, 1, schott_f2},
                                             {"schott-F5", 320, 2500, 1, schott_f5},
                                             {"fused-silica", 210, 2500, 1, fused_silica},
                                             {"sapphire", 200, 2500, 1, sapphire},
                                             {"diamond", 226, 760, 1, diamond},
                                             {"water", 200, 1129, 1, water},
                                             {"acrylic", 404.7, 1083, 1, acrylic},
                                             {"polycarbonate", 436.8, 1052, 1, polycarbonate},
                                             {"MgO", 360, 2500, 1.419054586, mgo},
                                             {"TiO2", 430, 1530, 3.256311981, tio2}};

}  // namespace balmer::model::tables
