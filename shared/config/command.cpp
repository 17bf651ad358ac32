#include "shared/config/command.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <map>

#include "shared/base/text.hpp"
#include "shared/config/completion.hpp"
#include "shared/config/nearest.hpp"
#include "shared/os/platform.hpp"
#include "shared/os/system.hpp"

namespace spoke {
namespace {

constexpr std::string_view kUsageHint = "run it with --help for its arguments and examples";

// CLI11 takes the word "++" for the end of a command, so it is given this placeholder instead.
constexpr std::string_view kPluses("\0++", 3);

std::string as_typed(const std::string& text) {
  return text == kPluses ? "++" : text;
}

Word describe(const CLI::App& app) {
  Word word{app.get_name(), app.get_description()};
  for (const CLI::Option* option : app.get_options()) {
    for (const std::string& name : option->get_lnames()) {
      word.flags.push_back(
          {"--" + name, option->get_description(), option->get_items_expected_max() > 0});
    }
  }
  for (const CLI::App* each : app.get_subcommands({})) word.commands.push_back(describe(*each));
  return word;
}

}  // namespace

struct Command::Program {
  CLI::App root;
  std::map<const CLI::App*, std::function<Result<>()>> actions;
  std::map<const CLI::App*, std::vector<std::string>*> trailing;

  // CLI11 would split a word such as "[a,b]", so another program's arguments never reach it.
  void take_trailing(std::vector<std::string>& args) {
    const auto dashes = std::ranges::find(args, "--");
    if (dashes == args.end()) return;
    const CLI::App* app = &root;
    for (auto arg = args.begin(); arg != dashes; ++arg) {
      const auto chosen =
          app->get_subcommands([&](const CLI::App* each) { return each->get_name() == *arg; });
      if (!chosen.empty()) app = chosen.front();
    }
    if (!trailing.contains(app)) return;
    trailing[app]->assign(dashes + 1, args.end());
    args.erase(dashes, args.end());
  }

  const CLI::App* chosen() const {
    const CLI::App* app = &root;
    while (!app->get_subcommands().empty()) app = app->get_subcommands().front();
    return app;
  }

  // Suggests the command or flag nearest to an unrecognised word.
  std::string advice(const std::string& word) const {
    std::vector<std::string> names;
    if (word.starts_with('-')) {
      if (word.find(' ') != std::string::npos) return "put -- before text that starts with a dash";
      for (const CLI::App* app : {chosen(), &root}) {
        for (const Word& flag : describe(*app).flags) names.push_back(flag.name);
      }
      return "the nearest flag is " + nearest(word.substr(0, word.find('=')), names);
    }
    if (trailing.contains(chosen())) return "put -- before a command";
    for (const Word& command : describe(*chosen()).commands) names.push_back(command.name);
    if (names.empty()) return "put quotes around text that has spaces";
    return fmt::format("the nearest command is `{}`", nearest(word, names));
  }

  // An unrecognised word is reported first, as it usually explains a missing argument.
  std::string explain(const CLI::ParseError& error) const {
    auto extra = root.remaining(true);
    std::erase(extra, "--");
    if (extra.empty()) return error.what();
    return fmt::format("not expected: {}; {}", fmt::join(extra, " "), advice(extra.front()));
  }

  std::function<void(const Error&)> on_failure;

  int report(const Error& error) const {
    if (on_failure) on_failure(error);
    fmt::print(stderr, "{}: {}\n", root.get_name(),
               printable(error.message + (error.hint ? "\n  " + *error.hint : "")));
    return error.hint == kUsageHint ? kExitUsage : kExitFailed;
  }
};

Command::Command(const std::string& program, const std::string& help)
    : program_(std::make_shared<Program>()), app_(&program_->root) {
  app_->name(program)->description(help)->require_subcommand(0, 1)->fallthrough();
  app_->set_version_flag("--version", program + " " + spoke_version());
  app_->get_formatter()->label("SUBCOMMAND", "COMMAND");
  app_->group("Commands");
}

Command::Command(std::shared_ptr<Program> program, CLI::App* app)
    : program_(std::move(program)), app_(app) {}

Command Command::add(const std::string& name, const std::string& help) {
  return {program_, app_->add_subcommand(name, help)->footer("")->group("Commands")};
}

Command& Command::required(const std::string& name, std::string& value, const std::string& help) {
  const auto take = [&value](const std::string& text) { value = as_typed(text); };
  app_->add_option_function<std::string>(name, take, help)->required()->type_name("");
  return *this;
}

Command& Command::option(const std::string& name, const std::string& placeholder, Setter set,
                         const std::string& help) {
  const auto take = [name, set = std::move(set)](const std::string& text) {
    const auto taken = set(as_typed(text));
    if (!taken) throw CLI::ValidationError(name, taken.error().message);
  };
  const CLI::callback_t take_each = [take](const CLI::results_t& texts) {
    for (const std::string& text : texts) take(text);
    return true;
  };
  CLI::Option* const added = app_->add_option(name, take_each, help)->type_name(placeholder);
  // As in a usage line, "FILE..." means that it may be given several times.
  if (placeholder.ends_with("...")) added->take_all();
  if (placeholder.ends_with("...") && added->get_positional()) added->allow_extra_args();
  return *this;
}

Command& Command::flag(const std::string& name, bool& value, const std::string& help) {
  app_->add_flag(name, value, help);
  return *this;
}

Command& Command::trailing(std::vector<std::string>& words) {
  program_->trailing[app_] = &words;
  return *this;
}

Command& Command::group(const std::string& heading) {
  app_->group(heading);
  return *this;
}

Command& Command::examples(const std::string& text) {
  app_->footer(text);
  return *this;
}

Command& Command::action(std::function<Result<>()> run) {
  program_->actions[app_] = std::move(run);
  return *this;
}

Command& Command::on_failure(std::function<void(const Error&)> tell) {
  program_->on_failure = std::move(tell);
  return *this;
}

int Command::run(int argc, const char* const* argv) {
  add_completion_command(*this, [this] { return describe(*app_); });
  std::vector<std::string> args(argv + 1, argv + argc);
  prepare_standard_streams();
  program_->take_trailing(args);
  if (!args.empty() && args.front() == "help") {
    args.erase(args.begin());
    args.emplace_back("--help");
  }
  std::ranges::replace(args, std::string("++"), std::string(kPluses));
  std::ranges::reverse(args);
  try {
    app_->parse(args);
    const CLI::App* const chosen = program_->chosen();
    if (!program_->actions.contains(chosen)) {
      fmt::print(stderr, "{}", app_->help());
      return kExitUsage;
    }
    const auto result = program_->actions[chosen]();
    if (!result) return program_->report(result.error());
    if (std::fflush(stdout) == 0) return 0;
    return program_->report(file_error("write", "the output").value());
  } catch (const CLI::Success& help) {
    return app_->exit(help);
  } catch (const CLI::ParseError& error) {
    return program_->report(wrong_usage(program_->explain(error)).value());
  } catch (const std::exception& error) {
    return program_->report({.message = error.what()});
  }
}

Failure wrong_usage(std::string message) {
  return fail(Errc::invalid_request, std::move(message), std::string(kUsageHint));
}

}  // namespace spoke
