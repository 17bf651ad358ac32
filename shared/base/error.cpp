#include "shared/base/error.hpp"

#include <utility>

namespace spoke {

Failure fail(Error error) {
  return Failure(std::move(error));
}

Failure fail(Errc code, std::string message) {
  return fail({.code = code, .message = std::move(message)});
}

Failure fail(Errc code, std::string message, std::string hint) {
  return fail({.code = code, .message = std::move(message), .hint = std::move(hint)});
}

int http_status(Errc code) {
  switch (code) {
    case Errc::invalid_request:
      return 400;
    case Errc::unauthorized:
      return 401;
    case Errc::forbidden:
      return 403;
    case Errc::not_found:
      return 404;
    case Errc::conflict:
      return 409;
    case Errc::cursor_expired:
      return 410;
    case Errc::too_large:
      return 413;
    case Errc::rate_limited:
      return 429;
    case Errc::unavailable:
      break;
  }
  return 503;
}

bool is_passing(const Error& error) {
  return error.code == Errc::unavailable || error.code == Errc::rate_limited;
}

}  // namespace spoke
