#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/engine.hpp"
#include "model/interface.hpp"
#include "model/preview.hpp"

namespace shadertool {

/// A value for a uniform, or for a part of one such as `lights[1].color`.
struct NamedValue {
  std::string name;
  ValueSource value;
  /// How many array elements it sets; all, if empty.
  std::optional<size_t> elements;
  /// Whether it is only for the preview, and so says nothing about the rest of an array.
  bool is_override = false;

  void serialize(auto& archive) { archive(name, value, elements, is_override); }
};

/// A file's bytes, and the name that they stand under.
struct Asset {
  std::string name;
  std::string bytes;

  void serialize(auto& archive) { archive(name, bytes); }
};

/// What a preview gives a texture or a sampler: an earlier pass's output, a generated picture, or else a file's bytes.
struct GivenImage {
  std::string name;
  std::string bytes;
  std::string picture;
  std::optional<size_t> pass;
  /// An index into that pass's `shown_outputs`; one past them is its depth.
  size_t output = 0;

  void serialize(auto& archive) { archive(name, bytes, picture, pass, output); }
};

/// One program, and what is stated about drawing it.
struct Pass {
  std::string name;
  ProgramText program;
  Interface interface;
  /// Whether the driver has built it. If not, it lacks a version or an extension, which is no fault of the program.
  bool driver_accepts = true;
  /// Where two name the same thing, the later wins.
  std::vector<NamedValue> values;
  std::vector<EngineAttribute> attributes;
  /// A built-in mesh's name without bytes, or an OBJ file. Without a name, it is guessed.
  Asset mesh;
  std::vector<GivenImage> images;
  std::optional<double> scale;
  std::optional<double> zoom;
  std::optional<double> time;
  /// Red, green and blue, or empty.
  std::vector<double> background;
  std::optional<AlphaUse> alpha;

  void serialize(auto& archive) {
    archive(name, program, interface, driver_accepts, values, attributes, mesh, images, scale, zoom, time, background,
            alpha);
  }
};

/// All that a worker needs to draw one shader.
struct DrawRequest {
  /// Each reads only the outputs of earlier ones. The last is the shader's own.
  std::vector<Pass> passes;
  Extent size{256, 256};
  /// Of the turntable, if any.
  int frames = 0;
  /// Whether to try other candidates than the first.
  bool searches = true;
  /// The files to compare with, one for each output, by their paths. Without bytes where a file is missing.
  std::vector<Asset> references;
  /// Empty if there is none, which is no fault.
  std::string turntable_reference;
  size_t device = 0;

  void serialize(auto& archive) { archive(passes, size, frames, searches, references, turntable_reference, device); }
};

/// The PNG files for one output, each empty where there is none.
struct DrawnOutput {
  std::string picture;
  std::string difference;
  /// The alpha that was written, in gray. Only if it is not 1 everywhere.
  std::string alpha;
  /// How it differs from its reference, if it does.
  std::string mismatch;

  void serialize(auto& archive) { archive(picture, difference, alpha, mismatch); }
};

struct Drawing {
  /// In the order of `shown_outputs`.
  std::vector<DrawnOutput> outputs;
  DrawnOutput turntable;
  /// The uniforms and samplers for which the reference has no guess.
  std::vector<std::string> guessed_anew;
  /// For a filter, the pictures that it reads, by their samplers.
  std::vector<Asset> inputs;
  Guesses guesses;
  /// Why even the best candidate tells little.
  Dullness dullness = Dullness::none;
  /// Without a picture and without a message, the driver lacks what the program needs.
  Messages messages;

  void serialize(auto& archive) { archive(outputs, turntable, guessed_anew, inputs, guesses, dullness, messages); }
};

}  // namespace shadertool
