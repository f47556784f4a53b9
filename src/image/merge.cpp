#include "balmer/image/merge.hpp"

#include <algorithm>
#include <set>

#include <tbb/parallel_for.h>

#include "balmer/image/layers.hpp"

namespace balmer::image {
namespace {

/// Files do not keep the order of layers, so planes go by name: the layer's, then the channel's.
template <class Whole>
auto planes_by_name(Whole& picture) {
    std::map<std::pair<std::string, std::string>, decltype(&picture.alpha)> planes;
    if (!picture.alpha.empty()) planes[{"", "A"}] = &picture.alpha;
    for (auto& layer : picture.layers) {
        for (auto& channel : layer.channels) planes[{layer.name, channel.name}] = &channel.values;
    }
    if (!picture.spectra) return planes;
    const auto add_bands = [&](const std::string& group, auto& bands) {
        for (std::size_t i = 0; i < bands.size(); ++i)
            planes[{"bands " + group, std::to_string(i)}] = &bands[i];
    };
    add_bands("", picture.spectra->radiance);
    for (auto& group : picture.spectra->groups) add_bands(group.layer, group.radiance);
    return planes;
}

/// One Cryptomatte type's planes: an id and then its coverage, for each rank.
template <class Planes>
auto ranks_of(const Planes& planes, const std::string& type) {
    std::vector<typename Planes::mapped_type> ranks;
    for (const char* pair : {"00", "01", "02"}) {
        for (const char* letter : {"r", "g", "b", "a"}) {
            if (const auto found = planes.find({type + pair, letter}); found != planes.end())
                ranks.push_back(found->second);
        }
    }
    return ranks;
}

void pool_ranks(const std::vector<std::vector<float>*>& own,
                const std::vector<const std::vector<float>*>& more, float share) {
    struct Cover {
        float id = 0, coverage = 0;
    };
    tbb::parallel_for(std::size_t{0}, own.front()->size(), [&](std::size_t pixel) {
        std::array<Cover, 12> covers;
        Cover* end = covers.data();
        const auto gather = [&](const auto& ranks, float weight) {
            for (std::size_t i = 0; i + 1 < ranks.size(); i += 2) {
                const float id = (*ranks[i])[pixel];
                if (id == 0) return;
                Cover* cover =
                    std::find_if(covers.data(), end, [&](Cover c) { return c.id == id; });
                if (cover == end) *end++ = {id};
                cover->coverage += weight * (*ranks[i + 1])[pixel];
            }
        };
        gather(own, 1 - share);
        gather(more, share);
        std::ranges::sort(covers, std::greater{},
                          [](Cover cover) { return cover.id != 0 ? cover.coverage : -infinity; });
        for (std::size_t i = 0; i + 1 < own.size(); i += 2) {
            (*own[i])[pixel] = covers[i / 2].id;
            (*own[i + 1])[pixel] = covers[i / 2].coverage;
        }
    });
}

class Pool {
public:
    Pool(Picture& picture, const Picture& more)
        : own_(planes_by_name(picture)),
          more_(planes_by_name(more)),
          share_(static_cast<float>(more.samples_per_pixel) /
                 static_cast<float>(picture.samples_per_pixel + more.samples_per_pixel)) {}

    float share() const { return share_; }

    /// The order of the names puts a catcher's ratio before its weights.
    void pool_planes() const {
        // These come from one ray through each pixel's centre, which all renders share.
        static const std::set<std::string> fixed{"P", "uv", "forward", "backward"};
        for (const auto& [name, plane] : own_) {
            const std::string& layer = name.first;
            const std::vector<float>& more = *more_.at(name);
            if (layer.starts_with("crypto_")) {
                if (!layer.ends_with("00") || name.second != "r") continue;
                const std::string type = layer.substr(0, layer.size() - 2);
                pool_ranks(ranks_of(own_, type), ranks_of(more_, type), share_);
            } else if (layer == "samples") {
                combine(*plane, more, [](std::size_t, float a, float b) { return a + b; });
            } else if (layer == "variance") {
                combine(*plane, more, [&](std::size_t, float a, float b) {
                    return square(1 - share_) * a + square(share_) * b;
                });
            } else if (layer == shadow_ratio_layer && own_.contains(weight_of(name))) {
                pool_ratio(*plane, more, *own_.at(weight_of(name)), *more_.at(weight_of(name)));
            } else if (!fixed.contains(layer) &&
                       name != std::pair<std::string, std::string>{"", "Z"}) {
                combine(*plane, more,
                        [&](std::size_t, float a, float b) { return a + (b - a) * share_; });
            }
        }
    }

private:
    using Name = std::pair<std::string, std::string>;

    static Name weight_of(const Name& ratio) {
        return {std::string(shadow_weight_layer), ratio.second};
    }

    static void combine(std::vector<float>& own, const std::vector<float>& more, auto rule) {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, own.size()), [&](const auto& range) {
            for (std::size_t i = range.begin(); i < range.end(); ++i)
                own[i] = rule(i, own[i], more[i]);
        });
    }

    /// The ratio of the sums, since the mean of ratios is biased.
    void pool_ratio(std::vector<float>& own, const std::vector<float>& more,
                    const std::vector<float>& own_light,
                    const std::vector<float>& more_light) const {
        combine(own, more, [&](std::size_t i, float a, float b) {
            const float total = (1 - share_) * own_light[i] + share_ * more_light[i];
            return a + (b - a) * (total > 0 ? share_ * more_light[i] / total : share_);
        });
    }

    std::map<Name, std::vector<float>*> own_;
    std::map<Name, const std::vector<float>*> more_;
    float share_;
};

template <class Value>
void paste_rows(const std::vector<Value>& from, const Picture& region, std::vector<Value>& to,
                const Picture& whole) {
    const Vec2i corner = region.origin - whole.origin;
    for (std::ptrdiff_t y = 0; y < region.size.y; ++y) {
        std::copy_n(from.begin() + y * region.size.x, region.size.x,
                    to.begin() + (corner.y + y) * whole.size.x + corner.x);
    }
}

}  // namespace

bool have_same_layers(const Picture& a, const Picture& b) {
    return std::ranges::equal(planes_by_name(a), planes_by_name(b),
                              [](const auto& x, const auto& y) { return x.first == y.first; });
}

void pool_samples(Picture& picture, const Picture& more) {
    const Pool pool(picture, more);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i)
        picture.pixels[i] += (more.pixels[i] - picture.pixels[i]) * pool.share();
    pool.pool_planes();
    picture.samples_per_pixel += more.samples_per_pixel;
    darken_alpha_by_shadows(picture);
}

Picture blank_like(Picture model, Vec2i origin, Vec2i size) {
    model.origin = origin;
    model.size = size;
    model.pixels.assign(static_cast<std::size_t>(size.x) * size.y, {});
    for (const auto& [name, plane] : planes_by_name(model)) plane->assign(model.pixels.size(), 0);
    return model;
}

void paste(const Picture& region, Picture& whole) {
    paste_rows(region.pixels, region, whole.pixels, whole);
    const auto targets = planes_by_name(whole);
    for (const auto& [name, plane] : planes_by_name(region))
        paste_rows(*plane, region, *targets.at(name), whole);
    whole.samples_per_pixel = std::min(whole.samples_per_pixel, region.samples_per_pixel);
}

}  // namespace balmer::image
