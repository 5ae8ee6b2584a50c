import { Controller, Get, Patch } from '@nestjs/common';
import { CurrentCaller, type Caller } from '../http/caller.js';
import { ACCOUNTANTS, Endpoint } from '../http/endpoint.js';
import { RawJson } from '../http/input/input.js';
import { SettingsDto } from './settings.dto.js';
import { withoutSecrets, type SettingsAnswer } from './settings.js';
import { SettingsService } from './settings.service.js';
import { TenantsService } from './tenants.service.js';

export interface LogoAnswer {
  /** A data URL, or `null` without a logo. */
  logo: string | null;
}

@Controller('v1/settings')
export class SettingsController {
  constructor(
    private readonly tenants: TenantsService,
    private readonly settings: SettingsService,
  ) {}

  @Get()
  @Endpoint({ summary: 'Read the settings', access: ACCOUNTANTS, answer: 'SettingsAnswer' })
  async get(@CurrentCaller() { tenantId }: Caller): Promise<SettingsAnswer> {
    return withoutSecrets((await this.tenants.get(tenantId)).settings);
  }

  @Get('logo')
  @Endpoint({ summary: "Read the seller's logo", access: ACCOUNTANTS, answer: 'LogoAnswer' })
  async logo(@CurrentCaller() { tenantId }: Caller): Promise<LogoAnswer> {
    return { logo: await this.settings.logo(tenantId) };
  }

  @Patch()
  @Endpoint({
    summary: 'Change settings by a JSON merge patch: send only what changes, and null to remove a value',
    description: 'An accountant may change only `datev`.',
    access: ACCOUNTANTS,
    body: SettingsDto,
    answer: 'SettingsAnswer',
    problems: { 422: ['SELLER_INVALID'] },
  })
  patch(@CurrentCaller() caller: Caller, @RawJson() patch: unknown): Promise<SettingsAnswer> {
    return this.settings.patch(caller, patch);
  }
}
