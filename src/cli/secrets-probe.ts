import type { Config, Environment } from '../config/config.js';
import { knownSecretsKey } from '../config/keys-file.js';
import { SecretBox } from '../config/secret-box.js';

// A backup holds stored secrets only as sealed, and never their key. The probe lets a restore tell if it has that key.
const OWNER = 'backup';

function boxOf(environment: Environment): SecretBox | undefined {
  const secretsKey = knownSecretsKey(environment);
  return secretsKey ? new SecretBox({ ...environment, secretsKey } as Config) : undefined;
}

export function sealProbe(environment: Environment): string | undefined {
  return boxOf(environment)?.seal(OWNER, 'probe');
}

export function opensProbe(environment: Environment, sealedProbe?: string): boolean {
  try {
    return Boolean(sealedProbe && boxOf(environment)?.open(OWNER, sealedProbe));
  } catch {
    return false;
  }
}
