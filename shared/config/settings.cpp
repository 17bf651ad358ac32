#include "shared/config/settings.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "shared/base/codec.hpp"
#include "shared/config/nearest.hpp"
#include "shared/os/system.hpp"

namespace spoke {
namespace {

// Large enough for any limit, and small enough that sums and products of limits cannot overflow.
constexpr std::int64_t kLargestNumber = 1'000'000'000'000;

std::string variable_for(const std::string& setting) {
  std::string name = "SPOKE_";
  for (const char c : setting) name += c == '-' ? '_' : static_cast<char>(std::toupper(c));
  return name;
}

std::string line_in(const std::string& path, const YAML::Mark& mark) {
  return fmt::format("{}, line {}", path, mark.line + 1);
}

Failure mistake(const std::string& path, const YAML::Mark& mark, const std::string& problem) {
  return fail(Errc::invalid_request, fmt::format("{}: {}", line_in(path, mark), problem));
}

Result<YAML::Node> read_yaml(const std::string& path) {
  SPOKE_TRY(text, read_file(path));
  try {
    const auto documents = YAML::LoadAll(text);
    if (documents.size() > 1 && !documents[1].IsNull()) {
      return mistake(path, documents[1].Mark(), "nothing may follow `---`; remove that line");
    }
    return documents.empty() ? YAML::Node() : documents.front();
  } catch (const YAML::Exception& error) {
    return fail(Errc::invalid_request, mistake(path, error.mark, error.msg).value().message,
                "write each line as `setting: value`, with no indent, and put single quotes "
                "around an IPv6 address or a Windows path");
  }
}

// Expands ~/, since no shell has done so for a file, a unit's variable or --flag=value.
Setter into_path(std::string& value) {
  return [&value](const std::string& text) -> Result<> {
    value = text.starts_with("~/") ? (user_home_directory() / text.substr(2)).string() : text;
    return {};
  };
}

}  // namespace

Setter into(std::string& value) {
  return [&value](const std::string& text) -> Result<> {
    value = text;
    return {};
  };
}

Setter into(std::vector<std::string>& values) {
  return [&values](const std::string& text) -> Result<> {
    values.push_back(text);
    return {};
  };
}

Setter into(double& value) {
  return [&value](const std::string& text) -> Result<> {
    const auto number = decode<double>(parse_json(text));
    if (!number || *number < 0) return fail(Errc::invalid_request, "must be a number such as 2.50");
    value = *number;
    return {};
  };
}

Setter into(Duration& value, Duration least) {
  return [&value, least](const std::string& text) -> Result<> {
    const auto parsed = parse_duration(text);
    if (!parsed || *parsed < least) {
      return fail(Errc::invalid_request,
                  "must be a length of time with its unit, such as 30s, 10m, 2h or 7d");
    }
    value = *parsed;
    return {};
  };
}

Setter into(std::int64_t& value, std::int64_t least) {
  return [&value, least](const std::string& text) -> Result<> {
    const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error == std::errc{} && *rest == '\0' && value >= least && value <= kLargestNumber)
      return {};
    return fail(Errc::invalid_request, fmt::format("must be a whole number, at least {}", least));
  };
}

void Settings::add(std::string name, std::string placeholder, std::string& value,
                   std::string help) {
  const bool is_path = placeholder == "DIR" || placeholder == "FILE";
  settings_.push_back({std::move(name), std::move(placeholder), std::move(help),
                       is_path ? into_path(value) : into(value), [&value] { return value; }});
}

void Settings::add(std::string name, Duration& value, std::string help) {
  settings_.push_back({std::move(name), "TIME", std::move(help),
                       into(value, std::min(value, Duration(1))),
                       [&value] { return format_duration(value); }});
}

void Settings::add(std::string name, std::int64_t& value, std::int64_t least, std::string help) {
  settings_.push_back({std::move(name), "N", std::move(help), into(value, least),
                       [&value] { return std::to_string(value); }});
}

void Settings::offer(Command& command, const std::vector<std::string>& only) {
  command.option("--config", "FILE", into(file_), "A YAML file of settings");
  for (Setting& setting : settings_) {
    if (!only.empty() && std::ranges::find(only, setting.name) == only.end()) continue;
    const auto set = [&setting](const std::string& text) {
      setting.source = "--" + setting.name;
      return setting.set(text);
    };
    const std::string standard = setting.show();
    command.option(
        "--" + setting.name, setting.placeholder, set,
        standard.empty() ? setting.help : fmt::format("{} [{}]", setting.help, standard));
  }
}

Result<> Settings::load() {
  for (Setting& setting : settings_) {
    const std::string variable = variable_for(setting.name);
    const auto text = environment_variable(variable);
    if (setting.source || !text) continue;
    setting.source = variable;
    if (auto taken = setting.set(*text); !taken) {
      return fail(Errc::invalid_request, fmt::format("{} {}", variable, taken.error().message));
    }
  }
  return file_ ? load_file(*file_) : Result<>();
}

Result<> Settings::load_file(const std::string& path) {
  SPOKE_TRY(root, read_yaml(path));
  if (root.IsNull()) return {};
  if (!root.IsMap()) return mistake(path, root.Mark(), "expected lines of `setting: value`");

  std::vector<std::string> names(settings_.size());
  std::ranges::transform(settings_, names.begin(), &Setting::name);
  std::set<std::string> seen;
  for (const auto& entry : root) {
    const std::string key = entry.first.Scalar();
    const auto wrong = [&](std::string_view problem) {
      return mistake(path, entry.first.Mark(), fmt::format("`{}` {}", key, problem));
    };
    const auto setting = std::ranges::find(settings_, key, &Setting::name);
    if (setting == settings_.end()) {
      auto unknown =
          wrong(fmt::format("is not a setting; the nearest is `{}`", nearest(key, names)));
      unknown.value().hint = about_other_keys_;
      return unknown;
    }
    if (!seen.insert(key).second) return wrong("is set twice");
    if (entry.second.IsNull() || setting->source) continue;
    setting->source = line_in(path, entry.first.Mark());
    if (!entry.second.IsScalar()) return wrong("takes one value; put an IPv6 address in quotes");
    if (auto taken = setting->set(entry.second.Scalar()); !taken) {
      return wrong(taken.error().message);
    }
  }
  return {};
}

Failure Settings::blame(const std::string& name, Error error) const {
  const auto setting = std::ranges::find(settings_, name, &Setting::name);
  if (setting != settings_.end() && setting->source) {
    error.message = fmt::format("{}: {}", *setting->source, error.message);
  }
  return Failure(std::move(error));
}

std::string Settings::to_yaml() const {
  YAML::Emitter out;
  out << YAML::BeginMap;
  for (const Setting& setting : settings_) {
    out << YAML::Key << setting.name << YAML::Value << setting.show()
        << YAML::Comment(setting.help);
  }
  out << YAML::EndMap;
  return std::string(out.c_str()) + "\n";
}

}  // namespace spoke
