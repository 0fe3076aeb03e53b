#pragma once

#include "survey/code_map.hpp"

namespace shadertool::survey {

struct Candidate {
  /// Without uniforms.
  ShaderEntry entry;
  /// Its stages in order, and then its libraries.
  std::vector<const Source*> sources;
  /// Whether its language has to be GLSL ES.
  bool is_for_es = false;
};

/// Makes entries of sources that may be the stages of one program.
class CandidateMaker {
 public:
  using Sources = std::vector<const Source*>;

  /// The arguments must outlive it.
  CandidateMaker(const Scan& scan, const CodeMap& map, const std::filesystem::path& root, const KnownEngines& engines);

  /// With each engine that they may be for and with none, and each of those also with the libraries that they seem to
  /// need. The likeliest comes first.
  [[nodiscard]] std::vector<Candidate> make(const Sources& stages) const;
  /// Whether an engine's own vertex shader writes all that the fragment shader reads.
  [[nodiscard]] bool is_fed_by_engine(const Source& fragment) const;

 private:
  /// Null stands for none.
  [[nodiscard]] std::vector<const Engine*> engines_for(const Sources& stages) const;
  [[nodiscard]] std::vector<FilePtr> owners_of(const Source& source) const;
  [[nodiscard]] Candidate make_plain(const Sources& stages, const Engine* engine) const;
  void add_libraries(const Source& source, Names& defined, StageEntry& stage, Candidate& candidate) const;
  [[nodiscard]] std::string name_of(const Source& anchor) const;

  const Scan& scan_;
  const CodeMap& map_;
  std::filesystem::path root_;
  const KnownEngines& engines_;
  /// What the application as a whole shows.
  std::vector<const Engine*> named_engines_;
  bool runs_on_es_;
  Sources libraries_;
};

}  // namespace shadertool::survey
