import { Link } from "wouter";
import { channelActions, createChannel } from "../chat/channel-actions";
import { iconOf } from "../chat/channels";
import { useMe, useStore } from "../state/store";
import { AddButton } from "../ui/controls";
import { Badge } from "../ui/marks";
import { MoreMenu, RightClick } from "../ui/menus";
import { Row, Section } from "../ui/page";

export function ChannelList() {
  const channels = useStore((state) => state.channels).filter(({ kind }) => kind === "channel");
  channels.sort((a, b) => Number(a.archived) - Number(b.archived));
  const { mayWrite } = useMe();
  return (
    <Section
      title="Channels"
      about="Archived channels leave the sidebar and keep their history."
      tools={mayWrite && <AddButton label="New channel" onClick={createChannel} />}
    >
      <ul className="rows">
        {channels.map((channel) => {
          const Icon = iconOf(channel);
          return (
            <RightClick key={channel.id} actions={channelActions(channel)}>
              <li>
                <Row
                  lead={<Icon />}
                  title={
                    <Link className="plain-link" href={`/c/${channel.id}`}>
                      {channel.name}
                    </Link>
                  }
                  detail={channel.topic}
                >
                  {channel.readOnly && <Badge>Read-only</Badge>}
                  {channel.archived && <Badge>Archived</Badge>}
                  <MoreMenu
                    label={`Actions for #${channel.name}`}
                    actions={channelActions(channel)}
                  />
                </Row>
              </li>
            </RightClick>
          );
        })}
      </ul>
    </Section>
  );
}
