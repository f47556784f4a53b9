#pragma once

#include <string>

// What the reader and the writer of EXR agree on.

namespace balmer::image {

/// OpenEXR has its own threads. Gives it as many as the program may use.
void configure_exr_library();

/// The names of the layers of each kind, with commas between. A suffix cannot tell them apart.
inline constexpr const char* light_layers_attribute = "balmer/lightLayers";
inline constexpr const char* reflectance_layers_attribute = "balmer/reflectanceLayers";

inline constexpr const char* band_width_attribute = "balmer/bandWidth";
inline constexpr const char* fluoresces_attribute = "balmer/fluoresces";
inline constexpr const char* response_attribute = "balmer/response";
inline constexpr const char* lamp_attribute_prefix = "balmer/lamp/";

inline std::string channel_name(const std::string& layer, const std::string& channel) {
    return layer.empty() ? channel : layer + "." + channel;
}

}  // namespace balmer::image
