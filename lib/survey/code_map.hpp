#pragma once

#include <map>
#include <unordered_map>

#include "host/code.hpp"
#include "survey/scan.hpp"

namespace shadertool::survey {

/// A place where the application names a shader's file, or the variable that holds its text.
struct Reference {
  /// Several, if the name fits more than one.
  std::vector<const Source*> sources;
  size_t line = 0;
  /// Equal for those that stand in one call or list. Empty for one that stands alone.
  std::optional<size_t> group;
};

/// Which of the application's files name which shaders, and which other files. Files are indices into `Scan::code`.
class CodeMap {
 public:
  static constexpr size_t unrelated = 5;

  /// `scan` must outlive it.
  explicit CodeMap(const Scan& scan);

  /// For each file, in its order.
  [[nodiscard]] const std::vector<std::vector<Reference>>& references() const { return references_; }
  /// The files that name a source or hold it.
  [[nodiscard]] std::vector<size_t> owners(const Source& source) const;
  /// The file that holds a source in a string.
  [[nodiscard]] std::optional<size_t> holder(const Source& source) const;
  /// How many includes, imports or base classes lead from one file to another; at most `unrelated`.
  [[nodiscard]] size_t distance(size_t from, size_t to) const;
  /// Those that are at most two steps away, nearest first.
  [[nodiscard]] std::vector<size_t> near_files(size_t file) const;

 private:
  using Sources = std::vector<const Source*>;

  /// The sources that a token names. It also notes any other file that it names.
  Sources read_name(const host::Code& code, size_t at, size_t file);
  void read_code(size_t file);
  void read_data(size_t file);
  [[nodiscard]] Sources named_by_path(std::string_view path, size_t file) const;
  [[nodiscard]] Sources named_by_variable(std::string_view name, size_t file) const;
  void add_use(std::string_view stem, size_t file);

  const Scan& scan_;
  std::unordered_map<std::string, Sources> by_file_name_;
  std::unordered_map<std::string_view, Sources> by_variable_;
  /// By file and offset.
  std::map<std::pair<size_t, size_t>, const Source*> held_;
  std::unordered_map<std::string_view, size_t> index_of_path_;
  std::unordered_map<std::string, std::vector<size_t>> files_by_stem_;
  std::vector<std::vector<Reference>> references_;
  std::map<const Source*, std::vector<size_t>> owners_;
  /// For each file, those whose name it has.
  std::vector<std::vector<size_t>> used_;
  mutable std::map<size_t, std::unordered_map<size_t, size_t>> distances_;
};

/// How many leading folders two paths share.
size_t shared_folders(std::string_view a, std::string_view b);

}  // namespace shadertool::survey
