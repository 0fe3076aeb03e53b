#include "application/uploads.hpp"

#include <array>

#include "base/suggest.hpp"
#include "base/text.hpp"

namespace shadertool::application {
namespace {

struct ScalarSuffix {
  std::string_view suffix;
  Scalar scalar;
};

/// Longer ones first, where they start alike.
constexpr auto scalar_suffixes = std::to_array<ScalarSuffix>({{"f32", Scalar::float32},
                                                              {"i32", Scalar::int32},
                                                              {"u32", Scalar::uint32},
                                                              {"ui", Scalar::uint32},
                                                              {"f", Scalar::float32},
                                                              {"i", Scalar::int32},
                                                              {"d", Scalar::float64}});

}  // namespace

bool UploadType::fits(BasicType declared) const {
  if (declared.rows != type.rows || declared.columns != type.columns) return false;
  if (!tells_scalar || declared.scalar == type.scalar) return true;
  return declared.is_unit() ? type.scalar == Scalar::int32
                            : declared.scalar == Scalar::boolean && type.scalar != Scalar::float64;
}

std::string UploadType::description() const {
  if (!tells_scalar && type.columns == 1) return counted(type.rows, "component");
  return (type.scalar == Scalar::int32 ? "an " : "a ") + type_name(type);
}

std::optional<UploadType> upload_type(std::string_view function) {
  const std::string folded = folded_name(function);
  std::string_view rest = folded;
  const auto take = [&](std::string_view part) {
    const bool is_there = rest.starts_with(part);
    if (is_there) rest.remove_prefix(part.size());
    return is_there;
  };
  const auto take_size = [&] {
    for (const size_t size : {1U, 2U, 3U, 4U}) {
      if (take(std::to_string(size))) return size;
    }
    return size_t{0};
  };
  // A loader may have a prefix of its own, as in `qglUniform1f`.
  if (const size_t gl = rest.find("gl"); gl < rest.find("uniform")) rest.remove_prefix(gl + 2);
  take("program");
  if (!take("uniform")) return std::nullopt;
  UploadType upload;
  const bool is_matrix = take("matrix");
  upload.type.rows = take_size();
  if (is_matrix) upload.type.columns = upload.type.rows;
  if (is_matrix && take("x")) upload.type.rows = take_size();
  const auto* scalar =
      std::ranges::find_if(scalar_suffixes, [&](const ScalarSuffix& known) { return take(known.suffix); });
  upload.tells_scalar = scalar != scalar_suffixes.end();
  if (upload.tells_scalar) upload.type.scalar = scalar->scalar;
  take("v");
  const bool is_whole = rest.empty() || lists_word("arb ext slice", rest) || rest.starts_with("with");
  return is_whole && upload.type.rows > (is_matrix ? 1 : 0) && upload.type.columns > 0 ? std::optional(upload)
                                                                                       : std::nullopt;
}

}  // namespace shadertool::application
