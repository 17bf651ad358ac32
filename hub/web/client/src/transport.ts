import type { MethodName, ParamsOf, ResultOf } from "./types.js";

export interface Options {
  /** The hub's address, such as `https://hub.example`. */
  url: string;
  /** Without one, a browser sends its cookie. */
  token?: string;
  /** Whose cookie to use, in a browser that is signed in to several workspaces. */
  workspace?: string;
  /** How long to keep trying a hub that is away. Five minutes by default. */
  retryForMs?: number;
  /** Called before each new attempt, for an app to show that it is reconnecting. */
  onRetry?: (error: SpokeError) => void;
  fetch?: typeof fetch;
}

export interface Abortable {
  signal?: AbortSignal;
}

export interface Signed {
  /** From a `DeviceKey`. Without it, a node allows only what it allows everyone. */
  signature?: string;
}

export interface Failure {
  code: string;
  message: string;
  hint?: string;
  retryAfterMs?: number;
}

/** The hub's refusal. A hub that cannot be reached is `unavailable`. */
export class SpokeError extends Error {
  override readonly name = "SpokeError";
  readonly code: string;
  readonly hint?: string;
  readonly retryAfterMs?: number;

  constructor(failure: Failure, options?: ErrorOptions) {
    super(failure.message, options);
    this.code = failure.code;
    this.hint = failure.hint;
    this.retryAfterMs = failure.retryAfterMs;
  }
}

/** Shorter than the idle limit of common proxies. */
export const POLL_MS = 25_000;

// Longer than a hub's longest wait, and than several of its keep-alive comments.
const SILENCE_MS = 70_000;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 5_000;
const RETRY_FOR_MS = 300_000;
const PAGE_KEY_ITEM = "spoke/page-key";

/** An idempotency key: unique, but not secret. Node 18 and plain HTTP pages lack `randomUUID`. */
export function newKey(): string {
  return [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36)).join("-");
}

export function unavailable(message: string, cause?: unknown): SpokeError {
  return new SpokeError({ code: "unavailable", message }, { cause });
}

async function refusalOf(response: Response): Promise<SpokeError> {
  const body = (await response.json().catch(() => null)) as { error?: Partial<Failure> } | null;
  if (typeof body?.error?.code === "string") return new SpokeError(body.error as Failure);
  // The response is from a proxy, or from a server that is not a hub.
  const passing = response.status >= 500 || response.status === 429;
  const message = `${response.url} answered ${String(response.status)}`;
  return new SpokeError({ code: passing ? "unavailable" : "invalid_request", message });
}

function pause(ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", done);
      resolve();
    };
    const timer = setTimeout(done, ms);
    signal?.addEventListener("abort", done);
  });
}

/** Spaces out the attempts of one outage. */
export class Backoff {
  private failures = 0;
  private since = 0;

  constructor(
    private readonly options: Options,
    private readonly signal?: AbortSignal,
  ) {}

  reset(): void {
    this.failures = 0;
  }

  /** Throws the error, unless another attempt is worth making. */
  async after(error: unknown): Promise<void> {
    if (!(error instanceof SpokeError)) throw error;
    if (error.code !== "unavailable" && error.code !== "rate_limited") throw error;
    if (this.failures === 0) this.since = Date.now();
    if (Date.now() - this.since >= (this.options.retryForMs ?? RETRY_FOR_MS)) throw error;
    this.options.onRetry?.(error);
    const longest = Math.min(LONGEST_PAUSE_MS, FIRST_PAUSE_MS * 2 ** this.failures++);
    this.signal?.throwIfAborted();
    await pause(error.retryAfterMs ?? (longest * (1 + Math.random())) / 2, this.signal);
  }
}

/**
 * The key with which the hub encrypts the cookie. A browser sends the cookie to every port
 * of the host, but shows localStorage only to pages from this port. HTTPS on port 443 needs no
 * key, because another port would need the host's certificate.
 */
function pageKey(): string | undefined {
  if (typeof location === "undefined") return undefined;
  if (location.protocol === "https:" && location.port === "") return undefined;
  try {
    if (localStorage.getItem(PAGE_KEY_ITEM) === null) {
      localStorage.setItem(PAGE_KEY_ITEM, crypto.getRandomValues(new BigUint64Array(4)).join("-"));
    }
    return localStorage.getItem(PAGE_KEY_ITEM) ?? undefined;
  } catch {
    return undefined; // Storage is forbidden or full, so the cookie stays plain.
  }
}

/** HTTP to one hub. Streams are POSTs, because some tunnels hold a GET's body until it ends. */
export class Transport {
  constructor(readonly options: Options) {}

  urlOf(path: string): URL {
    const { url, token, workspace } = this.options;
    const target = new URL(url.replace(/\/$/, "") + path);
    if (workspace !== undefined) target.searchParams.set("workspace", workspace);
    const key = token === undefined ? pageKey() : undefined;
    if (key !== undefined) target.searchParams.set("pageKey", key);
    return target;
  }

  async request(path: string, init: RequestInit): Promise<Response> {
    const { url, token, fetch: send = fetch } = this.options;
    const target = this.urlOf(path);
    const headers = new Headers(init.headers);
    if (token !== undefined) headers.set("authorization", `Bearer ${token}`);
    const response = await send(target, { ...init, headers }).catch((cause: unknown) => {
      init.signal?.throwIfAborted();
      throw unavailable(`cannot reach ${url}`, cause);
    });
    if (!response.ok) throw await refusalOf(response);
    return response;
  }

  /** The response's text as it arrives. A connection that falls silent counts as lost. */
  async *post(path: string, params: object, signal?: AbortSignal): AsyncGenerator<string> {
    signal?.throwIfAborted();
    const body = JSON.stringify(params);
    const connection = new AbortController();
    const close = () => {
      connection.abort();
    };
    const unlessSilent = <T>(step: Promise<T>) => {
      const timer = setTimeout(close, SILENCE_MS);
      return step.finally(() => {
        clearTimeout(timer);
      });
    };
    signal?.addEventListener("abort", close);
    try {
      const headers = { "content-type": "application/json" };
      const init = { method: "POST", headers, body, signal: connection.signal };
      const reader = (await unlessSilent(this.request(path, init))).body?.getReader();
      const decoder = new TextDecoder();
      while (reader) {
        const { done, value } = await unlessSilent(reader.read());
        if (done) return;
        yield decoder.decode(value, { stream: true });
      }
    } catch (error) {
      signal?.throwIfAborted();
      throw error instanceof SpokeError ? error : unavailable("lost the hub's answer", error);
    } finally {
      signal?.removeEventListener("abort", close);
      close();
    }
  }

  async call<Name extends MethodName>(
    method: Name,
    params: ParamsOf<Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    let text = "";
    for await (const more of this.post(`/api/${encodeURIComponent(method)}`, params, signal)) {
      text += more;
    }
    return JSON.parse(text) as ResultOf<Name>;
  }

  /** Only for a call that is safe to repeat. */
  async insist<Name extends MethodName>(
    method: Name,
    params: ParamsOf<Name>,
    signal?: AbortSignal,
  ): Promise<ResultOf<Name>> {
    const backoff = new Backoff(this.options, signal);
    for (;;) {
      try {
        return await this.call(method, params, signal);
      } catch (error) {
        await backoff.after(error);
      }
    }
  }
}
