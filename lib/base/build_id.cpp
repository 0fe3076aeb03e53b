#include "base/build_id.hpp"

#include <link.h>

#include <algorithm>
#include <cstring>
#include <span>
#include <string_view>

namespace shadertool {
namespace {

using Segment = ElfW(Phdr);

/// Each note is a header, a name and a value; the last two start at multiples of `alignment`.
std::string_view find_build_id(std::string_view notes, size_t alignment) {
  const auto aligned = [&](size_t offset) { return (offset + alignment - 1) / alignment * alignment; };
  for (ElfW(Nhdr) header{}; notes.size() >= sizeof header;) {
    std::memcpy(&header, notes.data(), sizeof header);
    const size_t value = aligned(sizeof header + header.n_namesz);
    if (header.n_type == NT_GNU_BUILD_ID && notes.substr(sizeof header).starts_with(ELF_NOTE_GNU))
      return notes.substr(value, header.n_descsz);
    notes.remove_prefix(std::min(aligned(value + header.n_descsz), notes.size()));
  }
  return "";
}

/// Ends the iteration at the object that holds this function.
int read_if_own(dl_phdr_info* object, size_t /*size*/, void* result) {
  const std::span segments(object->dlpi_phdr, object->dlpi_phnum);
  const ElfW(Addr) here = reinterpret_cast<ElfW(Addr)>(&read_if_own) - object->dlpi_addr;
  const auto holds_this_code = [&](const Segment& segment) { return here - segment.p_vaddr < segment.p_memsz; };
  if (std::ranges::none_of(segments, holds_this_code)) return 0;
  for (const Segment& segment : segments) {
    if (segment.p_type != PT_NOTE) continue;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the loader gives addresses as numbers
    const auto* notes = reinterpret_cast<const char*>(object->dlpi_addr + segment.p_vaddr);
    static_cast<std::string*>(result)->append(find_build_id({notes, segment.p_memsz}, segment.p_align));
  }
  return 1;
}

}  // namespace

std::string build_id() {
  std::string id;
  dl_iterate_phdr(read_if_own, &id);
  return id;
}

}  // namespace shadertool
