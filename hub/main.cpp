#include <fmt/core.h>

#include "hub/admin/maintenance.hpp"
#include "hub/admin/offline_invite.hpp"
#include "hub/admin/serve.hpp"
#include "hub/http/reference.hpp"
#include "hub/http/typescript.hpp"

int main(int argc, char** argv) {
  using namespace spoke;
  hub::Config config;
  Settings settings;
  hub::declare_settings(settings, config);
  Command program("spoke-hub",
                  "The Spoke server. Each setting is a flag, a SPOKE_* variable and a key of "
                  "--config, in that order of precedence.");

  bool json = false;
  Command serve = program.add("serve", "Run the hub in the foreground");
  settings.offer(serve);
  serve.flag("--json", json, "Print the bound addresses on stdout once ready")
      .examples(
          "Example:\n  spoke-hub serve --data /var/lib/spoke --public-url "
          "https://hub.example.com:7443")
      .action([&]() -> Result<> {
        SPOKE_CHECK(hub::load_config(settings, config));
        return hub::serve(config, json);
      });

  hub::InviteOptions options;
  Command invite = program.add("invite", "Print an invite link, whether or not the hub is running");
  settings.offer(invite, {"data", "database", "database-timeout", "public-url", "invite-lifetime"});
  invite.option("--role", "ROLE", into(options.role), "viewer, member or admin [member]")
      .option("--member", "NAME", into(options.member), "Let this member back in")
      .option("--workspace", "NAME", into(options.workspace), "It is made if new [main]")
      .examples("Example:\n  spoke-hub invite --data /var/lib/spoke --role admin")
      .action([&]() -> Result<> {
        SPOKE_CHECK(hub::load_config(settings, config));
        SPOKE_TRY(invitation, hub::invite_offline(config, options));
        fmt::print("{}\n", invitation.url);
        return {};
      });

  std::string target;
  Command backup =
      program.add("backup", "Copy a data directory, whether or not the hub is running");
  settings.offer(backup, {"data"});
  backup.option("--to", "DIR", into(target), "Where to; `serve --data` runs from it")
      .examples("Example:\n  spoke-hub backup --data /var/lib/spoke --to /backups/spoke-monday")
      .action([&]() -> Result<> {
        SPOKE_CHECK(settings.load());
        return hub::back_up(config, target);
      });

  Command migrate = program.add("migrate", "Move a stopped hub's data directory to PostgreSQL");
  settings.offer(migrate, {"data", "database-timeout"});
  migrate.option("--to", "URL", into(target), "An empty database")
      .examples(
          "Example:\n  spoke-hub migrate --data /var/lib/spoke --to postgresql://spoke@db/spoke")
      .action([&]() -> Result<> {
        SPOKE_CHECK(settings.load());
        return hub::migrate(config, target);
      });

  Command restored =
      program.add("restored", "Start a new epoch, after putting back an older database");
  settings.offer(restored, {"data", "database", "database-timeout"});
  restored.examples("Example:\n  spoke-hub restored --database postgresql://spoke@db/spoke")
      .action([&]() -> Result<> {
        SPOKE_CHECK(settings.load());
        return hub::declare_restored(config);
      });

  Command show = program.add("config", "Print every setting in force, as YAML");
  settings.offer(show);
  show.action([&]() -> Result<> {
    SPOKE_CHECK(hub::load_config(settings, config));
    if (!config.database.url.empty()) {
      SPOKE_TRY(shown, sql::without_password(config.database.url));
      config.database.url = shown;
    }
    fmt::print("{}", settings.to_yaml());
    return {};
  });

  bool typescript = false;
  program.add("api", "Print the API reference, as Markdown")
      .flag("--typescript", typescript, "Print the API's TypeScript types instead")
      .action([&]() -> Result<> {
        fmt::print("{}", typescript ? hub::typescript_types() : hub::api_reference());
        return {};
      });

  return program.run(argc, argv);
}
