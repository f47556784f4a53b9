#include <algorithm>
#include <cmath>

#include "balmer/study/metrics.hpp"

#include "charts.hpp"
#include "readings.hpp"
#include "sections.hpp"

namespace balmer::study::report {
namespace {

std::string title_of(const model::Luminaire& luminaire) {
    if (!luminaire.name.empty()) return luminaire.name;
    const model::Photometry& photometry = *luminaire.photometry;
    return photometry.name.empty() ? photometry.file.filename().string() : photometry.name;
}

std::string watts_of(double watts) { return watts > 0 ? with_unit(number(watts), "W") : "–"; }

Html schedule_of(const std::vector<model::Luminaire>& luminaires) {
    std::vector<Row> rows;
    std::size_t total_count = 0;
    model::Emission total_output{.unit = luminaires[0].emission.unit, .amount = 0};
    double total_watts = 0;
    bool is_one_unit = true, all_state_watts = true;
    for (const model::Luminaire& luminaire : luminaires) {
        const std::size_t count = luminaire.world_from_luminaire.size();
        rows.push_back(
            {html("L{}", rows.size() + 1), title_of(luminaire),
             luminaire.spectrum_is_assumed ? "D65 assumed" : colour_of(luminaire.emission.spectrum),
             round_number(count), html("{:.0f}%", 100 * luminaire.dimming),
             strength_of(luminaire.emission), watts_of(luminaire.input_watts),
             watts_of(luminaire.input_watts * count)});
        total_count += count;
        total_output.amount += luminaire.emission.amount * count;
        total_watts += luminaire.input_watts * count;
        is_one_unit &= luminaire.emission.unit == total_output.unit;
        all_state_watts &= luminaire.input_watts > 0;
    }
    rows.push_back({"", html("<b>Total</b>{}", is_one_unit ? ", " + strength_of(total_output) : ""),
                    "", html("<b>{}</b>", round_number(total_count)), "", "", "",
                    html("<b>{}</b>", watts_of(all_state_watts ? total_watts : 0))});
    return table(
               {"", "Luminaire", "Colour", "Number", "Level", "Output each", "Power each", "Power"},
               rows, 3) +=
           html(
               "<p class=note>Output is as dimmed, before any maintenance factor. Power is "
               "electrical, at full output.</p>");
}

std::string size_of(const model::LuminousArea& area) {
    if (area.shape == model::LuminousArea::Shape::point) return "a point";
    const Vec3d mm = area.size * 1000;
    return fmt::format("{:.0f} × {:.0f}{} mm{}", mm.x, mm.y,
                       mm.z > 0 ? fmt::format(" × {:.0f}", mm.z) : "",
                       area.shape == model::LuminousArea::Shape::box ? "" : ", round");
}

Html data_of(const model::Luminaire& luminaire) {
    const model::Photometry& photometry = *luminaire.photometry;
    const model::PeakIntensity peak = model::peak_of(photometry);
    const double flux = model::flux_of(photometry);
    return facts(
        {{"Product", photometry.name},
         {"Maker", photometry.maker},
         {"Catalogue number", photometry.catalogue_number},
         {"File", photometry.file.filename().string()},
         {"Format", photometry.format},
         {"Flux in the file", strength_of({.unit = photometry.unit, .amount = flux})},
         {"Downward share", html("{:.0f}%", 100 * model::flux_of(photometry, 0, 90) / flux)},
         {"Peak intensity", html("{} at C{:g}, γ {:g}°",
                                 with_unit(number(peak.intensity), intensity_unit(photometry)),
                                 peak.c_degrees, peak.gamma_degrees)},
         {"Luminous area", size_of(luminaire.area)}});
}

Html colour_data(const LightSpectrum& spectrum) {
    const Metrics light = metrics_of(spectrum);
    if (!light.temperature || !light.rendering) return {};
    const auto [ra, r9, rf, rg] = *light.rendering;
    return facts(
        {{"Colour temperature",
          html("{:.0f} K, Duv {:+.4f}", light.temperature->cct, light.temperature->duv)},
         {"CIE colour rendering", html("Ra {:.0f}, R9 {:.0f}", ra, r9)},
         {"TM-30", html("Rf {:.0f}, Rg {:.0f}", rf, rg)},
         {"Melanopic DER", number(light.edi[melanopic] / light.lux)},
         {"Photons", html("{} µmol/s per 1000 lm", number(1000 * light.ppfd / light.lux))}});
}

Html spectrum_data(const model::Luminaire& luminaire) {
    if (luminaire.spectrum_is_assumed)
        return html("<p class=note>No spectrum was given, and D65 is assumed.</p>");
    const LightSpectrum spectrum = emitted_light(luminaire.emission.spectrum);
    return spectrum_chart(spectrum, "", "The spectrum that it gives.") += colour_data(spectrum);
}

Html positions_of(const model::Luminaire& luminaire) {
    constexpr std::size_t most_listed = 48;
    const std::vector<Transformd>& poses = luminaire.world_from_luminaire;
    const bool aim_alike =
        std::ranges::all_of(poses, [&](auto& pose) { return pose.z == poses[0].z; });
    std::string text = aim_alike && !poses.empty()
                           ? fmt::format("Aimed along ({}), at", coordinates(-poses[0].z))
                           : "At";
    for (std::size_t i = 0; i < std::min(poses.size(), most_listed); ++i) {
        text += fmt::format("{} ({})", i > 0 ? ";" : "", coordinates(poses[i].origin));
        if (!aim_alike) text += fmt::format(" aimed along ({})", coordinates(-poses[i].z));
    }
    if (poses.size() > most_listed) text += fmt::format(" and {} more", poses.size() - most_listed);
    return html("<p class=note>{}.</p>", text);
}

}  // namespace

Html luminaires_section(const model::Scene& scene) {
    constexpr std::size_t most_data_sheets = 40;
    if (scene.luminaires.empty()) return {};
    Html parts = html("<h2>Luminaires</h2>{}", schedule_of(scene.luminaires));
    for (std::size_t i = 0; i < std::min(scene.luminaires.size(), most_data_sheets); ++i) {
        const model::Luminaire& luminaire = scene.luminaires[i];
        parts += html(
            "<div class=keep><h3>L{} · {}</h3><div "
            "class=pair><div>{}{}</div><div>{}</div></div>{}</div>",
            i + 1, title_of(luminaire), polar_chart(*luminaire.photometry), data_of(luminaire),
            spectrum_data(luminaire), positions_of(luminaire));
    }
    if (scene.luminaires.size() > most_data_sheets) {
        parts += html("<p class=note>Only the first {} have a data sheet.</p>", most_data_sheets);
    }
    return html("<section class=page>{}</section>\n", parts);
}

}  // namespace balmer::study::report
