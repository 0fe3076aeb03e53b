#pragma once

#include <span>

#include "model/engine.hpp"
#include "survey/symbols.hpp"

namespace shadertool::survey {

/// The engines that a tree may be written for.
class KnownEngines {
 public:
  /// If `is_given`, the user has named the only one. They must outlive it.
  KnownEngines(std::vector<const Engine*> engines, bool is_given);

  /// Null unless the user has named one.
  [[nodiscard]] const Engine* given() const { return is_given_ ? all_.front() : nullptr; }
  /// Whether the text may define a function that one of them calls in place of `main`.
  [[nodiscard]] bool may_be_called(std::string_view text) const;
  /// The engine whose `main` calls a function of the text, and the stages in which it does. `code` is the application.
  [[nodiscard]] std::pair<const Engine*, std::vector<Stage>> caller_of(const Symbols& symbols,
                                                                       std::span<const FilePtr> code) const;
  /// Those whose signs are in the texts of a program.
  [[nodiscard]] std::vector<const Engine*> shown_by(std::span<const Symbols* const> texts) const;
  /// Those whose signs are in the application's files.
  [[nodiscard]] std::vector<const Engine*> named_in(std::span<const FilePtr> code) const;
  /// Those that one of `engines` adds to. Code that uses an engine has its base at hand too.
  [[nodiscard]] std::vector<const Engine*> bases_of(std::span<const Engine* const> engines) const;

 private:
  struct Entry {
    const Engine* engine = nullptr;
    Stage stage{};
    std::string function;
  };

  std::vector<const Engine*> all_;
  bool is_given_;
  std::vector<Entry> entries_;
  mutable std::map<std::pair<const Engine*, const SourceFile*>, bool> is_named_;
};

/// Whether the files that use a shader, or without any the whole application, run in a browser or on a phone.
bool runs_on_es(std::span<const FilePtr> owners, std::span<const FilePtr> code);

}  // namespace shadertool::survey
