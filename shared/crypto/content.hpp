#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct evp_md_ctx_st;

// For contents that are too large to hold at once, or to go over more often than needed.
namespace spoke {

class Sha256 {
 public:
  Sha256();

  void add(std::string_view bytes);

  // As `sha256sum` prints it. Call it once, last.
  std::string hex();

 private:
  std::unique_ptr<evp_md_ctx_st, void (*)(evp_md_ctx_st*)> context_;
};

// Takes exactly what `to_base64` gives.
std::optional<std::string> from_base64(std::string_view text);

}  // namespace spoke
