#pragma once

#include <functional>
#include <memory>

#include "balmer/model/scene.hpp"

#include "fields.hpp"

namespace balmer::import::scene_file {

/// The `keyframes` of a table. They blend its values as they are written, such as an angle, and
/// give a table for each moment, which is read as the table itself is. Copies share their data,
/// which outlives the document.
class Keyframes {
public:
    /// The `keyable` keys may change. `constant` are the others that a moment's table needs.
    Keyframes(const Value& owner, const Words& keyable, const Words& constant = {});

    /// Whether there are any.
    explicit operator bool() const { return data_ != nullptr; }
    bool change(const Words& keys) const;
    /// Fails if a number of `key` is above zero in one keyframe and below it in another.
    void keep_sign_of(std::string_view key) const;

    /// `owner`, with what only the keyframes give as it is at frame 0.
    Value complete(Value owner) const;

    template <class Read>
    auto read_at(double time, const Read& read) const {
        const Value table = table_at(time);
        return read(Fields(table, keys()));
    }

    // These two try their function at every keyframe, so that a bad value fails at once.
    std::shared_ptr<const model::Course> course(
        std::function<Transformd(const Fields&)> pose) const;
    void add_cue(model::Scene& scene,
                 std::function<void(model::Scene&, const Fields&, double)> apply) const;

private:
    struct Data;

    Value table_at(double time) const;
    const Words& keys() const;

    std::shared_ptr<const Data> data_;
};

}  // namespace balmer::import::scene_file
