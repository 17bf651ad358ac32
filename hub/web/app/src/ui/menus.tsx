// No menu is modal: a modal one adds a style element, which the page's policy forbids.
import * as Context from "@radix-ui/react-context-menu";
import * as Dropdown from "@radix-ui/react-dropdown-menu";
import { Ellipsis, type LucideIcon } from "lucide-react";
import { Fragment, useRef, type ReactElement } from "react";
import { IconButton } from "./controls";

export interface Action {
  label: string;
  icon: LucideIcon;
  run: () => void;
  danger?: boolean;
  /** Draws a separator above this item. */
  apart?: boolean;
}

/** `false` marks an action that is not allowed here. */
export type Actions = () => (Action | false)[];

export function allowed(actions: Actions): Action[] {
  return actions().filter((action) => action !== false);
}

function Items({
  kit,
  actions,
  choose,
}: {
  kit: typeof Context | typeof Dropdown;
  actions: Actions;
  choose: (action: Action) => void;
}) {
  return allowed(actions).map((action, index) => (
    <Fragment key={action.label}>
      {action.apart && index > 0 && <kit.Separator className="menu-line" />}
      <kit.Item
        className={`menu-item ${action.danger ? "danger" : ""}`}
        onSelect={() => choose(action)}
      >
        <action.icon />
        {action.label}
      </kit.Item>
    </Fragment>
  ));
}

// An action runs once its menu has given the focus back, so that it can take the focus itself.
function useChoice() {
  const chosen = useRef<Action>(undefined);
  return {
    choose: (action: Action) => {
      chosen.current = action;
    },
    onClosed: () => {
      if (chosen.current) queueMicrotask(chosen.current.run);
      chosen.current = undefined;
    },
  };
}

export function Menu({
  actions,
  align = "end",
  children,
}: {
  actions: Actions;
  align?: "start" | "end";
  children: ReactElement;
}) {
  const { choose, onClosed } = useChoice();
  return (
    <Dropdown.Root modal={false}>
      <Dropdown.Trigger asChild>{children}</Dropdown.Trigger>
      <Dropdown.Portal>
        <Dropdown.Content
          className="menu"
          align={align}
          sideOffset={4}
          collisionPadding={8}
          loop
          onCloseAutoFocus={onClosed}
        >
          <Items kit={Dropdown} actions={actions} choose={choose} />
        </Dropdown.Content>
      </Dropdown.Portal>
    </Dropdown.Root>
  );
}

export function MoreMenu({ label, actions }: { label: string; actions: Actions }) {
  return (
    <Menu actions={actions}>
      <IconButton icon={Ellipsis} label={label} />
    </Menu>
  );
}

export function RightClick({ actions, children }: { actions: Actions; children: ReactElement }) {
  const { choose, onClosed } = useChoice();
  return (
    <Context.Root modal={false}>
      <Context.Trigger asChild>{children}</Context.Trigger>
      <Context.Portal>
        <Context.Content className="menu" collisionPadding={8} loop onCloseAutoFocus={onClosed}>
          <Items kit={Context} actions={actions} choose={choose} />
        </Context.Content>
      </Context.Portal>
    </Context.Root>
  );
}
