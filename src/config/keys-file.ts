import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { SetupError, type Config, type Environment } from './config.js';

export function randomKey(prefix: string): string {
  return `${prefix}_${randomBytes(24).toString('hex')}`;
}

export function keysFileOf({ dataDir }: Environment): string {
  return join(dataDir, 'keys.env');
}

/**
 * Completes the configuration. With the embedded database the keys come from `keys.env`, which the first start
 * writes; call this only while holding the data folder's lock.
 */
export function withKeys(environment: Environment): { config: Config; demoApiKey?: string } {
  const stored = environment.databaseUrl ? {} : readOrCreateKeys(environment);
  const operatorKey = environment.operatorKey ?? stored.OPERATOR_KEY;
  const secretsKey = environment.secretsKey ?? stored.SECRETS_KEY;
  if (!operatorKey || !secretsKey) {
    throw new SetupError('Set OPERATOR_KEY and SECRETS_KEY. `openssl rand -hex 32` makes a good value for each.');
  }
  return { config: { ...environment, operatorKey, secretsKey }, demoApiKey: stored.DEMO_API_KEY };
}

/** The `SECRETS_KEY` that the service would use, if there is one yet. */
export function knownSecretsKey(environment: Environment): string | undefined {
  const file = keysFileOf(environment);
  if (environment.secretsKey || environment.databaseUrl || !existsSync(file)) return environment.secretsKey;
  return readKeys(file).SECRETS_KEY;
}

function readKeys(file: string): NodeJS.Dict<string> {
  return parseEnv(readFileSync(file, 'utf8')) as NodeJS.Dict<string>;
}

function readOrCreateKeys(environment: Environment): NodeJS.Dict<string> {
  const file = keysFileOf(environment);
  if (!existsSync(file)) {
    // A key that the operator supplies stays off the disk.
    const lines = [
      environment.operatorKey ? '' : `OPERATOR_KEY=${randomKey('op')}\n`,
      environment.secretsKey ? '' : `SECRETS_KEY=${randomKey('secrets')}\n`,
      `DEMO_API_KEY=${randomKey('einmal')}\n`,
    ];
    writeFileSync(`${file}.new`, lines.join(''), { mode: 0o600, flush: true });
    renameSync(`${file}.new`, file);
  }
  return readKeys(file);
}
