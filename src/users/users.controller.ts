import { Controller, Delete, Get, Patch, Post } from '@nestjs/common';
import { CurrentCaller, CurrentOperator, type Actor, type Caller } from '../http/caller.js';
import { ADMINS, Endpoint, ROLES } from '../http/endpoint.js';
import { IdParam } from '../http/id-param.js';
import { BodyInput, QueryInput } from '../http/input/input.js';
import { idCursor, pageOf, PageQuery, rowsFor, type Page } from '../http/page.js';
import { TenantsService } from '../tenants/tenants.service.js';
import { sessionOf, userAnswerOf, type Session, type UserAnswer } from './answers.js';
import type { InviteLink } from './invitations.js';
import { Setup, type SetupLink } from './setup.js';
import { EmailDto, NewUserDto, RoleDto } from './users.dto.js';
import { Users, type PasswordLinks } from './users.js';

export interface UserPage extends Page<UserAnswer> {}

const KEEPS_AN_ADMIN = { access: ADMINS, problems: { 409: ['LAST_ADMIN'] } };

@Controller('v1')
export class UsersController {
  constructor(
    private readonly users: Users,
    private readonly tenants: TenantsService,
    private readonly setup: Setup,
  ) {}

  @Get('session')
  @Endpoint({ summary: 'Say whose session or API key this is', access: ROLES, answer: 'Session' })
  async session(@CurrentCaller() caller: Caller): Promise<Session> {
    return sessionOf(caller, await this.tenants.get(caller.tenantId));
  }

  @Post('users')
  @Endpoint({
    summary: 'Invite a person, by a link that works once',
    access: ADMINS,
    body: NewUserDto,
    status: 201,
    answer: 'InviteLink',
    problems: { 409: ['USER_EXISTS'] },
  })
  invite(@CurrentCaller() caller: Caller, @BodyInput() user: NewUserDto): Promise<InviteLink> {
    return this.users.invite(caller, user);
  }

  @Get('users')
  @Endpoint({ summary: 'List the people', access: ADMINS, query: PageQuery, answer: 'UserPage' })
  async list(@CurrentCaller() { tenantId }: Caller, @QueryInput() query: PageQuery): Promise<UserPage> {
    const users = await this.users.list(tenantId, rowsFor(query), idCursor(query));
    return pageOf(users.map(userAnswerOf), query, ({ id }) => id);
  }

  @Patch('users/:id')
  @Endpoint({ summary: "Change a person's role", body: RoleDto, answer: 'UserAnswer', ...KEEPS_AN_ADMIN })
  async changeRole(@CurrentCaller() caller: Caller, @IdParam('user') id: string, @BodyInput() { role }: RoleDto) {
    return userAnswerOf(await this.users.changeRole(caller, id, role));
  }

  @Delete('users/:id')
  @Endpoint({ summary: 'Remove a person, and end their sessions', status: 204, ...KEEPS_AN_ADMIN })
  remove(@CurrentCaller() caller: Caller, @IdParam('user') id: string): Promise<void> {
    return this.users.remove(caller, id);
  }

  @Post('users/:id/invitations')
  @Endpoint({ summary: 'Make a new link for a lost password', access: ADMINS, status: 201, answer: 'InviteLink' })
  newLink(@CurrentCaller() caller: Caller, @IdParam('user') id: string): Promise<InviteLink> {
    return this.users.newLink(caller.tenantId, caller, id);
  }

  @Post('password-links')
  @Endpoint({
    summary: 'Make a link for a lost password, in every tenant that knows the address',
    access: 'operator',
    body: EmailDto,
    status: 201,
    answer: 'PasswordLinks',
  })
  newLinks(@CurrentOperator() operator: Actor, @BodyInput() { email }: EmailDto): Promise<PasswordLinks> {
    return this.users.newLinks(operator, email);
  }

  @Post('setup-links')
  @Endpoint({ summary: 'Make a link that creates one seller', access: 'operator', status: 201, answer: 'SetupLink' })
  newSetupLink(): SetupLink {
    return this.setup.newLink();
  }
}
