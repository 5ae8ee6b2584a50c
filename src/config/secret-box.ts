import { createCipheriv, createDecipheriv, randomBytes, scryptSync } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Config } from './config.js';

const IV_BYTES = 12;
const TAG_BYTES = 16;

/** Encrypts stored secrets with AES-256-GCM. A sealed secret opens only for the tenant that it was sealed for. */
@Injectable()
export class SecretBox {
  private derivedKey?: Buffer;

  constructor(private readonly config: Config) {}

  seal(tenantId: string, secret: string): string {
    const iv = randomBytes(IV_BYTES);
    const cipher = createCipheriv('aes-256-gcm', this.key(), iv).setAAD(Buffer.from(tenantId));
    const encrypted = Buffer.concat([cipher.update(secret, 'utf8'), cipher.final()]);
    return `v1.${Buffer.concat([iv, cipher.getAuthTag(), encrypted]).toString('base64url')}`;
  }

  open(tenantId: string, sealed: string): string {
    const bytes = Buffer.from(sealed.slice('v1.'.length), 'base64url');
    const decipher = createDecipheriv('aes-256-gcm', this.key(), bytes.subarray(0, IV_BYTES));
    decipher.setAAD(Buffer.from(tenantId)).setAuthTag(bytes.subarray(IV_BYTES, IV_BYTES + TAG_BYTES));
    try {
      return Buffer.concat([decipher.update(bytes.subarray(IV_BYTES + TAG_BYTES)), decipher.final()]).toString();
    } catch {
      throw new Error(
        'A stored secret does not open with this SECRETS_KEY. Restore the key, or enter the secret anew.',
      );
    }
  }

  private key(): Buffer {
    return (this.derivedKey ??= scryptSync(this.config.secretsKey, 'einmal stored secrets', 32));
  }
}
