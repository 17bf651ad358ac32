#pragma once

#include <memory>
#include <string>
#include <string_view>

// Between our strings and OpenSSL's C interface.
namespace spoke {

template <auto kFree>
struct FreeWith {
  template <class T>
  void operator()(T* object) const {
    kFree(object);
  }
};

template <class T, auto kFree>
using Owned = std::unique_ptr<T, FreeWith<kFree>>;

inline unsigned char* bytes_of(std::string& text) {
  return reinterpret_cast<unsigned char*>(text.data());
}

inline const unsigned char* bytes_of(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

inline int size_of(std::string_view text) {
  return static_cast<int>(text.size());
}

}  // namespace spoke
