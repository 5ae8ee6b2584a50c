import { argon2, randomBytes, timingSafeEqual } from 'node:crypto';
import { promisify } from 'node:util';
import { Injectable } from '@nestjs/common';
import { InjectRepository } from '@nestjs/typeorm';
import pLimit from 'p-limit';
import { Repository } from 'typeorm';
import { Problem } from '../http/problem.js';
import { User } from './user.entity.js';

/** 19 MiB and two passes. A stored hash names its own costs, so these can rise. */
const COSTS = 'm=19456,t=2,p=1';
const MOST_WAITING = 100;

const base64 = (bytes: Buffer) => bytes.toString('base64').replaceAll('=', '');
/** A stored hash is a PHC string. Its recipe is all of it but the result. */
const recipeOf = (hash: string) => hash.slice(0, hash.lastIndexOf('$'));
const newRecipe = () => `$argon2id$v=19$${COSTS}$${base64(randomBytes(16))}`;

@Injectable()
export class Passwords {
  /** One at a time, so that a flood of sign-ins leaves the other cores, and Node's thread pool, to the invoices. */
  private readonly turns = pLimit(1);

  constructor(@InjectRepository(User) private readonly users: Repository<User>) {}

  /** The users of one address share a salt, so a sign-in takes the same time for one tenant, for many, and for none. */
  async hash(email: string, password: string): Promise<string> {
    const recipes = await this.activeUsers(email).then((users) => users.map((user) => recipeOf(user.passwordHash)));
    return this.derive(recipes.find((recipe) => recipe.includes(COSTS)) ?? newRecipe(), password);
  }

  /** The users that have this address and this password, oldest first. */
  async usersWith(email: string, password: string): Promise<User[]> {
    const users = await this.activeUsers(email);
    const recipes = users.length > 0 ? new Set(users.map((user) => recipeOf(user.passwordHash))) : [newRecipe()];
    const hashes = await Promise.all([...recipes].map((recipe) => this.derive(recipe, password)));
    return users.filter(({ passwordHash }) => hashes.some((hash) => areEqual(hash, passwordHash)));
  }

  private async activeUsers(email: string) {
    const users = await this.users.find({ where: { email }, order: { createdAt: 'ASC' } });
    return users.filter((user): user is User & { passwordHash: string } => user.passwordHash !== null);
  }

  private async derive(recipe: string, password: string): Promise<string> {
    if (this.turns.pendingCount >= MOST_WAITING) throw new Problem(429, 'RATE_LIMITED', 'Too many are signing in.');
    const [, memory, passes, parallelism, salt = ''] = /m=(\d+),t=(\d+),p=(\d+)\$(.+)$/.exec(recipe) ?? [];
    const result = await this.turns(() =>
      promisify(argon2)('argon2id', {
        // Keyboards differ in how they write an umlaut.
        message: password.normalize('NFKC'),
        nonce: Buffer.from(salt, 'base64'),
        memory: Number(memory),
        passes: Number(passes),
        parallelism: Number(parallelism),
        tagLength: 32,
      }),
    );
    return `${recipe}$${base64(result)}`;
  }
}

function areEqual(one: string, other: string): boolean {
  return one.length === other.length && timingSafeEqual(Buffer.from(one), Buffer.from(other));
}
