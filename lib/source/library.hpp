#pragma once

#include <map>
#include <unordered_map>

#include "files/stamp.hpp"
#include "host/strings.hpp"
#include "source/glsl_text.hpp"

namespace shadertool::source {

/// The GLSL of each file, so that the work on a file is done once, whoever names or includes it. What it returns lasts
/// until it is given another text under the same path, or told to forget.
class Library {
 public:
  /// The whole file. Null, after a finding, if it is not text. `inclusion` goes into the findings.
  const GlslText* whole(const FilePtr& file, const InclusionPtr& inclusion, Findings& findings);

  /// The same for a file that the manifest names, which may be host code with the GLSL in a string.
  const GlslText* named(const FilePtr& file, const FileRef& reference, std::span<const Define> defines,
                        Findings& findings);

  /// The same for a file that an `#include` names, which may be a JavaScript module with one string.
  const GlslText* included(const FilePtr& file, const InclusionPtr& inclusion, Findings& findings);
  /// What that has returned for this path. Null if it was never asked.
  [[nodiscard]] const GlslText* find_included(const std::string& path) const;

  /// Forgets all other files.
  void keep_only(const files::Stamps& paths);

 private:
  /// The strings of a host file under one set of defines.
  struct Strings {
    std::vector<host::String> all;
    std::unordered_map<std::string, const host::String*> by_name;
    std::map<const host::String*, GlslText> texts;
  };

  struct Entry {
    FilePtr file;
    std::optional<GlslText> text;
    const GlslText* included = nullptr;
    Findings faults;
    std::optional<bool> is_host_code;
    std::map<std::string, Strings> strings_by_defines;
  };

  Entry& entry_of(const FilePtr& file);
  static Strings& strings_of(Entry& entry, std::span<const Define> defines);
  static const host::String* choose(const Strings& strings, const SourceFile& file, const FileRef& reference,
                                    Findings& findings);

  std::unordered_map<std::string, Entry> entries_;
};

}  // namespace shadertool::source
