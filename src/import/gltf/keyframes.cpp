#include "keyframes.hpp"

#include <algorithm>

namespace balmer::import::gltf {
namespace {

constexpr double speck_size = 1e-13;

bool is_mirrored(const Transformd& transform) { return transform.determinant() < 0; }

double size_of(const Transformd& t) {
    return std::sqrt(length_squared(t.x) + length_squared(t.y) + length_squared(t.z));
}

Transformd speck_at(Vec3d origin, bool mirrored) {
    return translation(origin) *
           scaling({speck_size, speck_size, mirrored ? -speck_size : speck_size});
}

/// Whole frames are what a still shows, so they are followed closely. Between them is only blur.
bool follows(const model::Motion& pair, const std::function<Transformd(double)>& pose_at) {
    const model::Keyframe &first = pair.keys.front(), &last = pair.keys.back();
    if (is_mirrored(first.transform) != is_mirrored(last.transform)) return false;
    const bool is_blur = last.time - first.time <= 1;
    const double tolerance = is_blur ? 1e-2 : 1e-5;
    const double travel = length(last.transform.origin - first.transform.origin);
    // Off centre, where a symmetric curve meets its chord.
    const auto is_close_at = [&](double share) {
        const double frame = mix(first.time, last.time, share);
        const Transformd truth = pose_at(frame), guess = pair.at(frame);
        return size_of({truth.x - guess.x, truth.y - guess.y, truth.z - guess.z}) <=
                   tolerance * size_of(truth) &&
               length(truth.origin - guess.origin) <=
                   tolerance * travel + 1e-7 * (length(truth.origin) + size_of(truth));
    };
    return is_close_at(0.41) && (is_blur || is_close_at(0.77));
}

void add_keys_up_to(const model::Keyframe& last, const std::function<Transformd(double)>& pose_at,
                    std::vector<model::Keyframe>& keys) {
    constexpr double shortest_frames = 1.0 / 16;
    const double start = keys.back().time;
    if (last.time - start <= shortest_frames || follows({{keys.back(), last}}, pose_at)) {
        keys.push_back(last);
        return;
    }
    const double middle = (start + last.time) / 2;
    const double whole = std::round(middle);
    const double frame = whole > start && whole < last.time ? whole : middle;
    add_keys_up_to({frame, pose_at(frame)}, pose_at, keys);
    add_keys_up_to(last, pose_at, keys);
}

}  // namespace

std::vector<model::Keyframe> fit_keys(std::vector<double> breaks,
                                      const std::function<Transformd(double)>& pose_at) {
    std::ranges::sort(breaks);
    std::vector<model::Keyframe> keys{{breaks.front(), pose_at(breaks.front())}};
    for (const double frame : breaks) {
        if (frame > keys.back().time) add_keys_up_to({frame, pose_at(frame)}, pose_at, keys);
    }
    return keys;
}

Transformd invertible(const Transformd& transform) {
    const Transformd& t = transform;
    // If it is flat, these cofactors map the direction that it squashes onto its plane's normal.
    const Transformd across{cross(t.y, t.z), cross(t.z, t.x), cross(t.x, t.y)};
    const double size = size_of(t), area = size_of(across);
    if (size < speck_size || area < 1e-14 * square(size)) return speck_at(t.origin, false);
    const double width = area / size;
    if (std::abs(t.determinant()) > 1e-7 * width * area) return t;
    const double share = 1e-6 / size;
    const Transformd deep{t.x + across.x * share, t.y + across.y * share, t.z + across.z * share,
                          t.origin};
    return deep.determinant() > 0 ? deep : speck_at(t.origin, false);
}

std::vector<model::Motion> split_by_hand(const std::vector<model::Keyframe>& keys) {
    std::vector<model::Motion> motions;
    for (const bool mirrored : {false, true}) {
        model::Motion motion{keys};
        bool ever_shows = false;
        for (model::Keyframe& key : motion.keys) {
            const bool shows =
                is_mirrored(key.transform) == mirrored && size_of(key.transform) > 2 * speck_size;
            if (!shows) key.transform = speck_at(key.transform.origin, mirrored);
            ever_shows |= shows;
        }
        if (ever_shows) motions.push_back(std::move(motion));
    }
    return motions;
}

}  // namespace balmer::import::gltf
