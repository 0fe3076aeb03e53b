#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace shadertool {

/// 32 hexadecimal digits that stand for `parts`. Output folders store these, so the function must never change.
std::string hash_of(std::initializer_list<std::string_view> parts);

std::string base64(std::string_view bytes);

}  // namespace shadertool
