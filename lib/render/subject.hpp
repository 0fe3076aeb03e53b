#pragma once

#include "driver/gl_program.hpp"
#include "render/inputs/mesh.hpp"
#include "render/inputs/pictures.hpp"
#include "render/outputs.hpp"
#include "render/stated_values.hpp"

namespace shadertool::render {

/// One element of a sampler or an image uniform.
struct Sampler {
  size_t slot = 0;
  std::string name;
  /// The named texture that it is stated to read, or else the one that its name suggests.
  std::string texture;
  /// The preview's image for it, as an index into the pass's.
  std::optional<size_t> given;
  /// Whether its picture has to be guessed.
  bool is_open = false;
  /// The first sampler that the manifest puts on the same unit, which may be itself.
  size_t leader = 0;
};

/// A pass, linked and with its files decoded: all that stays the same while candidates are tried.
class Subject {
 public:
  /// `pass` and `driver` must outlive it. Throws `Failure`, also rather than decode more than `most_pixels`.
  Subject(const Pass& pass, driver::Driver& driver, size_t most_pixels);
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;
  ~Subject();

  /// False if the driver lacks a version or an extension for it.
  [[nodiscard]] bool can_be_drawn() const { return can_be_drawn_; }
  void make_current() const { driver_.prepare(text_); }

  [[nodiscard]] const Pass& pass() const { return pass_; }
  /// 0 for the fixed function.
  [[nodiscard]] unsigned program() const { return program_ ? program_->id() : 0; }
  [[nodiscard]] const std::vector<Slot>& slots() const { return slots_; }
  [[nodiscard]] const StatedValues& stated() const { return stated_; }
  [[nodiscard]] const std::vector<Sampler>& samplers() const { return samplers_; }
  [[nodiscard]] const std::vector<Output>& outputs() const { return outputs_; }
  /// Null unless the preview names an OBJ file.
  [[nodiscard]] const Mesh* own_mesh() const { return own_mesh_ ? &*own_mesh_ : nullptr; }

  /// What one of the pass's images holds.
  [[nodiscard]] const PicturePtr& image(size_t index) const { return images_.at(index); }
  /// For one that is an earlier pass's output.
  void set_image(size_t index, PicturePtr picture) { images_.at(index) = std::move(picture); }

 private:
  void link();
  void decode_images(size_t most_pixels);
  void list_samplers();

  const Pass& pass_;
  driver::Driver& driver_;
  ProgramText text_;
  bool can_be_drawn_ = false;
  std::optional<driver::GlProgram> program_;
  std::vector<Slot> slots_;
  StatedValues stated_;
  std::vector<Output> outputs_;
  std::vector<Sampler> samplers_;
  std::vector<PicturePtr> images_;
  std::optional<Mesh> own_mesh_;
};

}  // namespace shadertool::render
