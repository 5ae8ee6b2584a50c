import type { Schemas } from '#service/client/types.js';

/** The answers as the OpenAPI document describes them, so the build fails if the page and the API disagree. */
export type { Schemas };

const STORED = 'einmal.key';
const MAX_TRIES = 10;

export type Query = Record<string, string | number | boolean | null | undefined>;

export interface Report<Row = never, Total extends string = never> {
  data: Row[];
  count: number;
  totals: Record<Total, number>;
}

export class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly problem: Partial<Schemas['ProblemBody']>,
  ) {
    super(problem.detail ?? `HTTP ${status}`);
  }
}

/** The key lasts as long as the browser's tab, and goes nowhere but into the `Authorization` header. */
export const apiKey = {
  get: () => sessionStorage.getItem(STORED),
  set: (key: string) => sessionStorage.setItem(STORED, key),
  forget: () => sessionStorage.removeItem(STORED),
};

let screen = new AbortController();

/** Drops what the last screen was still reading. Downloads go on. */
export function leaveScreen(): AbortSignal {
  screen.abort();
  screen = new AbortController();
  return screen.signal;
}

export function queryString(query: Query): string {
  const given = Object.entries(query).filter(([, value]) => (value ?? '') !== '');
  return given.length > 0 ? `?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : '';
}

async function request(path: string, query: Query, init: RequestInit = {}): Promise<Response> {
  const headers = { authorization: `Bearer ${apiKey.get()}` };
  for (let tries = 1; ; tries++) {
    const response = await fetch(`v1/${path}${queryString(query)}`, { ...init, headers, cache: 'no-store' });
    if (response.ok) return response;
    if (response.status !== 429 || tries === MAX_TRIES) {
      throw new Refusal(response.status, (await response.json().catch(() => ({}))) as Partial<Schemas['ProblemBody']>);
    }
    await new Promise((resume) => setTimeout(resume, 1000 * Number(response.headers.get('retry-after') ?? 1)));
  }
}

export async function get<Answer>(path: string, query: Query = {}): Promise<Answer> {
  return (await request(path, query, { signal: screen.signal })).json() as Promise<Answer>;
}

export async function post(path: string, body: object): Promise<void> {
  await request(path, {}, { method: 'POST', body: JSON.stringify(body) });
}

export async function getFile(path: string, query: Query = {}): Promise<File> {
  const response = await request(path, query);
  const name = /filename="([^"]+)"/.exec(response.headers.get('content-disposition') ?? '')?.[1] ?? 'download';
  const content = await response.blob();
  return new File([content], name, { type: content.type });
}
