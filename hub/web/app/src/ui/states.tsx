import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import { Component, type ComponentProps, type ReactNode } from "react";
import type { Query } from "../state/query";
import { Sentence } from "./marks";

export function Spinner() {
  return <LoaderCircle className="spin" />;
}

export function Skeleton({ rows = 4 }: { rows?: number }) {
  return (
    <div className="skeleton" role="status" aria-label="Loading">
      {Array.from({ length: rows }, (_, index) => (
        <div key={index} />
      ))}
    </div>
  );
}

export function Empty({
  icon: Icon,
  title,
  children,
  action,
}: {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}) {
  return (
    <div className="empty">
      <span className="empty-icon">
        <Icon />
      </span>
      <h2>{title}</h2>
      {children && <p>{children}</p>}
      {action}
    </div>
  );
}

export function Failed({ error, retry }: { error: string; retry: () => void }) {
  return (
    <Empty
      icon={CircleAlert}
      title="This did not load"
      action={
        <button className="button" onClick={retry}>
          Try again
        </button>
      }
    >
      <Sentence text={error} />
    </Empty>
  );
}

export function Loaded<Data>({
  query,
  children,
}: {
  query: Query<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.error !== undefined) return <Failed error={query.error} retry={query.reload} />;
  return query.data === undefined ? <Skeleton /> : children(query.data);
}

/** A query's items as a list of rows, or `empty` if it has none. */
export function LoadedRows<Item extends { id: string }>(props: {
  query: Query<Item[]>;
  row: (item: Item) => ReactNode;
  empty?: ComponentProps<typeof Empty>;
}) {
  const { query, row, empty } = props;
  if (empty && query.error === undefined && query.data?.length === 0)
    return (
      <div className="card">
        <Empty {...empty} />
      </div>
    );
  const rows = (items: Item[]) => items.map((item) => <li key={item.id}>{row(item)}</li>);
  return <Loaded query={query}>{(items) => <ul className="rows">{rows(items)}</ul>}</Loaded>;
}

export class Boundary extends Component<{ instead: ReactNode; children: ReactNode }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    return this.state.failed ? this.props.instead : this.props.children;
  }
}
