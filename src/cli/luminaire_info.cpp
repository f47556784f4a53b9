#include "balmer/import/photometry.hpp"

#include "info.hpp"
#include "messages.hpp"

namespace balmer::cli {
namespace {

struct FluxKeys {
    const char* flux;
    const char* intensity_unit;
};

FluxKeys keys_for(model::Unit unit) {
    if (unit == model::Unit::watts) return {"watts", "W/sr"};
    return unit == model::Unit::ppf ? FluxKeys{"ppf", "umol/s/sr"} : FluxKeys{"lumens", "cd"};
}

const char* shape_name(const model::LuminousArea& area) {
    const bool is_flat = area.size.x * area.size.y * area.size.z == 0;
    switch (area.shape) {
        case model::LuminousArea::Shape::box:
            return is_flat ? "rectangle" : "box";
        case model::LuminousArea::Shape::cylinder:
            return is_flat ? "disc" : "cylinder";
        case model::LuminousArea::Shape::ellipsoid:
            return area.size == Vec3d{1, 1, 1} * area.size.x ? "sphere" : "ellipsoid";
        case model::LuminousArea::Shape::point:
            break;
    }
    return "point";
}

Json stated(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json stated(double number) { return number > 0 ? Json(rounded(number)) : Json(); }

Json describe_lamps(const model::Photometry& photometry) {
    Json lumens = Json::array();
    Json watts = Json::array();
    for (const model::LampSet& set : photometry.lamp_sets) {
        lumens.push_back(rounded(set.lumens));
        watts.push_back(stated(set.input_watts));
    }
    return {{"lumens", lumens}, {"input_watts", watts}};
}

}  // namespace

Json describe_photometry(const Arguments& arguments) {
    const model::Photometry photometry = import::read_photometry(arguments.file);
    for (const std::string& warning : photometry.warnings) warn(warning);
    const FluxKeys keys = keys_for(photometry.unit);
    const double flux = flux_of(photometry);
    const model::PeakIntensity peak = peak_of(photometry);
    Json json{{"format", photometry.format},
              {"name", stated(photometry.name)},
              {"maker", stated(photometry.maker)},
              {"catalogue_number", stated(photometry.catalogue_number)},
              {"lumens", Json()}};
    json[keys.flux] = rounded(flux);
    json["downward_share"] = rounded(flux_of(photometry, 0, 90) / flux);
    json["input_watts"] = stated(photometry.input_watts);
    json["peak"] = {
        {"intensity", rounded(peak.intensity)},
        {"unit", keys.intensity_unit},
        {"c", rounded(peak.c_degrees)},
        {"gamma", rounded(peak.gamma_degrees)},
        {"direction", json_of(photometric_direction(peak.c_degrees, peak.gamma_degrees))}};
    json["area"] = {{"shape", shape_name(photometry.area)},
                    {"size", json_of(photometry.area.size)}};
    json["lamp_sets"] = photometry.lamp_sets.empty() ? Json() : describe_lamps(photometry);
    json["depends_on_tilt"] = !photometry.tilt_degrees.empty();
    json["convention"] = "gamma 0 is down (-z); the file's C0 or H0 is +x, and C90 is +y";
    return json;
}

Json describe_luminaires(const model::Scene& scene) {
    Json json = Json::array();
    for (const model::Luminaire& luminaire : scene.luminaires) {
        json.push_back(
            {{"name", luminaire.name},
             {"count", luminaire.world_from_luminaire.size()},
             {keys_for(luminaire.emission.unit).flux, rounded(luminaire.emission.amount)}});
    }
    return json;
}

}  // namespace balmer::cli
