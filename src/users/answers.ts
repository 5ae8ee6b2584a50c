import type { Day } from '../domain/calendar.js';
import type { Caller } from '../http/caller.js';
import type { Role } from '../http/endpoint.js';
import type { Settings } from '../tenants/settings.js';
import type { Tenant } from '../tenants/tenant.entity.js';
import type { User } from './user.entity.js';

export interface TenantLabel extends Pick<Tenant, 'id' | 'name' | 'mode'> {}

/** Who is signed in, and what every role needs in order to write an invoice. */
export interface Session {
  role: Role;
  /** The person's e-mail address, or the API key's name. */
  name: string;
  /** Absent for an API key. */
  userId?: string;
  tenant: TenantLabel;
  series: string[];
  sendsMail: boolean;
  mailsAutomatically: boolean;
  remindsAutomatically: boolean;
  closedThrough: Day | null;
  settings: Pick<Settings, 'seller' | 'timeZone' | 'language' | 'paymentTermsDays' | 'supplies' | 'vatClasses'>;
}

export interface SignedIn extends Session {
  /** Where the same address and password fit too. */
  otherTenants: TenantLabel[];
}

export interface UserAnswer extends Pick<User, 'id' | 'email' | 'role' | 'createdAt'> {
  status: 'invited' | 'active';
}

export function labelOf({ id, name, mode }: Tenant): TenantLabel {
  return { id, name, mode };
}

export function sessionOf({ role, name, userId }: Pick<Caller, 'role' | 'name' | 'userId'>, tenant: Tenant): Session {
  const { seller, timeZone, language, paymentTermsDays, supplies, vatClasses, email, reminders } = tenant.settings;
  return {
    role,
    name,
    userId: userId ?? undefined,
    tenant: labelOf(tenant),
    series: Object.keys(tenant.series).sort(),
    sendsMail: email !== undefined,
    mailsAutomatically: email?.automatic ?? false,
    remindsAutomatically: reminders?.automatic ?? false,
    closedThrough: tenant.closedThrough,
    settings: { seller, timeZone, language, paymentTermsDays, supplies, vatClasses },
  };
}

export function userAnswerOf({ id, email, role, passwordHash, createdAt }: User): UserAnswer {
  return { id, email, role, status: passwordHash ? 'active' : 'invited', createdAt };
}
