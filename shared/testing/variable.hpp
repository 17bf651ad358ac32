#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "shared/os/system.hpp"

namespace spoke::testing {

// Sets an environment variable of the test's own process, for as long as this lives.
class Variable {
 public:
  Variable(const std::string& name, const std::string& value)
      : name_(name), before_(environment_variable(name)) {
    ::setenv(name_.c_str(), value.c_str(), 1);
  }
  Variable(const Variable&) = delete;
  Variable& operator=(const Variable&) = delete;
  ~Variable() {
    before_ ? ::setenv(name_.c_str(), before_->c_str(), 1) : ::unsetenv(name_.c_str());
  }

 private:
  std::string name_;
  std::optional<std::string> before_;
};

}  // namespace spoke::testing
