import { resolve } from 'node:path';
import { bool, cleanEnv, host, makeValidator, num, str } from 'envalid';

/** A fault in how the service is set up or called. Its message is meant for the operator, and holds no secret. */
export class SetupError extends Error {}

export abstract class Config {
  abstract readonly host: string;
  abstract readonly port: number;
  /** Absent for the embedded database. */
  abstract readonly databaseUrl?: string;
  abstract readonly dataDir: string;
  abstract readonly operatorKey: string;
  abstract readonly secretsKey: string;
  abstract readonly stripeApiUrl?: string;
  abstract readonly allowPrivateTargets: boolean;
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

export function readEnvironment(variables: NodeJS.ProcessEnv = process.env): Environment {
  const trimmed = Object.entries(variables).map(([name, value]) => [name, value?.trim()]);
  const env = cleanEnv(
    Object.fromEntries(trimmed.filter(([, value]) => value)),
    {
      HOST: host({ default: '127.0.0.1' }),
      PORT: num({ default: 3000 }),
      DATABASE_URL: text('a postgres:// URL', (value) => /^postgres(ql)?:\/\//.test(value)),
      DATA_DIR: str({ default: './data' }),
      OPERATOR_KEY: str({ default: undefined }),
      SECRETS_KEY: text('at least 32 characters long', (value) => value.length >= 32),
      STRIPE_API_URL: text('an http(s) URL', (value) => /^https?:/.test(value) && URL.canParse(value)),
      ALLOW_PRIVATE_TARGETS: bool({ default: false }),
      TRUST_PROXY: str({ default: undefined }),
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
    port: env.PORT,
    databaseUrl: env.DATABASE_URL,
    dataDir: resolve(env.DATA_DIR),
    operatorKey: env.OPERATOR_KEY,
    secretsKey: env.SECRETS_KEY,
    stripeApiUrl: env.STRIPE_API_URL,
    allowPrivateTargets: env.ALLOW_PRIVATE_TARGETS,
    trustProxy: env.TRUST_PROXY,
    logLevel: env.LOG_LEVEL,
  };
}
