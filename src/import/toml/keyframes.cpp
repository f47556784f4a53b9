#include "keyframes.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace balmer::import::scene_file {

enum class Interpolation : std::uint8_t { linear, smooth, step };

/// One key's value at one frame.
struct Knot {
    double time = 0;
    /// On to the next.
    Interpolation interpolation = Interpolation::linear;
    Value value;
    std::vector<double> numbers;
    /// Its lists and keys, which all knots of a track must share.
    std::string form;
};

/// Visits the numbers within a value in an order that does not depend on how it was written.
template <class Action>
void visit_numbers(Value& value, std::string& form, const Action& action) {
    if (auto* list = get_if<Value::List>(&value.data)) {
        form += '[';
        for (Value& item : list->items) visit_numbers(item, form, action);
    } else if (auto* table = get_if<Value::Table>(&value.data)) {
        std::ranges::sort(table->entries, {}, &Value::key);
        for (Value& entry : table->entries) visit_numbers(entry, form += entry.key, action);
    } else {
        form += '#';
        action(value);
    }
}

Knot knot_of(double time, Interpolation interpolation, const Value& value) {
    Knot knot{time, interpolation, value};
    visit_numbers(knot.value, knot.form,
                  [&](const Value& item) { knot.numbers.push_back(item.number({-1e30, 1e30})); });
    return knot;
}

/// One key over time.
struct Track {
    std::vector<Knot> knots;

    const std::string& key() const { return knots.front().value.key; }

    /// The weighted harmonic mean of the slopes either side, with which a cubic never overshoots
    /// (Fritsch and Butland 1984). It is level at the ends, and beside a step.
    double slope_at(std::size_t i, std::size_t number) const {
        if (i == 0 || i + 1 == knots.size()) return 0;
        const Knot &before = knots[i - 1], &own = knots[i], &after = knots[i + 1];
        if (before.interpolation == Interpolation::step || own.interpolation == Interpolation::step)
            return 0;
        const double lead = own.time - before.time, lag = after.time - own.time;
        const double in = (own.numbers[number] - before.numbers[number]) / lead;
        const double out = (after.numbers[number] - own.numbers[number]) / lag;
        if (in * out <= 0) return 0;
        return 3 * (lead + lag) / ((lead + 2 * lag) / in + (2 * lead + lag) / out);
    }

    double number_after(std::size_t i, std::size_t number, double time) const {
        const double length = knots[i + 1].time - knots[i].time;
        const double t = (time - knots[i].time) / length;
        const double from = knots[i].numbers[number], to = knots[i + 1].numbers[number];
        double change = (to - from) * t;
        if (knots[i].interpolation == Interpolation::smooth) {
            const double lean = slope_at(i, number) * (1 - t) - slope_at(i + 1, number) * t;
            change = change * t * (3 - 2 * t) + length * t * (1 - t) * lean;
        }
        return std::clamp(from + change, std::min(from, to), std::max(from, to));
    }

    Value at(double time) const {
        const auto next = std::ranges::upper_bound(knots, time, {}, &Knot::time);
        if (next == knots.begin()) return next->value;
        const std::size_t i = next - knots.begin() - 1;
        Value value = knots[i].value;
        if (next == knots.end() || knots[i].interpolation == Interpolation::step) return value;
        std::size_t number = 0;
        std::string form;
        visit_numbers(value, form,
                      [&](Value& item) { item.data = number_after(i, number++, time); });
        return value;
    }

    /// What the table itself gives is the value at frame 0.
    void start_from(const Value& given) {
        const auto next = std::ranges::lower_bound(knots, 0.0, {}, &Knot::time);
        if (next != knots.end() && next->time == 0) {
            given.fail(
                fmt::format("\"{}\" is given both here and in the keyframe of frame 0", given.key));
        }
        knots.insert(next,
                     knot_of(0, (next == knots.begin() ? next : next - 1)->interpolation, given));
    }

    void check_forms() const {
        for (const Knot& knot : knots) {
            if (knot.form == knots.front().form) continue;
            knot.value.fail(
                fmt::format("\"{}\" must be written in the same form at every frame", key()));
        }
    }
};

struct Keyframes::Data {
    std::vector<Track> tracks;
    /// What does not change.
    Value table;
    Words keys;
    std::vector<double> times;
    model::TimeSpan span;

