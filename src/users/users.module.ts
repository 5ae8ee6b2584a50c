import { Module, type OnApplicationBootstrap } from '@nestjs/common';
import { TypeOrmModule } from '@nestjs/typeorm';
import { Chores } from '../operations/chores.js';
import { OperationsModule } from '../operations/operations.module.js';
import { Tenant } from '../tenants/tenant.entity.js';
import { TenantsModule } from '../tenants/tenants.module.js';
import { GuessLimits } from './guess-limits.js';
import { Invitation } from './invitation.entity.js';
import { Invitations } from './invitations.js';
import { PasswordResets } from './password-resets.js';
import { Passwords } from './passwords.js';
import { SessionRow } from './session.entity.js';
import { Sessions } from './sessions.js';
import { Setup } from './setup.js';
import { SignInController } from './sign-in.controller.js';
import { SignIn } from './sign-in.js';
import { User } from './user.entity.js';
import { UsersController } from './users.controller.js';
import { Users } from './users.js';

@Module({
  imports: [TypeOrmModule.forFeature([User, Invitation, SessionRow, Tenant]), TenantsModule, OperationsModule],
  controllers: [SignInController, UsersController],
  providers: [GuessLimits, Invitations, PasswordResets, Passwords, Sessions, Setup, SignIn, Users],
  exports: [PasswordResets],
})
export class UsersModule implements OnApplicationBootstrap {
  constructor(
    private readonly chores: Chores,
    private readonly sessions: Sessions,
    private readonly invitations: Invitations,
  ) {}

  onApplicationBootstrap(): void {
    this.chores.every(3_600_000, 'delete expired sessions and links', async () => {
      await this.sessions.prune();
      await this.invitations.prune();
    });
  }
}
