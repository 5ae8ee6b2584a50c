import { Injectable, type CanActivate, type ExecutionContext } from '@nestjs/common';
import { requestOf } from '../http/caller.js';
import { SessionCookie } from '../http/session-cookie.js';

/** For the public routes that set the cookie. All others are checked when the cookie is read. */
@Injectable()
export class SameOrigin implements CanActivate {
  constructor(private readonly cookie: SessionCookie) {}

  canActivate(context: ExecutionContext): boolean {
    this.cookie.checkOrigin(requestOf(context));
    return true;
  }
}
