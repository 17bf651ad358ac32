#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "shared/base/names.hpp"
#include "shared/base/time.hpp"
#include "shared/config/command.hpp"

namespace spoke {

// Setters that parse text into a typed value, for flags and settings alike.
Setter into(std::string& value);
Setter into(std::vector<std::string>& values);  // Adds one each time.
Setter into(double& value);                     // Zero or more.
Setter into(Duration& value, Duration least = Duration(1));
Setter into(std::int64_t& value, std::int64_t least = 0);

template <class Enum>
  requires std::is_enum_v<Enum>
Setter into(Enum& value) {
  return [&value](const std::string& text) -> Result<> {
    const auto parsed = named<Enum>(text);
    if (!parsed) return fail(Errc::invalid_request, "must be one of " + all_names<Enum>());
    value = *parsed;
    return {};
  };
}

template <class T>
Setter into(std::optional<T>& value) {
  return [&value](const std::string& text) { return into(value.emplace())(text); };
}

// A program's settings. `rate-limit` is the flag --rate-limit, the variable SPOKE_RATE_LIMIT and
// the key rate-limit of the YAML file, in that order of precedence.
class Settings {
 public:
  // A DIR or FILE may start with ~/. A length of time may be zero if that is its default.
  void add(std::string name, std::string placeholder, std::string& value, std::string help);
  void add(std::string name, Duration& value, std::string help);
  void add(std::string name, std::int64_t& value, std::int64_t least, std::string help);

  // Adds --config and a flag for each setting, or only for those named.
  void offer(Command& command, const std::vector<std::string>& only = {});

  // Call once the flags are parsed: fills in the rest from variables and the file.
  Result<> load();

  // The error, after the flag, variable or line of the file that gave this setting its value.
  Failure blame(const std::string& name, Error error) const;

  // A hint for a key of the file that is not one of these settings.
  void explain_other_keys(std::string hint) { about_other_keys_ = std::move(hint); }

  // As YAML that --config reads back.
  std::string to_yaml() const;

 private:
  struct Setting {
    std::string name;
    std::string placeholder;
    std::string help;
    Setter set;
    std::function<std::string()> show;
    std::optional<std::string> source;  // Absent while it has its default.
  };

  Result<> load_file(const std::string& path);

  std::vector<Setting> settings_;
  std::optional<std::string> file_;
  std::optional<std::string> about_other_keys_;
};

}  // namespace spoke
