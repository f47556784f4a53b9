#pragma once

#include "balmer/image/picture.hpp"

// What an EXR's header says so that it can be merged, or be given more samples.

namespace balmer::cli::tags {

inline constexpr int piece_format_version = 1;
inline constexpr const char* piece_format = "balmer/partFormat";
/// Of the scene and of the options that all of a frame's parts and regions share.
inline constexpr const char* fingerprint = "balmer/fingerprint";
/// Such as "3/8", and the samples that all the parts were asked for.
inline constexpr const char* part = "balmer/part";
inline constexpr const char* total_samples = "balmer/totalSamples";
/// The options that finished the file or, for a part, that are to finish the merged one.
inline constexpr const char* finish = "balmer/finish";
/// Only on what a signal left unfinished.
inline constexpr const char* partial = "balmer/partial";
inline constexpr const char* noise = "balmer/noise";

template <class Value>
Value value_of(const image::Picture& picture, const char* tag, const Value& otherwise = {}) {
    const auto found = picture.attributes.find(tag);
    const Value* value =
        found != picture.attributes.end() ? get_if<Value>(&found->second) : nullptr;
    return value != nullptr ? *value : otherwise;
}

}  // namespace balmer::cli::tags
