#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>

#include <boost/variant2/variant.hpp>

#include "balmer/math/id.hpp"
#include "balmer/model/spectrum.hpp"
#include "balmer/support/error.hpp"
#include "balmer/texture/mapping.hpp"

namespace balmer::model {

struct Texture;
using TextureId = Id<Texture>;

/// A material's parameter. One that is a plain number, such as roughness, takes a
/// `ConstantSpectrum` or a texture whose leaves are not coloured.
using Input = boost::variant2::variant<Spectrum, TextureId>;

inline Input constant_input(double value) { return Spectrum{ConstantSpectrum{value}}; }

/// How a file's integer samples become linear. Float files are linear already.
struct Encoding {
    /// A pure power law; without one, the sRGB curve.
    std::optional<double> gamma;
};

/// Which of a picture's channels to read. Alpha is linear, and 1 in a picture that has none.
enum class Channel {
    colour,
    red,
    green,
    blue,
    alpha,
    /// Alpha if any of it is below 1, and otherwise the colour.
    coverage,
};

/// A picture file, read when the scene is prepared.
struct ImageFile {
    std::filesystem::path path;
    /// Without one, colours are sRGB and plain numbers are linear.
    std::optional<Encoding> encoding;
    /// Where the scene names it.
    SourceLocation where;
    Channel channel = Channel::colour;
    /// The file's bytes, if the scene holds them. `path` is then only a name for messages.
    std::shared_ptr<const std::string> embedded;
};

/// (0, 0) is the picture's bottom left corner. A plain number is the mean of the colour channels.
struct ImageTexture {
    ImageFile file;
    UvMapping mapping;
    Wrap wrap = Wrap::repeat;
    bool interpolate = true;
    /// The value is `scale` times the texel, or one minus that if inverted.
    double scale = 1;
    bool invert = false;
    /// Multiplies a colour as `scale` does.
    Vec3d tint{1, 1, 1};
    /// For v, if `wrap` is only for u.
    std::optional<Wrap> wrap_v;
    bool uses_second_uvs = false;
};

/// A mesh's own colours times `tint`, or their alpha. Both are 1 on a shape that has none.
struct VertexTexture {
    Vec3d tint{1, 1, 1};
    bool is_alpha = false;
};

/// 1 where a plain number reaches the threshold, and 0 elsewhere.
struct StepTexture {
    TextureId value;
    double threshold = 0.5;
};

/// Unit squares of the mapped coordinates; the one at the origin is `even`.
struct CheckerTexture {
    Input even, odd;
    UvMapping mapping;
};

struct ProductTexture {
    Input first, second;
};

/// `first` where `amount` is 0, and `second` where it is 1.
struct BlendTexture {
    Input first, second, amount;
};

/// A texture may refer only to those before it. Noise and ramps run from 0 to 1.
struct Texture {
    boost::variant2::variant<ImageTexture, CheckerTexture, ProductTexture, BlendTexture,
                             NoisePattern, Ramp, VertexTexture, StepTexture>
        kind;
    SourceLocation where;
};

struct Relief {
    ReliefKind kind = ReliefKind::height;
    /// For normals, an image.
    TextureId texture;
    /// Multiplies the slopes.
    double strength = 1;
};

}  // namespace balmer::model
