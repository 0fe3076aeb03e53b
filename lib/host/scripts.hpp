#pragma once

#include <string_view>
#include <vector>

namespace shadertool::host {

/// A `<script>` element.
struct Script {
  std::string_view id;
  /// Whether a browser runs it. If not, it only holds text.
  bool is_code = false;
  /// Of what stands between its tags.
  size_t begin = 0;
  size_t end = 0;
};

std::vector<Script> find_scripts(std::string_view html);

}  // namespace shadertool::host
