/** The next group may be waiting for a lock. */
const MAX_DELAY_MS = 5;

/**
 * The answers of a committed group. Sending them takes as long as the database needs for the next group, so on a busy
 * lane they wait until that one is on its way.
 */
export class DueAnswers {
  private answers: (() => void)[] = [];
  private timer?: NodeJS.Timeout;

  get count(): number {
    return this.answers.length;
  }

  add(answers: (() => void)[]): void {
    this.answers.push(...answers);
    this.timer ??= setTimeout(() => this.give(), MAX_DELAY_MS);
  }

  give(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    for (const answer of this.answers.splice(0)) answer();
  }
}
