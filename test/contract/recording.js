import { writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';

const FILE = new URL('../../src/app/open-api/examples.json', import.meta.url);

/** What the routes have answered, in the shape of `examples.json`. */
export const recording = { routes: {}, accepted: undefined, problems: {} };

export function recordSuccess(route, { path, body }, { body: answer }) {
  const isPage = answer?.nextCursor !== undefined;
  recording.routes[route] = {
    path,
    body: typeof body === 'string' || Buffer.isBuffer(body) ? undefined : body,
    answer: isPage ? { ...answer, data: answer.data.slice(0, 1) } : answer,
  };
}

export function recordProblem({ body }) {
  recording.problems[body.code] ??= body;
}

/** Writes `examples.json`, without the test's own keys and addresses. */
export async function saveRecording() {
  const json = JSON.stringify(recording)
    .replace(/"(einmal|rk_live|whsec)_[\w+/=-]{20,}"/g, '"$1_example"')
    .replace(/link_[\da-f]{48}|v1\.[\w-]{60,}/g, 'TOKEN')
    .replace(/http:\/\/127\.0\.0\.1:\d+/g, 'https://shop.example.com');
  writeFileSync(FILE, await format(json, { ...(await resolveConfig(FILE)), parser: 'json' }));
}
