#include "balmer/import/point_file.hpp"
#include "balmer/import/radiance.hpp"

#include "library.hpp"
#include "luminaires.hpp"
#include "materials.hpp"
#include "skies.hpp"
#include "surfaces.hpp"
#include "view.hpp"

namespace balmer::import::radiance {
namespace {

/// The numbers that the first line with any words starts with, up to seven.
std::vector<double> leading_numbers(const std::filesystem::path& file) {
    std::vector<double> numbers;
    bool has_started = false;
    StatementFile(file).for_each_line([&](Line& line) {
        if (has_started || line.at_end()) return;
        has_started = true;
        while (line.number_follows() && numbers.size() < 7) numbers.push_back(line.any_number());
    });
    return numbers;
}

bool holds_points(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    return extension == ".pts" || (extension == ".txt" && leading_numbers(file).size() >= 3);
}

void add_sensor(const std::filesystem::path& file, model::Scene& scene) {
    model::Sensor sensor{.name = file.stem().string(), .where = whole_file(file)};
    std::vector<model::Sensor>& sensors = scene.study.sensors;
    std::size_t count = 0;
    for (const model::Sensor& other : sensors) {
        count += other.points.size();
        if (other.name == sensor.name) sensor.name = file.string();
    }
    read_point_file(file, [&](std::span<const double> numbers, const SourceLocation& where) {
        sensor.points.push_back(sensor_point_of(numbers, scene.up, where));
        check_sensor_points(static_cast<double>(++count), where);
    });
    if (sensor.points.empty()) throw InputError(sensor.where, "this gives no points");
    sensors.push_back(std::move(sensor));
}

/// Sends each copy of each surface to the part that knows its kind.
class SceneBuilder {
public:
    SceneBuilder(const Script& whole, model::Scene& scene)
        : modifiers_(whole, scene),
          materials_(modifiers_, scene),
          surfaces_(scene),
          skies_(scene),
          luminaires_(scene) {}

    void add(const Primitive& primitive, const Placing& placing) {
        if (primitive.kind == Kind::modifier) {
            ++modifiers_met_;
            last_name_.reset();
            return;
        }
        if (primitive.kind == Kind::binary) {
            primitive.fail(
                "is compiled; put an !xform of the scene file that it was made from in its place, "
                "or import the OBJ file");
        }
        choose(placing.modifier.empty() ? primitive.modifier : placing.modifier, primitive);
        if (finish_.material == nullptr) return;
        if (primitive.kind == Kind::source) {
            skies_.add(primitive, placing, finish_);
        } else if (!material_ && Luminaires::takes(finish_)) {
            luminaires_.add(primitive, placing, finish_);
        } else {
            if (!material_) material_ = materials_.material_of(finish_);
            surfaces_.add(primitive, placing, finish_, material_);
        }
    }

    void finish() {
        surfaces_.finish();
        skies_.finish();
        luminaires_.finish();
    }

private:
    void choose(std::string_view name, const Primitive& user) {
        if (last_name_ == name) return;
        last_name_ = name;
        finish_ = materials_.alternate_of(modifiers_.finish_of(name, user, modifiers_met_));
        material_ = {};
    }

    Modifiers modifiers_;
    Materials materials_;
    Surfaces surfaces_;
    Skies skies_;
    Luminaires luminaires_;
    std::size_t modifiers_met_ = 0;

    // Most surfaces have the modifier of the one before.
    std::optional<std::string_view> last_name_;
    Finish finish_;
    model::MaterialId material_;
};

}  // namespace
}  // namespace balmer::import::radiance

namespace balmer::import {

bool is_radiance(const std::filesystem::path& file) {
    const std::string extension = extension_of(file);
    if (extension != ".txt") return is_among(extension, {".rad", ".mat", ".sky", ".pts", ".vf"});
    const std::vector<double> numbers = radiance::leading_numbers(file);
    return numbers.size() == 6 &&
           std::abs(length(Vec3d{numbers[3], numbers[4], numbers[5]}) - 1) < 0.01;
}

model::Scene read_radiance(std::span<const std::filesystem::path> files, model::Scene scene) {
    scene.input_files.append_range(files);
    radiance::Library library(scene);
    radiance::Script whole;
    for (const std::filesystem::path& file : files) {
        if (extension_of(file) == ".vf") {
            radiance::read_view(file, scene);
        } else if (radiance::holds_points(file)) {
            radiance::add_sensor(file, scene);
        } else {
            const SourceLocation where = whole_file(file);
            whole.include({.sources = {&library.open(file, where)}, .where = where});
        }
    }
    radiance::SceneBuilder builder(whole, scene);
    expand(whole, {}, radiance::Wanted::everything,
           [&](const auto& primitive, const auto& placing) { builder.add(primitive, placing); });
    builder.finish();
    return scene;
}

}  // namespace balmer::import
