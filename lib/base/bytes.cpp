#include "base/bytes.hpp"

#include <xxhash.h>

#include <cereal/external/base64.hpp>
#include <vector>

#include "base/format.hpp"

namespace shadertool {

std::string hash_of(std::initializer_list<std::string_view> parts) {
  std::vector<XXH128_hash_t> hashes;
  hashes.reserve(parts.size());
  for (const std::string_view part : parts) hashes.push_back(XXH3_128bits(part.data(), part.size()));
  const XXH128_hash_t hash = XXH3_128bits(hashes.data(), hashes.size() * sizeof(XXH128_hash_t));
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string base64(std::string_view bytes) {
  return cereal::base64::encode(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

}  // namespace shadertool