    void add(const Knot& knot) {
        const auto track = std::ranges::find(tracks, knot.value.key, &Track::key);
        (track != tracks.end() ? *track : tracks.emplace_back()).knots.push_back(knot);
    }

    void read(const Value& list, const Words& keyable) {
        static const std::vector<Choice<Interpolation>> ways{{"linear", Interpolation::linear},
                                                             {"smooth", Interpolation::smooth},
                                                             {"step", Interpolation::step}};
        Interpolation way = Interpolation::linear;
        for (const Value& keyframe : list.items()) {
            const Fields fields(keyframe, keyable, {"frame", "interpolation"});
            const double time = fields.at("frame").number({-1e6, 1e6});
            if (!times.empty() && time < times.back() + 1e-6)
                fields.at("frame").fail("each keyframe must come later than the one before it");
            times.push_back(time);
            if (const Value* word = fields.find("interpolation"))
                way = row_named(*word, "interpolation", ways).meaning;
            const auto is_given = [&](std::string_view key) { return fields.find(key) != nullptr; };
            if (std::ranges::none_of(keyable, is_given)) fields.one_of(keyable);
            for (const std::string_view key : keyable) {
                if (is_given(key)) add(knot_of(time, way, fields.at(key)));
            }
        }
    }
};

Keyframes::Keyframes(const Value& owner, const Words& keyable, const Words& constant) {
    const Value* list = find_entry(owner, "keyframes");
    if (list == nullptr) return;
    if (!list->is_list()) list->must_be("a list of tables, each with a \"frame\"");
    if (list->items().empty()) return;
    Data data{.table = {.key = owner.key, .in_list = owner.in_list, .where = owner.where},
              .keys = keyable};
    data.keys.append_range(constant);
    data.read(*list, keyable);
    for (const std::string_view key : data.keys) {
        const Value* given = find_entry(owner, key);
        if (given == nullptr) continue;
        const auto track = std::ranges::find(data.tracks, key, &Track::key);
        if (track != data.tracks.end()) {
            track->start_from(*given);
        } else {
            get<Value::Table>(data.table.data).entries.push_back(*given);
        }
    }
    for (const Track& track : data.tracks) {
        track.check_forms();
        if (track.knots.size() > 1)
            data.span.add({track.knots.front().time, track.knots.back().time});
    }
    data_ = std::make_shared<const Data>(std::move(data));
}

bool Keyframes::change(const Words& keys) const {
    return data_ && std::ranges::any_of(data_->tracks, [&](const Track& track) {
               return std::ranges::contains(keys, track.key());
           });
}

void Keyframes::keep_sign_of(std::string_view key) const {
    const auto track = std::ranges::find(data_->tracks, key, &Track::key);
    if (track == data_->tracks.end()) return;
    for (const Knot& knot : track->knots) {
        if (std::ranges::equal(knot.numbers, track->knots.front().numbers,
                               [](double a, double b) { return a * b >= 0; }))
            continue;
        knot.value.fail(fmt::format("\"{}\" would pass through zero on its way here", key));
    }
}

Value Keyframes::complete(Value owner) const {
    if (!data_) return owner;
    for (const Track& track : data_->tracks) {
        if (find_entry(owner, track.key()) == nullptr)
            get<Value::Table>(owner.data).entries.push_back(track.at(0));
    }
    return owner;
}

std::shared_ptr<const model::Course> Keyframes::course(
    std::function<Transformd(const Fields&)> pose) const {
    for (const double time : data_->times) read_at(time, pose);
    return std::make_shared<const model::Course>(model::Course{
        [own = *this, pose = std::move(pose)](double time) { return own.read_at(time, pose); },
        data_->span});
}

void Keyframes::add_cue(model::Scene& scene,
                        std::function<void(model::Scene&, const Fields&, double)> apply) const {
    const auto cue = [own = *this, apply = std::move(apply)](model::Scene& target, double time) {
        own.read_at(time, [&](const Fields& fields) { apply(target, fields, time); });
    };
    for (const double time : data_->times) cue(scene, time);
    scene.animation.cues.push_back({cue, data_->span});
}

Value Keyframes::table_at(double time) const {
    Value table = data_->table;
    for (const Track& track : data_->tracks)
        get<Value::Table>(table.data).entries.push_back(track.at(time));
    return table;
}

const Words& Keyframes::keys() const { return data_->keys; }

}  // namespace balmer::import::scene_file
