#include "node/cli/commands.hpp"
#include "node/cli/simple_commands.hpp"

namespace spoke::node {
namespace {

struct Arguments {
  std::string channel;
  std::optional<std::string> name;
  std::optional<std::string> topic;
  bool all = false;
  bool undo = false;
  bool yes = false;
};

Result<> list(const Context& context, const Arguments& arguments) {
  std::vector<Column> columns{{"NAME", "name"}, {"KIND", "kind"}, {"READ-ONLY", "readOnly"}};
  if (arguments.all) columns.push_back({"ARCHIVED", "archived"});
  columns.push_back({"TOPIC", "topic"});
  return print_list(context, api::kChannelsList, &ChannelList::channels, columns,
                    {.include_archived = arguments.all});
}

Result<> create(const Context& context, const Arguments& arguments) {
  return call_and_say(context, api::kChannelsCreate, {arguments.channel}, "Created.");
}

Result<> update(const Context& context, const Arguments& arguments, UpdateChannelParams params) {
  params.channel = arguments.channel;
  return call_and_say(context, api::kChannelsUpdate, params, "Changed.");
}

Result<> edit(const Context& context, const Arguments& arguments) {
  if (!arguments.name && !arguments.topic) return wrong_usage("give --name or --topic");
  return update(context, arguments, {.name = arguments.name, .topic = arguments.topic});
}

Result<> archive(const Context& context, const Arguments& arguments) {
  return update(context, arguments, {.archived = !arguments.undo});
}

Result<> make_read_only(const Context& context, const Arguments& arguments) {
  return update(context, arguments, {.read_only = !arguments.undo});
}

Result<> remove(const Context& context, const Arguments& arguments) {
  if (!arguments.yes) {
    return wrong_usage(
        "this deletes the channel's messages and files for good, so it needs --yes; "
        "`spoke channel archive` keeps them");
  }
  return call_and_say(context, api::kChannelsDelete, {arguments.channel}, "Deleted.");
}

}  // namespace

void add_channel_commands(Command& program, const Context& context) {
  const auto arguments = std::make_shared<Arguments>();
  const auto bound = binder(context, arguments);
  Command channel = program.add("channel", "List, make and change channels");
  channel.group(kAdministering);
  const auto about_one = [&](const char* name, const char* help) {
    return channel.add(name, help).required("CHANNEL", arguments->channel, "Its name");
  };
  channel.add("list", "List the channels and your DMs")
      .flag("--all", arguments->all, "Archived ones too")
      .action(bound(list));
  about_one("create", "Make a channel").action(bound(create));
  about_one("edit", "Set a channel's topic, or as an admin its name")
      .option("--name", "NAME", into(arguments->name), "Its new name")
      .option("--topic", "TEXT", into(arguments->topic), "What it is for")
      .action(bound(edit));
  about_one("archive", "Close a channel and keep its history")
      .flag("--undo", arguments->undo, "Open it again")
      .action(bound(archive));
  about_one("read-only", "Let only admins post in a channel")
      .flag("--undo", arguments->undo, "Let every member post again")
      .action(bound(make_read_only));
  about_one("delete", "Delete a channel with its messages, and cancel its runs")
      .flag("--yes", arguments->yes, "Confirm that they go for good")
      .action(bound(remove));
}

}  // namespace spoke::node
