import { randomUUID } from 'node:crypto';
import { apiAt, bodyOf } from './api.js';

export const PASSWORD = 'drei Möwen im Wind';

export const newEmail = () => `${randomUUID()}@example.com`;
export const tokenOf = (url) => new URL(url).hash.split('token=')[1];

/** The API as a browser sees it that got the cookie of `answer`. */
export function browserAfter(url, answer) {
  const cookie = answer.headers.get('set-cookie')?.split(';')[0];
  if (!cookie) throw new Error(`No cookie came with ${answer.status}: ${answer.text}`);
  const send = (method, path, body, headers) => apiAt(url).send(method, path, body, { cookie, ...headers });
  return {
    url,
    cookie,
    session: answer.body,
    send,
    get: (path, headers) => send('GET', path, undefined, headers),
    post: (path, body, headers) => send('POST', path, body, headers),
  };
}

/** Invites a person, who accepts. Returns their browser. */
export async function addPerson(admin, role, { email = newEmail(), password = PASSWORD } = {}) {
  const { inviteUrl } = bodyOf(await admin.post('/v1/users', { email, role }), 201);
  const answer = await apiAt(admin.url).post('/v1/invitations/accept', { token: tokenOf(inviteUrl), password });
  return browserAfter(admin.url, answer);
}
