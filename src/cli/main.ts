#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { program } from 'commander';
import { EXIT, exitCodeOf } from './exit.js';

const { version } = JSON.parse(readFileSync(new URL('../../../package.json', import.meta.url), 'utf8')) as {
  version: string;
};

// Each command is loaded only when it is called, so that --help answers at once.
program
  .name('einmal')
  .description('Invoices for German sellers, exactly once per sale.')
  .version(version)
  .showHelpAfterError('Try --help.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.wrongUse))
  .addHelpText(
    'afterAll',
    `
The database is DATABASE_URL, or else the embedded one in DATA_DIR (./data).
docs/configuration.md lists all variables.

Exit codes: ${EXIT.done} done, ${EXIT.faultyFile} the file is damaged or was altered, ${EXIT.wrongUse} wrong call or set-up,
${EXIT.failed} could not finish (database unreachable, disk full).`,
  );
program
  .command('serve')
  .description('migrate the database, then listen')
  .action(async () => (await import('./serve.js')).serve());
program
  .command('migrate')
  .description('bring the tables up to date, and exit')
  .action(async () => (await import('./migrate.js')).migrateDatabase());
program
  .command('verify')
  .description('check a GoBD export or a backup, without a database')
  .argument('<file>', 'a ZIP from /v1/exports/gobd, or a file from "einmal backup"')
  .option('--json', 'print the result as JSON')
  .action(async (file: string, options: { json?: boolean }) => (await import('./verify.js')).verify(file, options));
program
  .command('backup')
  .description('write a snapshot of all tenants, also while the service runs')
  .argument('<file>', 'a new file, or - for standard output')
  .action(async (file: string) => (await import('./backup.js')).backup(file));
program
  .command('restore')
  .description('load a backup into an empty database of either kind, and hold its tenants')
  .argument('<file>', 'a backup, or - for standard input')
  .option('--latest', 'nothing was issued after this backup, so hold no tenant')
  .action(async (file: string, options: { latest?: boolean }) => (await import('./restore.js')).restore(file, options));
program
  .command('hold')
  .description('hold every tenant, after the database was set back by other means than "restore"')
  .action(async () => (await import('./hold.js')).hold());
program
  .command('password-link')
  .description('print a link with which a person sets a new password; the service must be running')
  .argument('<email>')
  .action(async (email: string) => (await import('./password-link.js')).passwordLink(email));

try {
  await program.parseAsync();
} catch (error) {
  process.exit(exitCodeOf(error));
}
