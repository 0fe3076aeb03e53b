#include <cereal/archives/binary.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>
#include <sstream>

#include "protocol/protocol.hpp"

namespace shadertool::protocol {
namespace {

template <class Value>
std::string to_bytes(const Value& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(value);
  return std::move(stream).str();
}

template <class Value>
Value from_bytes(std::string_view bytes) {
  std::istringstream stream{std::string(bytes)};
  Value value;
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

}  // namespace

std::string encode(const Request& request) { return to_bytes(request); }
std::string encode(const Response& response) { return to_bytes(response); }
Request decode_request(std::string_view bytes) { return from_bytes<Request>(bytes); }
Response decode_response(std::string_view bytes) { return from_bytes<Response>(bytes); }

}  // namespace shadertool::protocol
