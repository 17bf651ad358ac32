#include <toml++/toml.h>

#include <array>
#include <sstream>

#include "node/providers/codex/codex.hpp"

namespace spoke::node {
namespace {

constexpr std::array kModelSettings{"analytics",
                                    "chatgpt_base_url",
                                    "check_for_update_on_startup",
                                    "feedback",
                                    "forced_chatgpt_workspace_id",
                                    "forced_login_method",
                                    "model",
                                    "model_auto_compact_token_limit",
                                    "model_catalog_json",
                                    "model_context_window",
                                    "model_provider",
                                    "model_providers",
                                    "model_reasoning_effort",
                                    "model_reasoning_summary",
                                    "model_verbosity",
                                    "openai_base_url",
                                    "oss_provider",
                                    "service_tier"};

void copy_model_settings(const toml::table& from, toml::table& to) {
  for (const char* name : kModelSettings) {
    if (const toml::node* value = from.get(name)) to.insert_or_assign(name, *value);
  }
}

Result<std::string> model_settings(const Path& file) try {
  toml::table kept{{"features", toml::table{{"apps", false}, {"plugins", false}}}};
  if (path_exists(file)) {
    SPOKE_TRY(text, read_file(file));
    const toml::table all = toml::parse(text);
    copy_model_settings(all, kept);
    const std::string profile = all["profile"].value_or(std::string());
    if (const auto* chosen = all["profiles"][profile].as_table())
      copy_model_settings(*chosen, kept);
  }
  std::ostringstream out;
  out << kept << '\n';
  return out.str();
} catch (const toml::parse_error&) {
  return fail(Errc::invalid_request, file.string() + " is not valid TOML",
              "the agent's owner has to correct it");
}

}  // namespace

// A link, so that a token which Codex refreshes is the owner's too.
Result<> prepare_codex_home(const Path& owners, const Path& own) {
  std::filesystem::create_directories(own);
  for (const char* name : {"auth.json", ".env"}) {
    std::error_code exists;
    std::filesystem::create_symlink(owners / name, own / name, exists);
  }
  SPOKE_TRY(settings, model_settings(owners / "config.toml"));
  return write_file(own / "config.toml", settings);
}

}  // namespace spoke::node
