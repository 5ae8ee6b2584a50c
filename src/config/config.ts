import { isIP } from 'node:net';
import { join, resolve } from 'node:path';
import { bool, cleanEnv, host, makeValidator, str } from 'envalid';

/** A fault in how the service is set up or called. Its message is meant for the operator, and holds no secret. */
export class SetupError extends Error {}

export abstract class Config {
  abstract readonly host: string;
  abstract readonly port: number;
  /** Absent for the embedded database. */
  abstract readonly databaseUrl?: string;
  abstract readonly dataDir: string;
  /** Where the embedded database is backed up each day. Absent if it is not. */
  abstract readonly backupDir?: string;
  abstract readonly operatorKey: string;
  abstract readonly secretsKey: string;
  abstract readonly stripeApiUrl?: string;
  /** Where people reach the service, without a slash at the end. Absent for the listening address. */
  abstract readonly publicUrl?: string;
  /** Another address than the BZSt's, or `off`. */
  abstract readonly vatCheckUrl?: string;
  /** Another address than the ECB's, or `off`. */
  abstract readonly ecbUrl?: string;
  abstract readonly allowPrivateTargets: boolean;
  /** This instance runs no operations. They stay queued. */
  abstract readonly pauseOperations: boolean;
  abstract readonly trustProxy?: string;
  abstract readonly logLevel: string;
}

/** The configuration as the environment gives it: the embedded database generates the keys that are missing. */
export type Environment = Omit<Config, 'operatorKey' | 'secretsKey'> & Partial<Config>;

const text = (expected: string, isValid: (value: string) => boolean) =>
  makeValidator((value) => {
    if (!isValid(value)) throw new Error(`must be ${expected}`);
    return value;
  })({ default: undefined });

const isHttpUrl = (value: string) => /^https?:/.test(value) && URL.canParse(value);

// The host may be left out, for a Unix socket in the parameter "host".
const isDatabaseUrl = (value: string) =>
  /^postgres(ql)?:\/\//.test(value) && !/#|%(?![\da-f]{2})/i.test(value) && URL.canParse(value.replace('@/', '@host/'));

const isAddressList = (value: string) =>
  value
    .split(/\s*,\s*/)
    .every((entry) => /^(loopback|linklocal|uniquelocal)$/.test(entry) || isIP(entry.replace(/\/[1-9]\d*$/, '')));

export function readEnvironment(variables: NodeJS.ProcessEnv = process.env): Environment {
  const trimmed = Object.entries(variables).map(([name, value]) => [name, value?.trim()]);
  const env = cleanEnv(
    Object.fromEntries(trimmed.filter(([, value]) => value)),
    {
      HOST: host({ default: '127.0.0.1' }),
      PORT: text('a number from 0 to 65535', (value) => /^\d+$/.test(value) && Number(value) <= 65_535),
      DATABASE_URL: text('a postgres:// URL, with signs such as # / % in the password percent-encoded', isDatabaseUrl),
      DATA_DIR: str({ default: './data' }),
      BACKUP_DIR: str({ default: undefined }),
      OPERATOR_KEY: str({ default: undefined }),
      SECRETS_KEY: text('at least 32 characters long', (value) => value.length >= 32),
      STRIPE_API_URL: text('an http(s) URL', isHttpUrl),
      PUBLIC_URL: text('an http(s) URL', isHttpUrl),
      VAT_CHECK_URL: text('an http(s) URL, or off', (value) => value === 'off' || isHttpUrl(value)),
      ECB_URL: text('an http(s) URL, or off', (value) => value === 'off' || isHttpUrl(value)),
      ALLOW_PRIVATE_TARGETS: bool({ default: false }),
      PAUSE_OPERATIONS: bool({ default: false }),
      TRUST_PROXY: text('addresses or ranges such as 10.0.0.0/8, with commas between them', isAddressList),
      LOG_LEVEL: str({ default: 'info', choices: ['debug', 'info', 'warn', 'error', 'silent'] }),
    },
    {
      reporter({ errors }) {
        const faults = Object.entries(errors).map(([name, error]) => `${name}: ${error.message}`);
        if (faults.length > 0) throw new SetupError(faults.join('\n'));
      },
    },
  );
  return {
    host: env.HOST,
    port: Number(env.PORT ?? 3000),
    databaseUrl: env.DATABASE_URL,
    dataDir: resolve(env.DATA_DIR),
    backupDir: env.BACKUP_DIR === 'off' ? undefined : resolve(env.BACKUP_DIR ?? join(env.DATA_DIR, 'backups')),
    operatorKey: env.OPERATOR_KEY,
    secretsKey: env.SECRETS_KEY,
    stripeApiUrl: env.STRIPE_API_URL,
    publicUrl: env.PUBLIC_URL?.replace(/\/+$/, ''),
    vatCheckUrl: env.VAT_CHECK_URL,
    ecbUrl: env.ECB_URL,
    allowPrivateTargets: env.ALLOW_PRIVATE_TARGETS,
    pauseOperations: env.PAUSE_OPERATIONS,
    trustProxy: env.TRUST_PROXY,
    logLevel: env.LOG_LEVEL,
  };
}
