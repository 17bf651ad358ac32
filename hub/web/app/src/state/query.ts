import { useCallback, useEffect, useRef, useState } from "react";
import { explain } from "./hub";
import { paced } from "./pacing";
import { useStore } from "./store";

const REFRESH_GAP_MS = 500;

export interface Query<Data> {
  data?: Data;
  error?: string;
  reload: () => void;
}

/**
 * What `fetcher` gives, which must keep its identity between renders. It is read again after an
 * event about one of the `nouns`, and after a failure as soon as the link is back.
 */
export function useQuery<Data>(fetcher: () => Promise<Data>, ...nouns: string[]): Query<Data> {
  const [result, setResult] = useState<{ from: unknown; data?: Data; error?: string }>();
  const ask = useRef<() => void>(undefined);
  const reload = useCallback(() => ask.current?.(), []);
  const revision = useStore((state) =>
    Math.max(0, ...nouns.map((noun) => state.revisions[noun] ?? 0)),
  );
  const live = useStore((state) => state.link === "live");
  const shown = result?.from === fetcher ? result : undefined;
  const failed = shown?.error !== undefined;

  useEffect(() => {
    let wanted = true;
    ask.current = paced(REFRESH_GAP_MS, async () => {
      if (!wanted) return;
      const outcome = await fetcher().then(
        (data) => ({ data }),
        (error: unknown) => ({ error: explain(error) }),
      );
      setResult((earlier) => (wanted ? { ...outcome, from: fetcher } : earlier));
    });
    return () => {
      wanted = false;
    };
  }, [fetcher]);
  useEffect(reload, [reload, fetcher, revision]);
  useEffect(() => {
    if (live && failed) reload();
  }, [live, failed, reload]);

  return { data: shown?.data, error: shown?.error, reload };
}

interface Page<Row> {
  rows: Row[];
  nextCursor: string | null;
}

/** One page at a time of a list that may be any length. */
export function usePages<Row>(
  fetchPage: (cursor?: string) => Promise<Page<Row>>,
  ...nouns: string[]
) {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const query = useQuery(
    useCallback(() => fetchPage(cursor), [fetchPage, cursor]),
    ...nouns,
  );
  const next = query.data?.nextCursor;
  return {
    query,
    onNewer: cursor === undefined ? undefined : () => setCursors(cursors.slice(0, -1)),
    onOlder: next ? () => setCursors([...cursors, next]) : undefined,
  };
}
