import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import type { FastifyReply } from 'fastify';
import { Repository } from 'typeorm';
import { SecretBox } from '../config/secret-box.js';
import { newId } from '../database/ids.js';
import { PublicUrl } from '../http/public-url.js';
import { TenantSetup } from '../tenants/tenant-setup.js';
import { Tenant } from '../tenants/tenant.entity.js';
import type { SignedIn } from './answers.js';
import { invalidLink } from './invitations.js';
import { Passwords } from './passwords.js';
import { Sessions } from './sessions.js';
import { User } from './user.entity.js';
import type { SetupDto } from './users.dto.js';
import { addUser } from './users.js';

export interface SetupLink {
  setupUrl: string;
  expiresAt: Date;
}

/** A link's sealed content. It names the tenant that it will create, and so can work only once. */
type Ticket = [tenantId: string, expiresAt: number, onlyFirst: boolean];

const PURPOSE = 'setup link';
const VALID_MS = 24 * 3_600_000;

/** Links with which a person creates a seller and becomes its admin. They open no tenant that exists. */
@Injectable()
export class Setup {
  constructor(
    @InjectRepository(Tenant) private readonly tenants: Repository<Tenant>,
    @InjectRepository(User) private readonly users: Repository<User>,
    private readonly tenantSetup: TenantSetup,
    private readonly passwords: Passwords,
    private readonly sessions: Sessions,
    private readonly secrets: SecretBox,
    private readonly publicUrl: PublicUrl,
  ) {}

  newLink(onlyFirst = false): SetupLink {
    const ticket: Ticket = [newId(), Date.now() + VALID_MS, onlyFirst];
    const token = this.secrets.seal(PURPOSE, JSON.stringify(ticket));
    return { setupUrl: this.publicUrl.of(`/console#/setup?token=${token}`), expiresAt: new Date(ticket[1]) };
  }

  /** For a service that has no seller yet. It is printed, and may stay in a log, so it dies as soon as there is one. */
  async firstLink(): Promise<string | undefined> {
    return (await this.isInUse()) ? undefined : this.newLink(true).setupUrl;
  }

  /** Returns the id of the tenant to be, or throws. */
  async check(token: string): Promise<string> {
    const [id, expiresAt, onlyFirst] = this.ticketOf(token);
    const isSpent = (await this.tenants.existsBy({ id })) || (onlyFirst && (await this.isInUse()));
    if (isSpent || expiresAt < Date.now()) throw invalidLink();
    return id;
  }

  async complete(reply: FastifyReply, { token, email, password, seller, ...chosen }: SetupDto): Promise<SignedIn> {
    const tenant = { id: await this.check(token), name: seller.name, mode: 'live' as const, seller, ...chosen };
    const passwordHash = await this.passwords.hash(email, password);
    const user = await this.tenantSetup
      .create(tenant, { name: email, correlationId: reply.request.id }, (change) =>
        addUser(change, { email, role: 'admin', passwordHash }),
      )
      .catch(async (error: unknown) => {
        // A second request with the same link fails on the tenant's primary key.
        await this.check(token);
        throw error;
      });
    return this.sessions.open(reply, user);
  }

  private async isInUse(): Promise<boolean> {
    return (await this.users.exists()) || this.tenants.existsBy({ mode: 'live' });
  }

  private ticketOf(token: string): Ticket {
    try {
      return JSON.parse(this.secrets.open(PURPOSE, token)) as Ticket;
    } catch {
      throw invalidLink();
    }
  }
}
