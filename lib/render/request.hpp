#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/engine.hpp"
#include "model/interface.hpp"

namespace shadertool {

/// A value for a uniform, or for a part of one such as `lights[1].color`.
struct NamedValue {
  std::string name;
  ValueSource value;
  /// How many array elements it sets; all, if empty.
  std::optional<size_t> elements;

  void serialize(auto& archive) { archive(name, value, elements); }
};

/// A file's bytes, and the name that they stand under.
struct Asset {
  std::string name;
  std::string bytes;

  void serialize(auto& archive) { archive(name, bytes); }
};

/// All that a worker needs to draw one program.
struct DrawRequest {
  ProgramText program;
  Interface interface;
  /// Whether the driver has built it. If not, it lacks a version or an extension, which is no fault of the program.
  bool driver_accepts = true;
  /// Where two name the same thing, the later wins.
  std::vector<NamedValue> values;
  std::vector<EngineAttribute> attributes;
  /// A built-in mesh's name without bytes, or an OBJ file. Without a name, the program decides.
  Asset mesh;
  /// Each under the name of a texture or a sampler.
  std::vector<Asset> images;
  double scale = 1;
  double time = 1;
  /// Red, green and blue, or empty.
  std::vector<double> background;
  int size = 256;
  /// Of the turntable, if any.
  int frames = 0;
  /// A PNG to compare with.
  std::optional<std::string> reference;
  size_t device = 0;

  void serialize(auto& archive) {
    archive(program, interface, driver_accepts, values, attributes, mesh, images, scale, time, background, size, frames,
            reference, device);
  }
};

/// The pictures are PNG files, and empty where there is none.
struct Drawing {
  std::string picture;
  std::string turntable;
  std::string difference;
  /// Without a picture and without a message, the driver lacks what the program needs.
  Messages messages;

  void serialize(auto& archive) { archive(picture, turntable, difference, messages); }
};

}  // namespace shadertool
