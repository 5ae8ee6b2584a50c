import { Controller, Delete, Post, Req, Res, UseGuards } from '@nestjs/common';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { Endpoint, type EndpointSpec, type Role } from '../http/endpoint.js';
import { BodyInput } from '../http/input/input.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { labelOf, type SignedIn, type TenantLabel } from './answers.js';
import { Invitations } from './invitations.js';
import { PasswordResets } from './password-resets.js';
import { SameOrigin } from './same-origin.guard.js';
import { Sessions } from './sessions.js';
import { Setup } from './setup.js';
import { SignIn } from './sign-in.js';
import { AcceptanceDto, EmailDto, PasswordChangeDto, SetupDto, SignInDto, TokenDto } from './users.dto.js';

export interface InvitationAnswer {
  email: string;
  role: Role;
  tenant: TenantLabel;
  /** The link replaces a password, and is no first invitation. */
  hasPassword: boolean;
}

const Public = (endpoint: Omit<EndpointSpec, 'access'>, problems = {}) =>
  Endpoint({ ...endpoint, access: 'public', problems: { 403: ['CROSS_SITE_REQUEST'], ...problems } });
const Reply = () => Res({ passthrough: true });

const LIMITED = { 429: ['RATE_LIMITED'] };
const BY_PASSWORD = { 401: ['SIGN_IN_FAILED'], ...LIMITED };
const BY_LINK = { 410: ['LINK_INVALID'], ...LIMITED };

/** What a person can do before they are signed in. An answer `SignedIn` comes with the session's cookie. */
@Controller('v1')
@UseGuards(SameOrigin)
export class SignInController {
  constructor(
    private readonly signIn: SignIn,
    private readonly sessions: Sessions,
    private readonly invitations: Invitations,
    private readonly resets: PasswordResets,
    private readonly setup: Setup,
    private readonly tenants: TenantsService,
  ) {}

  @Post('session')
  @Public({ summary: 'Sign a browser in, by password or API key', body: SignInDto, answer: 'SignedIn' }, BY_PASSWORD)
  open(@Reply() reply: FastifyReply, @BodyInput() body: SignInDto): Promise<SignedIn> {
    return body.apiKey ? this.signIn.withKey(reply, body.apiKey) : this.signIn.withPassword(reply, body);
  }

  @Delete('session')
  @Public({ summary: 'Sign out', status: 204, repeatable: true })
  close(@Reply() reply: FastifyReply): Promise<void> {
    return this.sessions.close(reply);
  }

  @Post('password')
  @Public(
    { summary: "Change a password, and end the person's other sessions", body: PasswordChangeDto, answer: 'SignedIn' },
    BY_PASSWORD,
  )
  changePassword(@Reply() reply: FastifyReply, @BodyInput() body: PasswordChangeDto): Promise<SignedIn> {
    return this.signIn.changePassword(reply, body);
  }

  @Post('password-resets')
  @Public({ summary: 'Mail a link for a new password, if the address is known', body: EmailDto, status: 202 }, LIMITED)
  reset(@Req() request: FastifyRequest, @BodyInput() { email }: EmailDto): Promise<void> {
    return this.resets.request(request, email);
  }

  @Post('invitations/look-up')
  @Public({ summary: 'Say whom a link is for', body: TokenDto, answer: 'InvitationAnswer', repeatable: true }, BY_LINK)
  async lookUp(@BodyInput() { token }: TokenDto): Promise<InvitationAnswer> {
    const { email, role, tenantId, passwordHash } = await this.invitations.userOf(token);
    return { email, role, tenant: labelOf(await this.tenants.get(tenantId)), hasPassword: passwordHash !== null };
  }

  @Post('invitations/accept')
  @Public({ summary: 'Set a password by a link, and sign in', body: AcceptanceDto, answer: 'SignedIn' }, BY_LINK)
  accept(@Reply() reply: FastifyReply, @BodyInput() body: AcceptanceDto): Promise<SignedIn> {
    return this.signIn.accept(reply, body);
  }

  @Post('setup/look-up')
  @Public({ summary: 'Check that a set-up link still works', body: TokenDto, status: 204, repeatable: true }, BY_LINK)
  async checkSetup(@BodyInput() { token }: TokenDto): Promise<void> {
    await this.setup.check(token);
  }

  @Post('setup')
  @Public(
    {
      summary: 'Create a seller and its first admin by a set-up link',
      body: SetupDto,
      status: 201,
      answer: 'SignedIn',
    },
    { ...BY_LINK, 422: ['SELLER_INVALID'] },
  )
  completeSetup(@Reply() reply: FastifyReply, @BodyInput() body: SetupDto): Promise<SignedIn> {
    return this.setup.complete(reply, body);
  }
}
