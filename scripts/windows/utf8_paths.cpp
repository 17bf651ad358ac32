#include <codecvt>

// Before 12.3, GCC for Windows reads a path's narrow text as Latin-1, though it writes UTF-8.
// cross.cmake has the linker put this in the place of std::codecvt<wchar_t>::do_in.
std::codecvt_base::result read_as_utf8(const void* facet, std::mbstate_t& state, const char* from,
                                       const char* from_end, const char*& from_next, wchar_t* to,
                                       wchar_t* to_end, wchar_t*& to_next) asm("__wrap_" DO_IN);

std::codecvt_base::result read_as_utf8(const void* /*facet*/, std::mbstate_t& state,
                                       const char* from, const char* from_end,
                                       const char*& from_next, wchar_t* to, wchar_t* to_end,
                                       wchar_t*& to_next) {
  const std::codecvt_utf8_utf16<wchar_t> utf8;
  return utf8.in(state, from, from_end, from_next, to, to_end, to_next);
}
