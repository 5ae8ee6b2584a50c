import { existsSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { readEnvironment, SetupError } from '../config/config.js';
import { keysFileOf, withKeys } from '../config/keys-file.js';
import type { ProblemBody } from '../http/problem.js';
import type { PasswordLinks } from '../users/users.js';

const OWN_ADDRESS: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' };

/** Asks the running service, since that alone can write to the embedded database. */
export async function passwordLink(email: string): Promise<void> {
  const environment = readEnvironment();
  if (!environment.operatorKey && !existsSync(keysFileOf(environment))) {
    throw new SetupError('Set OPERATOR_KEY, or DATA_DIR, as they are set for the service.');
  }
  const operatorKey = environment.operatorKey ?? withKeys(environment).config.operatorKey;
  const host = OWN_ADDRESS[environment.host] ?? environment.host;
  const url = `http://${isIPv6(host) ? `[${host}]` : host}:${environment.port}`;
  const answer = await fetch(`${url}/v1/password-links`, {
    method: 'POST',
    headers: { authorization: `Bearer ${operatorKey}` },
    body: JSON.stringify({ email }),
  }).catch(() => {
    throw new SetupError(`No service answers at ${url}. Start it, or set HOST and PORT as they are set for it.`);
  });
  if (!answer.ok) throw new SetupError(((await answer.json()) as ProblemBody).detail);
  const { links } = (await answer.json()) as PasswordLinks;
  if (links.length === 0) throw new SetupError(`Nobody signs in as ${email}.`);
  for (const { tenant, inviteUrl } of links) console.log(`${tenant.name} (${tenant.mode}): ${inviteUrl}`);
}
