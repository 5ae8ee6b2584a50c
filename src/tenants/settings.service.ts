import { isDeepStrictEqual } from 'node:util';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import { Repository, type EntityManager } from 'typeorm';
import { SecretBox } from '../config/secret-box.js';
import type { Caller } from '../http/caller.js';
import { planOf } from '../http/input/field.js';
import { read } from '../http/input/input.js';
import { mergePatch } from '../http/input/merge-patch.js';
import { isRecord } from '../http/input/reading.js';
import { Problem } from '../http/problem.js';
import { Logo } from './logo.entity.js';
import { acceptSeller, logoFaultsOf } from './seller.js';
import { SettingsDto } from './settings.dto.js';
import { DEFAULT_SETTINGS, withoutSecrets, type Settings, type SettingsAnswer } from './settings.js';
import type { Tenant } from './tenant.entity.js';
import { TenantsService } from './tenants.service.js';

/** Looks at new settings before they are stored, and throws to refuse them. It runs outside the ledger lock. */
export type SettingsCheck = (settings: SettingsDto, patch: Record<string, unknown>) => Promise<void>;

/** Stands in for a stored secret while the settings are read, so that it need not be opened. */
const KEPT_SMTP_URL = 'smtp://kept';

@Injectable()
export class SettingsService {
  readonly checks: SettingsCheck[] = [];
  /** They hear of changed settings within the change's transaction. */
  readonly listeners: ((manager: EntityManager, tenantId: string, after: Settings) => Promise<void>)[] = [];

  constructor(
    @InjectRepository(Logo) private readonly logos: Repository<Logo>,
    private readonly tenants: TenantsService,
    private readonly secrets: SecretBox,
  ) {}

  /** As the data URL that it was sent as. Only a PNG or a JPEG is ever stored. */
  async logo(tenantId: string): Promise<string | null> {
    const sha256 = (await this.tenants.get(tenantId)).settings.seller.logoSha256;
    if (!sha256) return null;
    const { bytes } = await this.logos.findOneByOrFail({ tenantId, sha256 });
    return `data:image/${bytes.toString('latin1', 1, 4) === 'PNG' ? 'png' : 'jpeg'};base64,${bytes.toString('base64')}`;
  }

  async patch(caller: Caller, patch: unknown): Promise<SettingsAnswer> {
    if (caller.role !== 'admin' && isRecord(patch) && Object.keys(patch).some(isForAdmins)) {
      throw new Problem(403, 'FORBIDDEN', 'An accountant may change only "datev". This needs the role admin.');
    }
    const proposed = patched(await this.tenants.get(caller.tenantId), patch);
    for (const check of this.checks) await check(proposed, patch as Record<string, unknown>);
    const logoFaults = await logoFaultsOf(proposed.seller);

    return this.tenants.change(caller.tenantId, caller, async ({ manager, tenant, audit }) => {
      const before = tenant.settings;
      const { seller, email, ...plain } = patched(tenant, patch);
      const accepted = await acceptSeller(manager, tenant.id, seller, logoFaults);
      const after: Settings = { ...DEFAULT_SETTINGS, ...plain, seller: accepted };
      if (email) {
        const { smtpUrl, ...shown } = email;
        const kept = smtpUrl === KEPT_SMTP_URL ? before.email?.sealedSmtpUrl : undefined;
        after.email = { automatic: false, ...shown, sealedSmtpUrl: kept ?? this.secrets.seal(tenant.id, smtpUrl) };
      }
      tenant.settings = after;
      if (!isDeepStrictEqual(before, after)) {
        audit('settings.changed', { before: withoutSecrets(before), after: withoutSecrets(after) });
        for (const listener of this.listeners) await listener(manager, tenant.id, after);
      }
      return withoutSecrets(after);
    });
  }
}

/** An unknown name is left to the reader, which refuses it. */
function isForAdmins(setting: string): boolean {
  return setting !== 'datev' && planOf(SettingsDto).has(setting);
}

function patched({ settings }: Tenant, patch: unknown): SettingsDto {
  const keptSecret = settings.email ? { email: { smtpUrl: KEPT_SMTP_URL } } : {};
  const dropsLogo = isRecord(patch) && isRecord(patch.seller) && patch.seller.logo === null;
  const layers = [keptSecret, patch, ...(dropsLogo ? [{ seller: { logoSha256: null } }] : [])];
  const merged = layers.reduce((target, layer) => mergePatch(target, layer), withoutSecrets(settings));
  return read(SettingsDto, merged, settings.timeZone);
}
